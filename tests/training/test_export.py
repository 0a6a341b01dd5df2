import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch

from arabic_coref import Document, ModelError, Resolver
from arabic_coref.cli import main
from arabic_coref.formats import read_documents
from arabic_coref.predictors.archive_network import ArchiveNetwork, load_resolver_archive
from arabic_coref.runtime.cache import CACHE_VARIABLE
from arabic_coref.runtime.onnx_network import OnnxNetwork
from tests.contract import spans

LOAD = "import sys, arabic_coref; arabic_coref.Resolver.load(sys.argv[1]).resolve('قال إنه هنا')"


@pytest.fixture(scope="module")
def exported(tiny_archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "model"
    assert main(["export", str(tiny_archive), str(folder)]) == 0
    return folder


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_the_export_gives_the_archives_clusters(exported, tiny_archive, tiny_corpus):
    documents = list(read_documents(tiny_corpus))
    expected = [spans(document) for document in Resolver.load(tiny_archive).pipe(documents)]
    assert [spans(document) for document in Resolver.load(exported).pipe(documents)] == expected


@pytest.mark.parametrize("repeats", [0, 1, 9])
def test_the_graphs_compute_what_the_network_does_at_any_length(exported, tiny_corpus, repeats):
    document = Document("نعم\n" + repeats * (next(read_documents(tiny_corpus)).text + "\n"))
    graphs, network = OnnxNetwork(exported), ArchiveNetwork.load(exported)
    [ours], [theirs] = (n.find_candidates([n.cut(document)]) for n in (graphs, network))

    def sure(found):
        return {tuple(span) for span in found.spans[found.scores > np.log(0.9)]}

    assert sure(theirs) <= set(map(tuple, ours.spans))
    assert sure(ours) <= set(map(tuple, theirs.spans))
    if repeats:
        assert sure(theirs)
        chances = [np.sort(n.link(theirs)[1]) for n in (graphs, network)]
        np.testing.assert_allclose(*chances, atol=1e-3)


def test_the_adapters_are_merged_into_the_encoder(exported):
    graphs = OnnxNetwork(exported)
    embedder = load_resolver_archive(exported).model.text_field_embedder.token_embedder_pieces
    [window] = graphs.pieces(graphs.cut(Document("قال إنه هنا"))).windows
    with ThreadPoolExecutor(1) as pool:
        [wait] = graphs.encoder.submit([window], pool)
    ids, every = torch.tensor([window]), torch.arange(len(window))[None]
    adapted = embedder.eval()(ids, torch.tensor([[len(window)]]), every, every, every >= 0)
    adapted = adapted[0, :, : embedder.piece_dim].detach().numpy()
    plain = embedder.mix(embedder.encoder.read(ids[0], keep=False)).detach().numpy()
    assert np.abs(wait() - adapted).mean() < 0.1 * np.abs(plain - adapted).mean()


def test_the_export_holds_no_pickle_and_no_path_of_the_source(exported):
    suffixes = {path.suffix for path in exported.rglob("[!.]*") if path.is_file()}
    assert suffixes == {".json", ".onnx", ".safetensors", ".txt"}
    assert not any(b".py" in path.read_bytes() for path in exported.glob("*.onnx"))


def test_an_existing_folder_is_not_overwritten(exported, tiny_archive, capsys):
    assert main(["export", str(tiny_archive), str(exported)]) == 1
    assert "exists already" in capsys.readouterr().err


def test_first_use_survives_a_killed_process_and_two_at_once(exported, cache):
    command = [sys.executable, "-c", LOAD, str(exported)]
    stall = (
        "import time, arabic_coref.runtime.assembly as a; a.quantise = lambda *_: time.sleep(99)"
    )
    killed = subprocess.Popen([*command[:2], f"{stall}; {LOAD}", *command[3:]])
    while killed.poll() is None and not list(cache.glob("*.partial/tokenizer.json")):
        time.sleep(0.05)
    killed.kill()
    assert killed.wait() != 0
    assert [path.suffix for path in cache.iterdir() if path.is_dir()] == [".partial"]

    assert [p.wait() for p in [subprocess.Popen(command) for _ in range(2)]] == [0, 0]
    assert [path.suffix for path in cache.iterdir() if path.is_dir()] == [""]


def test_a_prepared_model_no_longer_needs_its_encoder(exported, monkeypatch, tiny_corpus):
    document = next(read_documents(tiny_corpus))
    expected = spans(Resolver.load(exported).resolve(document))
    monkeypatch.setattr("arabic_coref.runtime.assembly.fetch_encoder", pytest.fail)
    assert spans(Resolver.load(exported).resolve(document)) == expected


def test_an_export_of_a_later_format_is_refused(exported, tmp_path):
    later = shutil.copytree(exported, tmp_path / "later")
    (later / "runtime.json").write_text('{"format_version": 99, "novelty": 1}')
    with pytest.raises(ModelError, match="format version 99"):
        Resolver.load(later)
