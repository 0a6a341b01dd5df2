"""What every head detector does."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from arabic_coref.errors import InputError
from arabic_coref.syntax import storage
from arabic_coref.syntax.phrase import Example, Heads, Phrase

LANGUAGES = ("ar", "en", "zh")


class Detector(ABC):
    """Finds the heads of mentions in one language."""

    method: ClassVar[str]

    def __init__(self, language: str) -> None:
        self.language = language

    @abstractmethod
    def detect(self, phrases: Sequence[Phrase]) -> list[Heads]:
        """The indices of each phrase's heads: one at least, in order."""

    def fit(self, examples: Sequence[Example]) -> None:  # noqa: B027
        """Learn from labelled phrases, if the method learns."""

    def save(self, path: str | Path) -> None:
        header, arrays = self.state()
        storage.save(path, self.method, {"language": self.language, **header}, **arrays)

    def state(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        """What was learnt, as JSON values and arrays."""
        return {}, {}

    def restore(self, header: dict[str, Any], arrays: dict[str, np.ndarray]) -> None:  # noqa: B027
        """The reverse of `state`."""


def check_language(language: str, method: str) -> str:
    if language not in LANGUAGES:
        raise InputError(
            f"the {method} method knows {', '.join(LANGUAGES)}, not the language {language!r}: "
            "train a structured detector on a treebank of it"
        )
    return language


def fallback(phrase: Phrase, last: bool) -> int:
    """The head of a phrase without a noun: its first or last word of the most noun-like class."""
    order = ("NUM", "ADJ", "DET", "VERB", "ADV", "SYM")
    ranks = [
        order.index(tag) if tag in order else len(order) + (tag == "PUNCT") for tag in phrase.tags
    ]
    indices = range(len(phrase))
    return min(reversed(indices) if last else indices, key=ranks.__getitem__)
