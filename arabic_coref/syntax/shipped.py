"""The tagger and the Arabic head detector that come with the package."""

from functools import cache
from pathlib import Path

from arabic_coref.syntax.detector import Detector
from arabic_coref.syntax.methods import load_detector
from arabic_coref.syntax.tagger import LinearTagger, read_tagger
from arabic_coref.text.clitics import Cut

_FOLDER = Path(__file__).parent.parent / "pretrained" / "syntax"
TAGGER = _FOLDER / "tagger.safetensors"
DETECTOR = _FOLDER / "heads.safetensors"


@cache
def tagger() -> LinearTagger:
    return LinearTagger(*read_tagger(TAGGER))


@cache
def detector() -> Detector:
    return load_detector(DETECTOR)


def cut_like_treebank(word: str) -> Cut:
    """The parts of a bare word, cut only at its real clitics. Joined, they are the word."""
    return tagger().segmenter.cut(word)
