from arabic_coref.heads.head_detector import HeadDetector
from arabic_coref.syntax.structured import Structured


@HeadDetector.register("structured")
class StructuredHeadDetector(Structured, HeadDetector):
    """A linear model of a mention's whole set of heads: one, unless it is a coordination.

    # Parameters

    language : `str`
        Any code.
    """
