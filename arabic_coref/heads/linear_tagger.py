from typing import Optional

from arabic_coref.heads.arabic_tagger import ArabicTagger
from arabic_coref.syntax import shipped
from arabic_coref.syntax.tagger import LinearTagger, read_tagger


@ArabicTagger.register("linear")
class LinearArabicTagger(LinearTagger, ArabicTagger):
    """Our own small tagger, with its segmenter.

    # Parameters

    path : `str`, optional
        A file from `arabic-coref heads train-tagger`. By default, the package's own.
    """

    def __init__(self, path: Optional[str] = None) -> None:
        super().__init__(*read_tagger(path or shipped.TAGGER))
