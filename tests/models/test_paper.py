import json

import pytest
import torch

from arabic_coref.dataset_readers.coref_reader import CorefReader
from arabic_coref.document import Document
from arabic_coref.errors import InputError
from arabic_coref.modules.frozen_encoder import CACHE_VARIABLE
from arabic_coref.text.cues import Cue
from tests import paper

SENTENCES = [
    ["زار", "الوزير", "الجديد", "المدينة"],
    ["قال", "إن", "ه", "يحب", "ها"],
    ["ثم", "عاد", "إلى", "بيت", "ه", "."],
]
RECORD = {
    "doc_key": "bc/a_0",
    "sentences": SENTENCES,
    "clusters": [[[1, 2], [6, 6], [13, 13]], [[3, 3], [8, 8]]],
    "pred_mentions": [[0, 0], [1, 2], [6, 6], [8, 8], [13, 13]],
}
SHORT = {**RECORD, "sentences": SENTENCES[:2], "clusters": [[[3, 3], [8, 8]]], "pred_mentions": []}


@pytest.fixture
def build(tiny_encoder, tmp_path):
    def build(name, records=(RECORD,), **overrides):
        data = tmp_path / "data.jsonl"
        data.write_text("\n".join(map(json.dumps, records)))
        torch.manual_seed(0)
        settings = {"data_loader.shuffle": False, "trainer.num_epochs": 1, **overrides}
        job = paper.build(name, tmp_path, encoder=tiny_encoder, train_data_path=data, **settings)
        return job.model, list(job.trainer.data_loader)

    return build


def linked(model, monkeypatch):
    """Records the candidates, their cues and the gold rows that reach the antecedent scorer."""
    seen, link = [], model.link

    def watched(scored, candidates, metadata, gold):
        seen.append((candidates.spans[candidates.mask].tolist(), candidates.cues, gold[0].tolist()))
        return link(scored, candidates, metadata, gold)

    monkeypatch.setattr(model, "link", watched)
    return seen


def fit(model, batch, steps):
    optimizer = torch.optim.Adam([p for p in model.parameters() if p.requires_grad], lr=0.02)
    for module in model.train().modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0
    for _ in range(steps):
        optimizer.zero_grad()
        model(**batch)["loss"].backward()
        optimizer.step()
    model.eval()(**batch)
    return model.get_metrics(reset=True)


def test_detector_and_resolver_learn_a_document_by_heart(build):
    model, [batch] = build("mbert_md")
    pieces = {**batch, "text": {"pieces": batch["text"]["pieces"]}}
    scores = fit(model.detector.requires_grad_(True), pieces, 80)
    assert scores["high_f1_f1"] == scores["high_recall_recall"] == 1
    assert scores["high_recall_precision"] == 5 / 6  # 0.4 of 15 tokens

    model.detector.requires_grad_(False)
    scores = fit(model, batch, 80)
    assert scores["conll_f1"] == scores["candidate_recall"] == 1


def test_each_document_draws_the_detector_with_the_share_as_its_chance(build, monkeypatch):
    model, [batch] = build("mbert_md", [RECORD] * 40, **{"data_loader.batch_size": 40})
    detected = model._detect(batch["text"], batch["cues"])[0].tolist()
    seen = linked(model.train(), monkeypatch)
    assert not model.detector.dropout.training
    assert not model.detector.context_layer.dropout.training
    # With a chance of 0.25, 40 draws give 4 to 17 in 99 cases of 100.
    for share, fewest, most in [(0, 0, 0), (0.25, 4, 17), (1, 40, 40)]:
        model.detector_share = share
        seen.clear()
        with torch.no_grad():
            reported = model(**batch)["detector_documents"]
        assert fewest <= sum(spans == detected for spans, _, _ in seen) == reported <= most

    model.detector_share = 0
    model.eval()(**batch)
    assert seen[-1][0] == detected * 40


def test_pred_mentions_are_the_candidates_and_give_the_recall(build, monkeypatch):
    model, [batch] = build("mbert_pre", **{"dataset_reader.use_candidates": True})
    seen = linked(model, monkeypatch)
    model.train()(**batch)
    model.eval()(**batch)
    assert [spans for spans, _, _ in seen] == [RECORD["pred_mentions"]] * 2
    assert model.get_metrics()["candidate_recall"] == 4 / 5


def test_an_empty_list_of_pred_mentions_gives_no_loss_and_no_clusters(build):
    model, [batch] = build("mbert_pre", [SHORT], **{"dataset_reader.use_candidates": True})
    loss = model.train()(**batch)["loss"]
    loss.backward()
    assert loss == 0
    assert model.eval()(**batch)["document"][0].clusters == []


def test_data_without_pred_mentions_is_refused_if_they_are_to_be_used(build):
    record = {**RECORD, "pred_mentions": None}
    with pytest.raises(InputError, match='bc/a_0 has no "pred_mentions"'):
        build("mbert_pre", [record], **{"dataset_reader.use_candidates": True})


@pytest.mark.parametrize("name", ["mention_detector", "mbert_pre", "mbert_md"])
def test_the_encoder_reads_a_training_document_once(build, monkeypatch, name):
    monkeypatch.delenv(CACHE_VARIABLE, raising=False)
    model, [batch] = build(name)
    model.train()(**batch)
    embedder = model.text_field_embedder.token_embedder_pieces
    monkeypatch.setattr(embedder.transformer, "forward", lambda *_, **__: pytest.fail("read again"))
    assert model.train()(**batch)["loss"] > 0
    assert model.eval()(**batch)["loss"] > 0


def test_a_long_document_is_cut_to_a_window_after_the_encoder_has_read_it(build, monkeypatch):
    settings = {"model.max_training_sentences": 2, "dataset_reader.use_candidates": True}
    model, [batch] = build("mbert_pre", **settings)
    seen = linked(model.train(), monkeypatch)
    model(**batch)
    embedder = model.text_field_embedder.token_embedder_pieces
    monkeypatch.setattr(embedder.transformer, "forward", lambda *_, **__: pytest.fail("read again"))
    for _ in range(12):
        model(**batch)
    assert {json.dumps([spans, gold]) for spans, _, gold in seen} == {
        "[[[0, 0], [1, 2], [6, 6], [8, 8]], [[1, 2, 1], [3, 3, 2], [6, 6, 1], [8, 8, 2]]]",
        "[[[2, 2], [4, 4], [9, 9]], [[2, 2, 1], [4, 4, 2], [9, 9, 1]]]",
    }


@pytest.mark.parametrize("name", ["mention_detector", "mbert_pre", "mbert_md"])
def test_a_batch_has_the_summed_loss_of_its_documents(build, name):
    model, singles = build(name, [SHORT, RECORD])
    _, [batch] = build(name, [SHORT, RECORD], **{"data_loader.batch_size": 2})
    for parameter_name, parameter in model.named_parameters():
        if parameter_name.endswith(".form"):
            torch.nn.init.normal_(parameter)  # at zero, all spans tie
    apart = sum(model.eval()(**single)["loss"].item() for single in singles)
    assert model(**batch)["loss"].item() == pytest.approx(apart, rel=1e-4)


def test_the_character_cnn_tells_one_letter_clitics_apart(build):
    model, [batch] = build("mbert_pre")
    cnn = model.text_field_embedder.token_embedder_characters
    [vectors] = cnn(batch["text"]["characters"]["token_characters"])
    assert vectors.shape == (15, 150)
    assert torch.allclose(vectors[6], vectors[13])
    for width in range(3):
        filters = slice(50 * width, 50 * width + 50)
        assert not torch.allclose(vectors[6, filters], vectors[14, filters])


def test_raw_text_has_one_speaker_unless_quotations_count():
    document = Document("قال: «نعم» ثم خرج")
    for quotations, speakers in [(True, 2), (False, 1)]:
        reader = CorefReader({}, quotations_as_speakers=quotations)
        assert len(set(reader.cues(document, reader.cut(document))[:, Cue.SPEAKER])) == speakers
