from arabic_coref.heads.head_detector import HeadDetector
from arabic_coref.syntax.rules import Rules


@HeadDetector.register("rules")
class RulesHeadDetector(Rules, HeadDetector):
    """Zhekova and Kübler's rules: one head a conjunct, and a name rather than its title.

    # Parameters

    language : `str`
        `"ar"`, `"en"` or `"zh"`.
    """
