"""The coreference metrics, as the official CoNLL-2012 scorer computes them, and error reports."""

from arabic_coref.scoring.pairing import pair_documents
from arabic_coref.scoring.report import error_report
from arabic_coref.scoring.scorer import Scorer, overt

__all__ = ["Scorer", "error_report", "overt", "pair_documents"]
