from collections.abc import Sequence
from pathlib import Path
from typing import Optional

from arabic_coref.heads.head_detector import HeadDetector
from arabic_coref.syntax import shipped
from arabic_coref.syntax.methods import load_detector
from arabic_coref.syntax.phrase import Heads, Phrase


@HeadDetector.register("stored")
class StoredHeadDetector(HeadDetector):
    """A detector that was trained before. It learns no more.

    # Parameters

    path : `str`, optional
        A file from `arabic-coref heads train`. By default, the package's Arabic detector.
    """

    def __init__(self, path: Optional[str] = None) -> None:
        self._detector = shipped.detector() if path is None else load_detector(path)
        super().__init__(self._detector.language)

    def detect(self, phrases: Sequence[Phrase]) -> list[Heads]:
        return self._detector.detect(phrases)

    def save(self, path: str | Path) -> None:
        self._detector.save(path)
