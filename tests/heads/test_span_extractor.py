import json

import pytest
import torch
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.modules.span_extractors import SpanExtractor

import arabic_coref.plugin  # noqa: F401
from arabic_coref import Document, Resolver
from arabic_coref.text.units import cut_document
from tests import paper, tiny


def extractor(detector):
    config = {"type": "detected_head", "input_dim": 1, "width_dim": 2, "detector": detector}
    return SpanExtractor.from_params(Params(config))


def test_the_third_part_of_a_span_is_the_mean_of_its_heads():
    # The units: أحمد و عل ي, and الرئيس إيمانويل ماكرون.
    documents = [Document("أحمد وعلي"), Document("الرئيس إيمانويل ماكرون")]
    metadata = [{"document": document, "units": cut_document(document)} for document in documents]
    tokens = torch.tensor([[1.0, 2, 4, 10], [20, 30, 50, 0]]).unsqueeze(-1)
    spans = torch.tensor([[[0, 3], [1, 0]], [[0, 2], [-1, -1]]])

    def parts(detector):
        vectors = extractor(detector)(tokens, spans, [dict(given) for given in metadata])
        return vectors[..., :3].tolist()

    assert parts("stored") == [[[1, 10, 5], [1, 1, 1]], [[20, 50, 30], [20, 20, 20]]]
    first_nouns = parts({"type": "heuristic", "language": "ar"})
    assert [row[0][2] for row in first_nouns] == [1, 20]


def test_a_model_that_gives_it_no_words_is_told_so():
    with pytest.raises(ConfigurationError, match="reads words"):
        extractor("stored")(torch.zeros(1, 2, 1), torch.tensor([[[0, 1]]]))


def test_a_resolver_trains_and_predicts_with_detected_heads(tiny_encoder, tiny_corpus, tmp_path):
    configs = tiny.ROOT / "training_config"
    (tmp_path / "config.jsonnet").write_text(
        f"""(import {json.dumps(str(configs / "default.libsonnet"))})(
          {json.dumps(str(tiny_encoder))}, {tiny.ENCODER_DIM}, layers=2, dim=8, span_dim=8
        ) + (import {json.dumps(str(configs / "heads" / "detected_head.libsonnet"))}) + {{
          train_data_path: {json.dumps(str(tiny_corpus))},
          model+: {{ pruner+: {{ min_probability: 0 }} }},
          trainer+: {{ num_epochs: 1 }},
        }}"""
    )
    tiny.allennlp("train", tmp_path / "config.jsonnet", "-s", tmp_path / "run")
    config = json.loads((tmp_path / "run" / "config.json").read_text())
    assert config["model"]["span_extractor"]["type"] == "detected_head"

    text = "زار وزير الخارجية المدينة ثم عاد إلى بيته."
    assert Resolver.load(tmp_path / "run" / "model.tar.gz").resolve(text).text == text


def test_the_papers_model_trains_on_windows_and_predicts_with_detected_heads(
    tiny_encoder, tmp_path
):
    record = {
        "doc_key": "a",
        "sentences": [["وصل", "وزير", "الصحة"], ["جاء", "الملك", "حسن", "مع", "ه"]],
        "clusters": [[[1, 2], [7, 7]]],
    }
    (tmp_path / "data.jsonl").write_text(json.dumps(record))
    settings = {
        "model.span_extractor.type": "detected_head",
        "model.span_extractor.detector": "stored",
        "model.max_training_sentences": 1,
        "train_data_path": tmp_path / "data.jsonl",
        "encoder": tiny_encoder,
    }
    job = paper.build("mbert_pre", tmp_path, **settings)
    batch = next(iter(job.trainer.data_loader))
    job.model.train()(**batch)["loss"].backward()
    assert job.model.span_extractor.width_embedding.weight.grad is not None
    [document] = job.model.eval()(**batch)["document"]
    assert document.text == "وصل وزير الصحة\nجاء الملك حسن مع ه"


def test_a_window_of_a_document_does_not_get_the_heads_of_its_start():
    document = Document("رئيس مصر. الرئيس ماكرون")
    given = {"document": document, "units": cut_document(document)}
    tokens, spans = torch.tensor([[[1.0], [2.0]]]), torch.tensor([[[0, 1]]])
    detected = extractor("stored")
    assert detected(tokens, spans, [given])[0, 0, 2] == 1
    assert detected(tokens, spans, [{**given, "units": given["units"][-2:]}])[0, 0, 2] == 2
