import json
import runpy
from pathlib import Path

import pytest

from arabic_coref.cli import main
from arabic_coref.document import Document

ROOT = Path(__file__).parents[2]
KEY, RESPONSE = (ROOT / "fixtures" / "formats" / name for name in ("key.jsonl", "response.jsonl"))
CONTRACT = ["muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "mentions", "conll"]


@pytest.fixture
def score(capsys):
    def score(*arguments):
        assert main(["score", *map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return score


def test_all_91_expectations_of_the_official_scorer_are_met(shared_data, score):
    folder = shared_data / "formats" / "scorer-cases"
    met = 0
    for case in map(json.loads, (folder / "expected.jsonl").read_text().splitlines()):
        scores = score(folder / case["key"], folder / case["response"])
        for metric, expected in case["recall_precision_f1"].items():
            found = [scores[metric][name] for name in ("recall", "precision", "f1")]
            assert found == pytest.approx(expected, abs=1e-5), (case["id"], metric)
            met += 1
    assert met == 91


def test_the_top_level_holds_only_the_contracts_keys_whatever_is_asked(score):
    scores = score(KEY, RESPONSE, "--by-genre", "--intervals")
    assert list(scores) == CONTRACT
    mentions = scores["mentions"]
    # Of 13 mentions, one in the news has the wrong boundary, and one in the story is missing.
    assert (mentions["recall"], mentions["precision"]) == (11 / 13, 11 / 12)
    assert {g: s["recall"] for g, s in mentions["by_genre"].items()} == {
        "news": 6 / 7,
        "story": 5 / 6,
    }
    assert mentions["f1_interval"] == pytest.approx([6 / 7, 10 / 11])


def test_overt_leaves_out_dropped_subjects(score):
    assert score(KEY, RESPONSE, "--overt")["mentions"]["recall"] == 9 / 10


def test_head_matching_forgives_a_missing_adjective(score):
    assert score(KEY, RESPONSE, "--match", "head")["mentions"]["precision"] == 1


def test_heads_in_the_file_are_used_and_a_key_mention_is_matched_once(tmp_path, score):
    def saved(name, spans):
        mentions = [{"text": "a b c"[s:e], "kind": "name", "heads": [[4, 5]]} for s, e in spans]
        record = {"text": "a b c", "clusters": [spans], "mentions": [mentions]}
        (tmp_path / name).write_text(json.dumps(record))
        return tmp_path / name

    files = saved("k.jsonl", [[0, 5]]), saved("r.jsonl", [[2, 5], [4, 5]])
    mentions = score(*files, "--match", "head")["mentions"]
    assert (mentions["recall"], mentions["precision"]) == (1, 0.5)


@pytest.mark.parametrize("format", ["conll", "conllu", "tokens-jsonl", "iahlt-jsonl"])
def test_scores_do_not_depend_on_the_format_of_either_file(tmp_path, score, format):
    key, response = tmp_path / "key", tmp_path / "response"
    for source, output in ((KEY, key), (RESPONSE, response)):
        assert main(["convert", str(source), "--format", format, "--output", str(output)]) == 0
    assert (
        score(key, RESPONSE) == score(KEY, response) == score(key, response) == score(KEY, RESPONSE)
    )


def test_the_table_is_in_per_cent(capsys):
    assert main(["score", str(KEY), str(RESPONSE)]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["mentions", "84.62", "91.67", "88.00"] in rows


def test_the_baseline_links_repeated_definite_words_under_their_proclitics():
    resolve = runpy.run_path(str(ROOT / "benchmarks" / "string_match.py"))["resolve"]
    document = resolve(Document("الوزير الذي وصل والوزير الذي وصل وللوزير البيت"))
    assert [[m.text for m in c] for c in document.clusters] == [["الوزير", "الوزير", "لوزير"]]
