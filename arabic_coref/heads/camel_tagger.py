from arabic_coref.heads.arabic_tagger import ArabicTagger
from arabic_coref.syntax.camel import CamelTagger


@ArabicTagger.register("camel")
class CamelArabicTagger(CamelTagger, ArabicTagger):
    """camel-tools' maximum-likelihood disambiguator. Its data must be installed.

    # Parameters

    model_name : `str`, optional (default = `"calima-msa-r13"`)
    """
