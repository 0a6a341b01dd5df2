from arabic_coref.heads.head_detector import HeadDetector
from arabic_coref.syntax.heuristic import Heuristic


@HeadDetector.register("heuristic")
class HeuristicHeadDetector(Heuristic, HeadDetector):
    """The first noun or pronoun in Arabic and English, and the last in Chinese.

    # Parameters

    language : `str`
        `"ar"`, `"en"` or `"zh"`.
    """
