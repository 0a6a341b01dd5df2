"""Tags, real clitic cuts and mention heads, without AllenNLP."""

from arabic_coref.syntax.annotation import annotate
from arabic_coref.syntax.shipped import cut_like_treebank

__all__ = ["annotate", "cut_like_treebank"]
