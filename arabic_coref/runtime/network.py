"""What a `Resolver` needs of a model, whether ONNX Runtime or AllenNLP runs it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from arabic_coref.document import Document
from arabic_coref.runtime.decoding import Decoding
from arabic_coref.text.units import Unit


class Passage(NamedTuple):
    """As much of a document as the network reads at once. `cues` has a row for each unit."""

    document: Document
    units: Sequence[Unit]
    cues: np.ndarray


class Candidates(NamedTuple):
    """A passage's candidate mentions, a row each in text order. `spans` count its units."""

    spans: np.ndarray
    vectors: np.ndarray
    scores: np.ndarray
    cues: np.ndarray


NO_CANDIDATES = Candidates(*np.empty((4, 0)))


class Network(Protocol):
    decoding: Decoding

    def cut(self, document: Document) -> Passage:
        """The whole document, cut as the model was trained."""

    def find_candidates(self, passages: Iterable[Passage]) -> Iterator[Candidates]:
        """Lazily and in order. No passage's result depends on the others."""

    def link(self, candidates: Candidates) -> tuple[np.ndarray, np.ndarray]:
        """Each candidate's possible antecedents, and their probabilities after that of none."""
