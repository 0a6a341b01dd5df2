"""The four methods by name."""

from pathlib import Path

from arabic_coref.syntax import storage
from arabic_coref.syntax.detector import Detector
from arabic_coref.syntax.heuristic import Heuristic
from arabic_coref.syntax.memory_based import MemoryBased
from arabic_coref.syntax.rules import Rules
from arabic_coref.syntax.structured import Structured

METHODS: dict[str, type[Detector]] = {
    Heuristic.method: Heuristic,
    Rules.method: Rules,
    MemoryBased.method: MemoryBased,
    Structured.method: Structured,
}


def load_detector(path: str | Path) -> Detector:
    """A detector that `Detector.save` wrote."""
    header, arrays = storage.load(path, *METHODS)
    detector = METHODS[header["kind"]](header["language"])
    detector.restore(header, arrays)
    return detector
