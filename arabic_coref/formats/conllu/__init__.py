"""CoNLL-U, with coreference in `Entity=` as CorefUD defines it."""

from arabic_coref.formats.conllu.reader import read
from arabic_coref.formats.conllu.writer import write

__all__ = ["read", "write"]
