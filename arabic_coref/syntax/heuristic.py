"""The paper's baseline."""

from collections.abc import Sequence

from arabic_coref.syntax.detector import Detector, check_language, fallback
from arabic_coref.syntax.phrase import NOMINALS, Heads, Phrase


class Heuristic(Detector):
    """The first noun or pronoun in Arabic and English, and the last in Chinese."""

    method = "heuristic"

    def __init__(self, language: str) -> None:
        super().__init__(check_language(language, self.method))

    def detect(self, phrases: Sequence[Phrase]) -> list[Heads]:
        return [(first_or_last_nominal(phrase, self.language == "zh"),) for phrase in phrases]


def first_or_last_nominal(phrase: Phrase, last: bool) -> int:
    nominals = [index for index, tag in enumerate(phrase.tags) if tag in NOMINALS]
    return nominals[-1 if last else 0] if nominals else fallback(phrase, last)
