from allennlp.common import Registrable

from arabic_coref.syntax.tagger import Tagger


class ArabicTagger(Tagger, Registrable):
    """Tags Arabic for a head detector, where a text has no tags or its own are to be set aside."""

    default_implementation = "linear"
