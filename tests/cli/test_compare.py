import json

from arabic_coref.cli import main


def save(path, text, clusters):
    path.write_text(json.dumps({"id": "news", "text": text, "clusters": clusters}), "utf-8")
    return str(path)


def test_the_page_shows_what_the_response_missed(tmp_path):
    key = save(tmp_path / "key.jsonl", "أحمد في بيته", [[[0, 4], [11, 12]]])
    response = save(tmp_path / "response.jsonl", "أحمد في بيته", [])
    assert main(["compare", key, response, "--output", str(tmp_path / "page.html")]) == 0
    assert (tmp_path / "page.html").read_text("utf-8").count("ac-mention ac-unmatched") == 2


def test_different_texts_give_one_line_and_no_page(tmp_path, capsys):
    key = save(tmp_path / "key.jsonl", "أحمد في بيته", [[[0, 4], [11, 12]]])
    response = save(tmp_path / "response.jsonl", "نص آخر", [])
    assert main(["compare", key, response, "--output", str(tmp_path / "page.html")]) == 1
    assert "the texts differ" in capsys.readouterr().err
    assert not (tmp_path / "page.html").exists()
