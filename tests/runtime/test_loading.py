"""What a user is told when a model, its encoder or its cache cannot be used."""

import os
import shutil

import pytest

from arabic_coref import ModelError, Resolver
from arabic_coref.runtime.cache import CACHE_VARIABLE, TOKENIZER, assembled
from arabic_coref.runtime.hub import fetch_encoder, find_weights
from arabic_coref.runtime.stored import DEFAULT_MODEL, Manifest


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """An empty cache, in which preparing a model writes only two empty files."""

    def assemble(model, manifest, output):
        (output / TOKENIZER).touch()
        (output / "encoder.weights").touch(0o600)

    monkeypatch.setattr("arabic_coref.runtime.assembly.assemble", assemble)
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_model_that_lacks_a_file_is_named_with_it(tmp_path):
    shutil.copytree(DEFAULT_MODEL, tmp_path / "mine", ignore=shutil.ignore_patterns("links.onnx"))
    with pytest.raises(ModelError, match=r"mine: cannot be prepared .*links\.onnx"):
        Resolver.load(tmp_path / "mine")


def test_a_cache_that_cannot_be_written_names_its_variable(cache):
    cache.touch()
    with pytest.raises(ModelError, match=f"cache: .*; set {CACHE_VARIABLE}"):
        Resolver.load()


def test_a_damaged_cache_says_what_to_delete(cache):
    with pytest.raises(ModelError, match=f"^{cache}/[0-9a-f]+: .*delete it.*$"):
        Resolver.load()


def test_other_users_may_read_the_cache_as_the_umask_allows():
    earlier = os.umask(0o022)
    try:
        folder = assembled(DEFAULT_MODEL, Manifest.read(DEFAULT_MODEL))
    finally:
        os.umask(earlier)
    assert {file.stat().st_mode & 0o777 for file in folder.iterdir()} == {0o644}


def test_safetensors_are_fetched_though_pickled_weights_are_there_and_only_once(
    tmp_path, monkeypatch
):
    for name in ("config.json", "tokenizer.json", "pytorch_model.bin"):
        (tmp_path / name).touch()
    requests = []

    def snapshot_download(name, local_files_only=False, allow_patterns=()):
        if "model.safetensors" in allow_patterns:
            requests.append(name)
            (tmp_path / "model.safetensors").touch()
        return tmp_path

    monkeypatch.setattr("huggingface_hub.snapshot_download", snapshot_download)
    for _ in range(2):
        assert find_weights(fetch_encoder("some/encoder")).name == "model.safetensors"
    assert requests == ["some/encoder"]
