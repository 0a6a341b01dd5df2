import json
import tarfile

import pytest
import torch
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.models.archival import load_archive

from arabic_coref import Resolver
from arabic_coref.document import Document
from arabic_coref.errors import ModelError
from arabic_coref.formats import read_documents
from arabic_coref.models.mention_detector import MentionDetector
from arabic_coref.models.paper import PaperModel
from arabic_coref.training import paper_job
from tests import paper, tiny

TEXT = "زار الوزير المدينة والتقى أهلها. وقال إنه سيعود إليها."


@pytest.fixture(scope="module")
def small(tiny_encoder, tmp_path_factory):
    data = tiny.write_corpus(tmp_path_factory.mktemp("data") / "small.jsonl", 2, 2)
    return {"encoder": tiny_encoder, "train_data_path": data}


@pytest.fixture(scope="module")
def whole_job(small, tmp_path_factory):
    """arabert_md at its full size, with stand-ins for AraBERT and for fastText's file."""
    folder = tmp_path_factory.mktemp("job")
    vectors = folder / "stand-in.vec"
    vectors.write_text("2 3\nفي 1 2 2\nالوزير 0 3 4\n", encoding="utf-8")
    data = small["train_data_path"]
    paper.train(
        "arabert_md",
        folder / "run",
        narrow=False,
        **small,
        test_data_path=data,
        vectors=vectors,
        steps=1,
    )
    vectors.unlink()
    return folder / "run"


def read(name):
    return Params.from_file(paper.CONFIGS / f"{name}.jsonnet").as_dict(quiet=True)


def differences(first, second):
    return {key for key in {*first, *second} if first.get(key) != second.get(key)}


def test_the_configs_differ_only_as_the_papers_rows_do():
    names = ("mbert", "mbert_pre", "arabert_pre", "arabert_md", "mbert_md")
    flat = {name: Params(read(name)).as_flat_dict() for name in names}
    assert differences(flat["mbert"], flat["mbert_pre"]) == {"dataset_reader.spelling"}
    assert differences(flat["mbert_pre"], flat["arabert_pre"]) == {"encoder"}
    assert differences(flat["mbert_md"], flat["arabert_md"]) == {"encoder"}
    assert flat["arabert_md"]["encoder"] == "aubmindlab/bert-base-arabertv01"
    added = differences(flat["arabert_pre"], flat["arabert_md"]) - {"trainer.callbacks"}
    assert all(key.startswith("model.detector.") for key in added)
    assert read("arabert_md")["model"]["detector"] == read("mention_detector")["model"]


def test_the_archive_holds_the_trained_detector_and_the_vectors_but_no_encoder(whole_job):
    model = load_archive(whole_job / "model.tar.gz").model
    trained = torch.load(whole_job / "detector" / "best.th")
    assert trained["span_scorer.form"].any()
    assert all(torch.equal(model.detector.state_dict()[key], trained[key]) for key in trained)
    assert model.text_field_embedder.get_output_dim() == tiny.ENCODER_DIM + 3 + 150
    assert not [key for key in model.state_dict() if "transformer" in key]
    with tarfile.open(whole_job / "model.tar.gz") as archive:
        assert "vectors.safetensors" in archive.getnames()


def test_test_data_is_scored_after_training(whole_job):
    assert 0 <= paper.metrics(whole_job)["test_candidate_recall"] <= 1
    assert 0 <= paper.metrics(whole_job / "detector")["test_high_f1_f1"] <= 1


def test_predict_and_the_resolver_agree_on_raw_text(whole_job, tmp_path):
    (tmp_path / "in.txt").write_text(TEXT + "\n", encoding="utf-8")
    archive, output = whole_job / "model.tar.gz", tmp_path / "out.jsonl"
    tiny.allennlp("predict", archive, tmp_path / "in.txt", "--output-file", output, "--silent")
    record = json.loads(output.read_text(encoding="utf-8"))
    assert record["text"] == TEXT
    resolver = Resolver.load(archive)
    spans = [cluster.spans for cluster in resolver.resolve(TEXT).clusters]
    assert record["clusters"] == json.loads(json.dumps(spans))
    for odd in ("", "و", "x" * 50_000):
        assert resolver.resolve(odd).clusters == []


def test_raw_text_is_cut_into_the_tokens_that_ontonotes_has(whole_job, tmp_path):
    reader = load_archive(whole_job).dataset_reader
    words = ["وَ-", "-كَتَبَ", "الوَزِيرُ", "إِلَى", "حُكُومَتِ-", "-هِ"]
    record = {"doc_key": "nw/a_0", "sentences": [words], "clusters": []}
    (tmp_path / "tokens.jsonl").write_text(json.dumps(record))
    tokenised = reader.text_to_instance(next(read_documents(tmp_path / "tokens.jsonl")))
    raw = reader.text_to_instance(Document("وكتب الوزير إلى حكومته"))
    expected = ["و", "كتب", "الوزير", "الى", "حكومت", "ه"]
    assert [token.text for token in tokenised["text"]] == expected
    assert [token.text for token in raw["text"]] == expected


def test_with_nothing_set_it_trains_on_the_projects_corpus_and_says_so(
    tiny_encoder, tmp_path, monkeypatch, caplog
):
    monkeypatch.chdir(tmp_path)
    job = paper.build(
        "mbert_md", tmp_path, encoder=tiny_encoder, **{"dataset_reader.max_instances": 1}
    )
    assert "written.jsonl for 2,000 steps, without fastText vectors" in caplog.text
    assert job.trainer._num_epochs * len(job.trainer.data_loader) == 2000
    assert job._detector_config["steps"] == 1000


@pytest.mark.parametrize(
    ("given", "steps", "detector_steps"),
    [({}, 400_000, 40_000), ({"steps": 13}, 13, 13), ({"steps": 30, "detector_steps": 7}, 30, 7)],
)
def test_a_run_has_exactly_its_steps(small, tmp_path, given, steps, detector_steps):
    job = paper.build("mbert_md", tmp_path, **small, **given)
    assert job.trainer._num_epochs * len(job.trainer.data_loader) == steps
    assert job._detector_config["steps"] == detector_steps


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        ("mbert_md", {"steps": 0}, "steps must be a whole number above 0"),
        ("mbert_md", {"steps": True}, "steps must be a whole number above 0"),
        ("mbert_md", {"steps": 5, "trainer.num_epochs": 1}, "not both"),
        ("mbert_md", {"detector": "missing.tar.gz"}, "missing.tar.gz is not a model archive"),
        ("mbert_md", {"detector": tiny.WRITTEN}, "written.jsonl is not a model archive"),
        ("mbert_pre", {"detector": "model.tar.gz"}, "detector is set, but .* takes no detector"),
        ("mbert_pre", {"detector_steps": 5}, "detector_steps is set, but .* takes no detector"),
        ("mbert_pre", {"trainer.callbacks": ["annealing"]}, "annealing needs a detector or"),
    ],
)
def test_settings_that_make_no_sense_are_refused(small, tmp_path, name, given, cause):
    with pytest.raises(ConfigurationError, match=cause):
        paper.build(name, tmp_path, **small, **given)


def test_pred_mentions_can_be_annealed_without_a_detector(tiny_encoder, tmp_path):
    record = {"doc_key": "a", "sentences": [["هو"] * 3], "clusters": [], "pred_mentions": [[0, 0]]}
    data = tmp_path / "data.jsonl"
    data.write_text(json.dumps(record))
    annealed = {"dataset_reader.use_candidates": True, "trainer.callbacks": ["annealing"]}
    settings = {"encoder": tiny_encoder, "train_data_path": data, "steps": 1, **annealed}
    metrics = paper.build("mbert_pre", tmp_path, **settings).run()
    assert (metrics["detector_documents"], metrics["detector_share"]) == (0, 1)


def test_without_the_encoder_it_fails_before_reading_data_and_names_the_override(
    tmp_path, monkeypatch
):
    def unreachable(name):
        raise ModelError(f"cannot download the encoder {name}")

    monkeypatch.setattr(paper_job, "fetch_encoder", unreachable)
    with pytest.raises(ConfigurationError, match=r"bert-base-arabertv01.*-o '\{encoder: "):
        paper.train("arabert_md", tmp_path, narrow=False, train_data_path="missing.jsonl")


def test_a_given_detector_is_used_if_it_reads_text_the_same_way(small, tmp_path):
    archive = paper.train("mention_detector", tmp_path / "md", **small, steps=1) / "model.tar.gz"
    job = paper.build("mbert_md", tmp_path / "run", **small, detector=archive, steps=1)
    job.run()
    assert not (tmp_path / "run" / "detector").exists()
    given = load_archive(archive).model.span_scorer.form
    assert given.any() and torch.equal(job.model.detector.span_scorer.form, given)

    for changed, cause in [
        ({"dataset_reader.spelling": "as_written"}, "spelling preprocessed"),
        ({"model.detector.dropped_subjects": True}, "dropped_subjects False"),
    ]:
        with pytest.raises(ConfigurationError, match=f"trained with the {cause}"):
            paper.build("mbert_md", tmp_path / "run", **small, detector=archive, **changed)


class Killed(Exception):
    pass


def watch(monkeypatch, model_class, kill_at=None):
    """Records each training step's detector share and ends the run at one of them."""
    shares, forward = [], model_class.forward

    def watched(model, *args, **kwargs):
        if len(shares) == kill_at:
            raise Killed
        shares.append(getattr(model, "detector_share", None))
        return forward(model, *args, **kwargs)

    monkeypatch.setattr(model_class, "forward", watched)
    return shares


def test_recovering_carries_on_the_detector_and_then_the_annealing(small, tmp_path, monkeypatch):
    def run(*flags, detector_killed=None, resolver_killed=None):
        with monkeypatch.context() as patch:
            steps = watch(patch, MentionDetector, detector_killed)
            shares = watch(patch, PaperModel, resolver_killed)
            try:
                paper.train("mbert_md", tmp_path, *flags, **small, steps=8, detector_steps=4)
            except Killed:
                assert not (tmp_path / "model.tar.gz").exists()
        return len(steps), shares

    assert run(detector_killed=3) == (3, [])
    assert run("--recover", resolver_killed=4) == (1, [0, 1 / 8, 2 / 8, 3 / 8])
    # As if the kill had come while the last checkpoint was being written.
    torn = tmp_path / "training_state_e4_b0.th"
    torn.write_bytes(torn.read_bytes()[:1000])
    assert run("--recover") == (0, [3 / 8, 4 / 8, 5 / 8, 6 / 8, 7 / 8])
    assert paper.metrics(tmp_path)["detector_share"] == 1
    assert run("--recover") == (0, [])
