"""All that a head detector may see of a mention. It holds no dependency arc."""

import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from arabic_coref.document import Span
from arabic_coref.text.clitics import Place

NOUNS = frozenset({"NOUN", "PROPN"})
NOMINALS = NOUNS | {"PRON"}
COMMAS = frozenset(",;\N{ARABIC COMMA}\N{ARABIC SEMICOLON}")

Heads = tuple[int, ...]


_NESTING = {"Ps": 1, "Pi": 1, "Pe": -1, "Pf": -1}


def nesting(form: str) -> int:
    """1 for an opening bracket or quotation mark, -1 for a closing one, and otherwise 0."""
    return _NESTING.get(unicodedata.category(form), 0) if len(form) == 1 else 0


class Word(NamedTuple):
    """A token in bare lower-case spelling, its tag from `tags.TAGS`, and where it stands."""

    form: str
    tag: str
    span: Span = (0, 0)
    place: Place = Place.WHOLE


@dataclass(frozen=True, slots=True)
class Phrase:
    """The words of a mention, one or more.

    Where there is a parse, `embedded` says which are in a prepositional phrase or a clause of it.
    """

    words: tuple[Word, ...]
    embedded: tuple[bool, ...] | None = None

    @property
    def forms(self) -> list[str]:
        return [word.form for word in self.words]

    @property
    def tags(self) -> list[str]:
        return [word.tag for word in self.words]

    def __len__(self) -> int:
        return len(self.words)


class Example(NamedTuple):
    """A phrase and the indices of its true heads."""

    phrase: Phrase
    heads: Heads
