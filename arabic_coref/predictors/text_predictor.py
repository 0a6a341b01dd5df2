import json
import re

from allennlp.common import JsonDict
from allennlp.data import Instance
from allennlp.predictors import Predictor

from arabic_coref.document import Document
from arabic_coref.errors import InputError
from arabic_coref.formats.jsonl import from_record
from arabic_coref.formats.records import parse

_JSON_OBJECT = re.compile(r'\s*\{\s*["}]')


class TextPredictor(Predictor):
    """Reads a document from each line: raw text, or a JSON object with `text`."""

    def predict_document(self, document: Document) -> JsonDict:
        raise NotImplementedError

    def predict(self, text: str) -> JsonDict:
        return self.predict_json({"text": text})

    def load_line(self, line: str) -> JsonDict:
        """For `allennlp predict`, which would show any other exception as a traceback."""
        line = line.removeprefix("\N{BYTE ORDER MARK}").rstrip("\r\n")
        if not _JSON_OBJECT.match(line):
            return {"text": line}
        try:
            from_record(record := parse(line))
        except InputError as error:
            raise SystemExit(f"the line {line[:40]!r}: {error}") from None
        return record

    def dump_line(self, outputs: JsonDict) -> str:
        return json.dumps(outputs, ensure_ascii=False) + "\n"

    def predict_json(self, inputs: JsonDict) -> JsonDict:
        return self.predict_document(from_record(inputs))

    def predict_batch_json(self, inputs: list[JsonDict]) -> list[JsonDict]:
        return [self.predict_json(record) for record in inputs]

    def predict_instance(self, instance: Instance) -> JsonDict:
        return self.predict_document(instance["metadata"]["document"])

    def predict_batch_instance(self, instances: list[Instance]) -> list[JsonDict]:
        return [self.predict_instance(instance) for instance in instances]
