from arabic_coref.heads.head_detector import HeadDetector
from arabic_coref.syntax.memory_based import MemoryBased


@HeadDetector.register("memory_based")
class MemoryBasedHeadDetector(MemoryBased, HeadDetector):
    """Zhekova and Kübler's learner: their 14 features, classified as by TiMBL's defaults.

    # Parameters

    language : `str`
        Any code. Without a parse, all but `"zh"` are taken to put a noun before its clauses.
    """
