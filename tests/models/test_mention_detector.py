import json
import math

import pytest
import torch
from allennlp.predictors import Predictor

from arabic_coref.dataset_readers.coref_reader import CorefReader
from arabic_coref.training.mention_metric import MentionScores
from tests import paper

# Sentences of 35 tokens and of 5, and one mention wider than the resolver's 30.
RECORD = {
    "doc_key": "a",
    "sentences": [["كلمة"] * 35, ["كلمة"] * 5],
    "clusters": [[[0, 33], [36, 36]]],
}


@pytest.fixture
def settings(tiny_encoder, tmp_path):
    (tmp_path / "data.jsonl").write_text(json.dumps(RECORD))
    return {"encoder": tiny_encoder, "train_data_path": tmp_path / "data.jsonl", "steps": 1}


def test_the_loss_is_summed_over_every_span_of_each_sentence(settings, tmp_path):
    job = paper.build("mention_detector", tmp_path, **settings)
    [batch] = job.trainer.data_loader
    spans = 35 * 36 // 2 + 5 * 6 // 2
    assert job.model(**batch)["loss"].item() == pytest.approx(spans * math.log(2), rel=1e-5)

    with torch.no_grad():
        job.model.span_scorer.form[-1, -1] = math.log(1 / 3)  # every span has probability 1/4
    expected = -2 * math.log(1 / 4) - (spans - 2) * math.log(3 / 4)
    assert job.model(**batch)["loss"].item() == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(
    ("mode", "logit", "count"),
    [("high_recall", -1, 16), ("high_recall", 1, 16), ("high_f1", -1, 0), ("high_f1", 1, 645)],
)
def test_high_recall_goes_by_number_and_high_f1_by_probability(
    settings, tmp_path, mode, logit, count
):
    job = paper.build("mention_detector", tmp_path, **settings, **{"model.mode": mode})
    [batch] = job.trainer.data_loader
    with torch.no_grad():
        job.model.span_scorer.form[-1, -1] = logit
        output = job.model.eval()(**batch)
    assert len(output["mentions"][0]) == count
    assert output["probabilities"][0] == pytest.approx([1 / (1 + math.exp(-logit))] * count)


def test_its_predictions_are_data_for_a_resolver(settings, tmp_path):
    archive = paper.train("mention_detector", tmp_path / "run", **settings) / "model.tar.gz"
    predictor = Predictor.from_path(archive)
    assert predictor.predict("")["candidate_mentions"] == []
    assert len(predictor.predict("زار الوزير المدينة ثم عاد")["candidate_mentions"]) == 2

    [instance] = predictor._dataset_reader.read(settings["train_data_path"])
    (tmp_path / "found.jsonl").write_text(predictor.dump_line(predictor.predict_instance(instance)))
    [again] = CorefReader({}, use_candidates=True).read(tmp_path / "found.jsonl")
    assert again["candidates"].tensor.shape == (16, 2)
    assert again["gold"].tensor.tolist() == [[0, 33, 1], [36, 36, 1]]


@pytest.mark.parametrize(("dropped", "recall", "f1"), [(True, 1 / 3, 2 / 7), (False, 1 / 2, 1 / 3)])
def test_mention_scores_are_counted_over_all_documents(dropped, recall, f1):
    metric = MentionScores(dropped)
    metric([(0, 2), (3, 5), (6, 7)], [(0, 2), (5, 5)])
    metric([(0, 2)], [(0, 3)])
    assert metric.get_metric() == pytest.approx({"precision": 1 / 4, "recall": recall, "f1": f1})
