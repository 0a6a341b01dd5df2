from allennlp.common import JsonDict
from allennlp.predictors import Predictor

from arabic_coref.dataset_readers.coref_reader import CorefReader
from arabic_coref.document import Document
from arabic_coref.formats.jsonl import to_record
from arabic_coref.models.coreference import CoreferenceModel
from arabic_coref.predictors.archive_network import ArchiveNetwork
from arabic_coref.predictors.text_predictor import TextPredictor
from arabic_coref.runtime.resolver import Resolver


@Predictor.register("arabic_coref")
class CorefPredictor(TextPredictor):
    """Gives the JSON that `arabic-coref resolve` writes.

    # Parameters

    min_confidence : `float`, optional (default = `0.0`)
        Leave out links that are less sure than this.
    """

    def __init__(
        self, model: CoreferenceModel, dataset_reader: CorefReader, min_confidence: float = 0.0
    ) -> None:
        super().__init__(model, dataset_reader)
        self._resolver = Resolver(ArchiveNetwork(model, dataset_reader), min_confidence)

    def predict_document(self, document: Document) -> JsonDict:
        return to_record(self._resolver.resolve(document))
