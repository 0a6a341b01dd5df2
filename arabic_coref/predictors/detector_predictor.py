from dataclasses import replace

from allennlp.common import JsonDict
from allennlp.predictors import Predictor

from arabic_coref.document import Document, Span
from arabic_coref.formats.jsonl import to_record
from arabic_coref.predictors.text_predictor import TextPredictor
from arabic_coref.runtime.network import Passage
from arabic_coref.runtime.passages import split


@Predictor.register("mention_detector")
class DetectorPredictor(TextPredictor):
    """Gives back the document's record, with `candidate_mentions` and `candidate_probabilities`.

    Gold clusters stay, so the output is data for a resolver whose reader has `use_candidates`.
    """

    def predict_document(self, document: Document) -> JsonDict:
        reader = self._dataset_reader
        units = reader.cut(document)
        found: dict[Span, float] = {}
        for passage in split(Passage(document, units, reader.cues(document, units))):
            instance = reader.text_to_instance(*passage)
            reader.apply_token_indexers(instance)
            output = self._model.forward_on_instance(instance)
            found.update(zip(output["mentions"], output["probabilities"], strict=True))
        record = to_record(replace(document, candidates=list(found)))
        return {**record, "candidate_probabilities": list(found.values())}
