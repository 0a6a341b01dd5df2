"""Tags from camel-tools' disambiguator, for those who have installed its data."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from arabic_coref.errors import ModelError
from arabic_coref.syntax.tagger import Tagger
from arabic_coref.syntax.tags import TAGS
from arabic_coref.text.clitics import Place
from arabic_coref.text.normalise import as_written
from arabic_coref.text.units import Unit

# A part of speech that is not here, such as adj_comp, is read by what precedes its underscore.
_TAGS = {
    "abbrev": "PROPN",
    "adj": "ADJ",
    "adv": "ADV",
    "conj": "CCONJ",
    "conj_sub": "SCONJ",
    "digit": "NUM",
    "foreign": "PROPN",
    "interj": "INTJ",
    "latin": "PROPN",
    "noun_num": "NUM",
    "noun_prop": "PROPN",
    "noun_quant": "DET",
    "part": "PART",
    "prep": "ADP",
    "pron": "PRON",
    "pron_dem": "DET",
    "pron_rel": "SCONJ",
    "punc": "PUNCT",
    "verb": "VERB",
    "verb_pseudo": "SCONJ",
}
_LEAD = 2.0


def _data_folder() -> Path:
    default = "~/AppData/Roaming/camel_tools" if sys.platform == "win32" else "~/.camel_tools"
    return Path(os.environ.get("CAMELTOOLS_DATA", default)).expanduser()


class CamelTagger(Tagger):
    """Gives each stem the part of speech of its word's most likely analysis."""

    def __init__(self, model_name: str = "calima-msa-r13") -> None:
        missing = ModelError(
            f"camel-tools' disambiguator {model_name} is not installed in {_data_folder()}: "
            "get it with `camel_data -i light`"
        )
        # Without its catalogue, importing the disambiguator would start a download.
        if not (_data_folder() / "catalogue.json").is_file():
            raise missing
        from camel_tools.disambig.mle import MLEDisambiguator

        try:
            self._disambiguator = MLEDisambiguator.pretrained(model_name)
        except (FileNotFoundError, KeyError) as error:
            raise missing from error

    def score(self, text: str, tokens: Sequence[Unit], before: str, after: str) -> np.ndarray:
        words = [as_written(text[token.start : token.end]) for token in tokens]
        # A stem changes its spelling before a pronoun, so the two are analysed together.
        for index, token in enumerate(tokens[1:]):
            if token.place == Place.SUFFIX:
                words[index] += words[index + 1]
        scores = np.zeros((len(tokens), len(TAGS)), dtype=np.float32)
        scores[:, TAGS.index("NOUN")] = _LEAD / 4  # for when the mention rules the analysis out
        for row, word in zip(scores, self._disambiguator.disambiguate(words), strict=True):
            pos = word.analyses[0].analysis["pos"] if word.analyses else "noun"
            row[TAGS.index(_TAGS.get(pos) or _TAGS.get(pos.partition("_")[0], "NOUN"))] = _LEAD
        return scores
