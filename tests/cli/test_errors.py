import json
from pathlib import Path

from arabic_coref.cli import main

SAMPLES = Path(__file__).parents[2] / "fixtures" / "formats"
COMMAND = ["errors", str(SAMPLES / "key.jsonl"), str(SAMPLES / "response.jsonl")]


def test_each_error_is_counted_under_its_kind_of_mention(capsys):
    assert main([*COMMAND, "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    counts = {
        (category, "nominal" if kind in ("name", "noun_phrase") else kind): summary["count"]
        for category, kinds in report["errors"].items()
        for kind, summary in kinds.items()
        if summary["count"]
    }
    assert counts == {
        ("missed", "dropped_subject"): 1,
        ("wrong_boundary", "nominal"): 1,
        ("split", "attached_pronoun"): 1,
        ("merged", "attached_pronoun"): 1,
    }
    kinds = report["kinds"]
    assert kinds["dropped_subject"]["recall"]["value"] == 2 / 3
    # Of five attached pronouns, one joins the wrong cluster and one follows a wrong boundary.
    assert kinds["attached_pronoun"]["linked"]["value"] == 3 / 5
    assert (kinds["pronoun"]["recall"], report["confidence"]) == (None, [])


def test_names_are_told_by_the_keys_tags(capsys):
    letter = str(SAMPLES / "letter.conllu")
    assert main(["errors", letter, letter, "--json"]) == 0
    kinds = json.loads(capsys.readouterr().out)["kinds"]
    assert (kinds["name"]["key"], kinds["noun_phrase"]["key"]) == (1, 1)


def test_examples_show_the_mention_in_its_context(capsys):
    assert main(COMMAND) == 0
    out = capsys.readouterr().out
    assert "missed: dropped subject (1)" in out
    assert "زار وزير الصحة [المستشفى الجديد]، وتفقد" in out
    assert "زار وزير الصحة [المستشفى] الجديد، وتفقد" in out
    assert "سقت[]ها" in out
