"""The default architecture, through the real `allennlp` commands."""

import gc
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from allennlp.models.archival import load_archive

from arabic_coref import ModelError, Resolver
from arabic_coref.formats import read_documents
from tests import tiny
from tests.contract import check_contract, spans


def test_the_model_learns_a_few_documents_by_heart(tiny_archive, tiny_corpus, tmp_path):
    tiny.allennlp("evaluate", tiny_archive, tiny_corpus, "--output-file", tmp_path / "scores.json")
    assert json.loads((tmp_path / "scores.json").read_text())["conll_f1"] > 0.85


def test_predict_finds_the_plugin_outside_the_checkout_and_takes_text_or_json(
    tiny_archive, tiny_corpus, tmp_path
):
    text = next(read_documents(tiny_corpus)).text
    line = text.replace("\n", " ")
    record = json.dumps({"id": "x", "text": text})
    (tmp_path / "in.txt").write_bytes(f"\ufeff{line}\r\n\r\n{record}\r\n".encode())
    command = [Path(sys.executable).with_name("allennlp"), "predict", tiny_archive, "in.txt"]
    subprocess.run([*command, "--output-file", "out.jsonl"], cwd=tmp_path, check=True)

    raw, given = read_documents(tmp_path / "out.jsonl")
    check_contract(raw, line)
    assert given.id == "x"
    assert spans(given) == spans(Resolver.load(tiny_archive).resolve(text)) != []


@pytest.mark.parametrize("line", ['{"text": "cut off', '{"text": 5}'])
def test_predict_stops_at_a_bad_line_with_a_message_and_keeps_its_results(
    tiny_archive, tmp_path, line
):
    (tmp_path / "in.txt").write_text(f"good\n{line}\n")
    with pytest.raises(SystemExit, match="the line '{\"text"):
        tiny.allennlp("predict", tiny_archive, tmp_path / "in.txt", "--output-file", tmp_path / "o")
    gc.collect()  # AllenNLP leaves closing the file to the end of the process
    assert json.loads((tmp_path / "o").read_text())["text"] == "good"


def test_batched_and_single_results_agree(tiny_archive, tiny_corpus):
    archive = load_archive(tiny_archive)
    model = archive.model.eval()
    instances = list(archive.validation_dataset_reader.read(tiny_corpus))
    together = [spans(output["document"]) for output in model.forward_on_instances(instances)]
    assert together == [spans(model.forward_on_instance(one)["document"]) for one in instances]
    assert all(together)


def test_the_two_stages_train_by_their_configs(tiny_encoder, tiny_corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pieces = "model.text_field_embedder.token_embedders.pieces"
    small = {
        "train_data_path": str(tiny_corpus),
        "trainer.num_epochs": 1,
        "model.context_layer.input_dim": 2 * tiny.ENCODER_DIM + 6 * 24,
        f"{pieces}.model_name": str(tiny_encoder),
        f"{pieces}.num_layers": 4,
        "dataset_reader.token_indexers.pieces.model_name": str(tiny_encoder),
        "validation_dataset_reader.token_indexers.pieces.model_name": str(tiny_encoder),
    }
    for stage, more in [("default", {}), ("adapters", {f"{pieces}.adapted_layers": 3})]:
        config = tiny.ROOT / "training_config" / f"{stage}.jsonnet"
        tiny.allennlp("train", config, "-s", f"runs/{stage}", "-o", json.dumps({**small, **more}))
    first, second = (torch.load(f"runs/{stage}/best.th") for stage in ("default", "adapters"))
    # Three steps of warming up move a weight very little.
    assert all(torch.allclose(value, second[key], atol=1e-3) for key, value in first.items())
    added = [second[key] for key in second.keys() - first.keys()]
    assert len(added) == 3 * 6 * 2
    assert all(weights.any() for weights in added)


def test_a_document_without_clusters_trains(tiny_archive, tmp_path):
    (tmp_path / "none.jsonl").write_text('{"text": "نعم", "clusters": []}\n', encoding="utf-8")
    archive = load_archive(tiny_archive)
    [instance] = archive.validation_dataset_reader.read(tmp_path / "none.jsonl")
    assert 0 < archive.model.train().forward_on_instance(instance)["loss"] < 10


def test_a_model_of_a_later_format_is_refused(tiny_archive, tmp_path):
    run = shutil.copytree(tiny_archive.parent, tmp_path / "run")
    torch.save({"format_version": torch.tensor(99)}, run / "best.th")
    with pytest.raises(ModelError, match="format version 99.*upgrade"):
        Resolver.load(run)


def test_a_file_that_is_no_archive_is_refused_by_name(tiny_corpus):
    with pytest.raises(ModelError, match="tiny.jsonl: cannot be loaded as a model archive"):
        Resolver.load(tiny_corpus)
