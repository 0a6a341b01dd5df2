"""The coreference metrics, as the official CoNLL-2012 scorer computes them."""

from arabic_coref.scoring.scorer import Scorer, overt

__all__ = ["Scorer", "overt"]
