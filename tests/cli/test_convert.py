import json
from pathlib import Path

from arabic_coref.cli import main

SAMPLES = Path(__file__).parents[2] / "fixtures" / "formats"


def test_the_output_name_chooses_the_format_and_converting_back_keeps_the_clusters(
    tmp_path, capsys
):
    output = tmp_path / "out.conllu"
    assert main(["convert", str(SAMPLES / "key.jsonl"), "--output", str(output)]) == 0
    assert output.read_text("utf-8").startswith("# newdoc id = visit\n")
    assert main(["convert", str(output)]) == 0
    originals = (SAMPLES / "key.jsonl").read_text("utf-8").splitlines()
    for line, original in zip(capsys.readouterr().out.splitlines(), originals, strict=True):
        assert json.loads(original).items() <= json.loads(line).items()


def test_a_file_can_be_converted_onto_itself_from_another_encoding(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes("نص\r\n".encode("cp1256"))
    assert main(["convert", str(path), "--encoding", "windows-1256", "--output", str(path)]) == 0
    assert path.read_bytes() == "نص\r\n".encode()


def test_a_broken_line_keeps_earlier_output_on_stdout_but_leaves_no_file(tmp_path, capsys):
    path = tmp_path / "a.jsonl"
    path.write_text('{"text": "one"}\n{broken\n')
    assert main(["convert", str(path), "--format", "text"]) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("one", 1)
    assert "a.jsonl, line 2: not valid JSON" in err
    assert main(["convert", str(path), "--output", str(tmp_path / "out.jsonl")]) == 1
    assert list(tmp_path.iterdir()) == [path]
