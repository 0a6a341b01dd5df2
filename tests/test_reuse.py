import re

from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor

from arabic_coref.formats import read_documents, write_documents
from arabic_coref.modules.span_extractor import AttentiveEndpointSpanExtractor
from tests import tiny


def test_their_coref_model_trains_with_our_span_extractor_by_config_alone(tiny_corpus, tmp_path):
    data = tmp_path / "tiny.conll"
    with data.open("w", encoding="utf-8") as stream:
        write_documents(read_documents(tiny_corpus), stream, "conll")
    config = tiny.ROOT / "training_config" / "reuse_span_extractor.jsonnet"
    tiny.allennlp("train", config, "-s", tmp_path / "run", "-o", f'{{train_data_path: "{data}"}}')

    archive = load_archive(tmp_path / "run" / "model.tar.gz")
    assert type(archive.model).__module__ == "allennlp_models.coref.models.coref"
    extractor = archive.model._endpoint_span_extractor
    assert isinstance(extractor, AttentiveEndpointSpanExtractor)
    instance = next(iter(archive.dataset_reader.read(data)))
    output = Predictor(archive.model, archive.dataset_reader).predict_instance(instance)
    assert len(output["top_spans"]) == int(0.4 * len(instance["text"]))


def test_a_foreign_model_learns_links_with_our_detector_and_antecedent_scorer():
    page = (tiny.ROOT / "docs" / "reuse.md").read_text(encoding="utf-8")
    names = {}
    for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(block, names)
    assert names["links"] == {"he": "the minister", "her": "Layla"}
