from allennlp.common import Registrable

from arabic_coref.syntax.detector import Detector


class HeadDetector(Detector, Registrable):
    """Finds the head words of mentions. A new method implements `detect`, and `fit` if it learns.

    # Parameters

    language : `str`
        A language code. `"ar"`, `"en"` and `"zh"` have conventions for titles and names.
    """

    default_implementation = "stored"
