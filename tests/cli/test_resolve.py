import io
import json
import os
import subprocess
import sys
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from arabic_coref import Resolver
from arabic_coref.cli import main
from arabic_coref.formats import read_documents
from arabic_coref.runtime.cache import CACHE_VARIABLE

SENTENCE = "وصل الوزير إلى المدينة صباحا، وقال إنه سيزور مدارسها."
MAIN = "import sys; from arabic_coref.cli import main; status = main()"


@pytest.fixture
def resolve(resolver, monkeypatch, capsys, tmp_path):
    """Runs the command in a folder that has a.txt, with the model that is loaded already."""
    monkeypatch.setattr(Resolver, "load", lambda *_, **__: resolver)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(SENTENCE, encoding="utf-8")

    def resolve(*arguments):
        status = main(["resolve", *arguments])
        return (status, *capsys.readouterr())

    return resolve


def test_a_text_file_gives_one_json_line(resolve):
    status, out, err = resolve("a.txt")
    record = json.loads(out)
    assert (status, err, record["id"], record["text"]) == (0, "", "a.txt", SENTENCE)
    assert record["clusters"][1] == [[15, 22], [50, 52]]


@pytest.mark.parametrize(
    ("encoding", "options"),
    [("utf-8-sig", []), ("utf-16", ["--encoding", "utf-16"]), ("cp1256", ["--encoding", "cp1256"])],
)
def test_a_file_in_another_encoding_gives_the_same_result(resolve, tmp_path, encoding, options):
    expected = resolve("a.txt")
    (tmp_path / "a.txt").write_text(SENTENCE, encoding=encoding)
    assert resolve("a.txt", *options) == expected


def test_standard_input_and_folders_are_read(resolve, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("نعم".encode())))
    _, out, _ = resolve("-", ".")
    assert [json.loads(line)["text"] for line in out.splitlines()] == ["نعم", SENTENCE]


def test_a_terminal_gets_chains(resolve, monkeypatch):
    expected = resolve("a.txt", "--format", "chains")
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert resolve("a.txt") == expected
    assert "1. الوزير" in expected[1]


def test_resolved_text_and_html(resolve, tmp_path):
    assert "مدارس المدينة" in resolve("a.txt", "--format", "text")[1]
    assert resolve("a.txt", "--output", "a.html") == (0, "", "")
    assert (tmp_path / "a.html").read_text(encoding="utf-8").lower().startswith("<!doctype html>")


@pytest.mark.parametrize("name", ["a.conll", "a.conllu"])
def test_token_formats_hold_every_mention(resolve, resolver, name):
    resolve("a.txt", "--output", name)
    written, expected = next(read_documents(name)), resolver.resolve(SENTENCE)
    assert repr(written.clusters) == repr(expected.clusters)


def test_a_missing_file_is_one_line_and_earlier_results_stay(resolve):
    status, out, err = resolve("a.txt", "b.txt")
    assert (status, err) == (1, "arabic-coref: b.txt: No such file or directory\n")
    assert json.loads(out)["text"] == SENTENCE


def test_a_broken_line_is_named_and_spoils_no_output_file(resolve, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"id": 7, "text": "x"}\n{"text": \n')
    status, out, err = resolve("in.jsonl")
    assert (status, json.loads(out)["id"], err.count("\n")) == (1, 7, 1)
    assert "in.jsonl, line 2: not valid JSON" in err
    assert resolve("in.jsonl", "--output", "a.txt")[0] == 1
    assert (tmp_path / "a.txt").read_text(encoding="utf-8") == SENTENCE


def test_an_encoder_that_cannot_be_downloaded_is_one_line(tmp_path):
    class Refusing(SimpleHTTPRequestHandler):
        def send_head(self):
            self.send_error(403)

    with HTTPServer(("127.0.0.1", 0), Refusing) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        environment = {
            **os.environ,
            CACHE_VARIABLE: str(tmp_path),
            "HF_HUB_CACHE": str(tmp_path),
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        }
        command = [sys.executable, "-c", f"{MAIN}; sys.exit(status)", "resolve", "-"]
        result = subprocess.run(command, input="x", env=environment, capture_output=True, text=True)
        hub.shutdown()
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert "cannot download the encoder FacebookAI/xlm-roberta-base" in line


def test_resolving_imports_neither_allennlp_nor_torch(resolver):
    heavy = "{'allennlp', 'torch', 'transformers', 'sklearn'} & set(sys.modules)"
    command = [sys.executable, "-c", f"{MAIN}; assert not {heavy}", "resolve", "-"]
    result = subprocess.run(command, input=SENTENCE.encode(), capture_output=True, check=True)
    assert json.loads(result.stdout)["mentions"][0][0]["heads"] == [[4, 10]]


def test_importing_the_package_loads_nothing_else():
    code = "import sys, arabic_coref; assert not {'numpy', 'regex'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
