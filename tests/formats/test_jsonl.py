import json

import pytest

from arabic_coref.document import Cluster, Document, Kind, Mention
from arabic_coref.errors import InputError
from arabic_coref.formats import read_documents
from arabic_coref.formats.jsonl import from_record, to_record

NAMED = Document(
    "سلمى وأمها",
    [
        Cluster(
            (
                Mention(0, 4, "سلمى", Kind.NAME, ((0, 4),)),
                Mention(8, 10, "ها", Kind.ATTACHED_PRONOUN, ((8, 10),), 0.75),
            )
        )
    ],
    id="a",
)


def test_a_record_starts_with_the_contracts_keys_and_describes_each_mention():
    assert list(to_record(NAMED).items()) == [
        ("id", "a"),
        ("text", "سلمى وأمها"),
        ("clusters", [[[0, 4], [8, 10]]]),
        (
            "mentions",
            [
                [
                    {"text": "سلمى", "kind": "name", "heads": [[0, 4]], "confidence": None},
                    {
                        "text": "ها",
                        "kind": "attached_pronoun",
                        "heads": [[8, 10]],
                        "confidence": 0.75,
                    },
                ]
            ],
        ),
    ]
    assert from_record(to_record(NAMED)) == NAMED


def test_clusters_that_were_corrected_win_over_their_old_descriptions():
    record = {**to_record(NAMED), "clusters": [[[0, 4], [6, 10]]]}
    (cluster,) = from_record(record).clusters
    assert [(m.text, m.confidence) for m in cluster] == [("سلمى", None), ("أمها", None)]


def test_a_users_own_keys_survive_even_where_one_is_ours():
    record = {"text": "a", "tokens": 1, "genre": ["x"], "mentions": ["@bbc"]}
    out = to_record(from_record(record))
    assert (out["tokens"], out["genre"], out["input_mentions"]) == (1, ["x"], ["@bbc"])


def test_a_missing_id_is_the_line_number(parse):
    content = '\ufeff{"text": "a"}\r\n\r\n{"text": "b"}\r\n\ufeff{"id": 0, "text": "c"}'
    assert [document.id for document in parse(content, "a.jsonl")] == [1, 3, 0]


def test_a_span_may_be_in_two_clusters_but_only_once_in_one():
    record = {"text": "a b c", "clusters": [[[2, 3], [0, 1], [0, 1]], [], [[4, 5], [0, 1]]]}
    assert [c.spans for c in from_record(record).clusters] == [[(0, 1), (2, 3)], [(0, 1), (4, 5)]]


def test_offsets_that_a_data_frame_made_floats_are_read():
    assert from_record({"text": "abc", "clusters": [[[1.0, 3.0]]]}).mentions[0].text == "bc"


def test_a_unicode_line_separator_is_escaped(written):
    (line,) = written([Document("a\u2028b\x85")], "jsonl").splitlines()
    assert json.loads(line)["text"] == "a\u2028b\x85"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "a"', "not valid JSON"),
        ('["a"]', "one JSON object"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        ('{"body": "a"}', 'no "text".*body'),
        ('{"text": ["a"]}', '"text" must be a string'),
        ('{"text": null}', '"text" must be a string'),
        ('{"text": "\\ud83d"}', "lone surrogate"),
        ('{"text": "a", "title": "\\uDE00"}', "lone surrogate"),
        ('{"text": "a", "id": 1.5}', '"id" must be'),
        ('{"text": "a", "clusters": "none"}', '"clusters" must be a list'),
        ('{"text": "a", "clusters": [[0, 1]]}', r"\[start, end\]"),
        ('{"text": "a", "clusters": [[[0, true]]]}', "whole numbers"),
        ('{"text": "a", "clusters": [[[0, 0.5]]]}', "whole numbers"),
        ('{"text": "a", "clusters": [[[0, 2]]]}', "outside"),
        ('{"text": "a", "clusters": [[[-1, 1]]]}', "outside"),
        ('{"text": "a", "clusters": [[[1, 0]]]}', "ends before it starts"),
        ('{"text": "a", "sentence_tokens": [[{"start": 1, "end": 1}]]}', "empty or overlaps"),
        ('{"sentences": ["a b"]}', "a sentence must be a list"),
        ('{"sentences": [["a"]], "clusters": [[[0, 1]]]}', "outside"),
        ('{"sentences": [["a"]], "speakers": [[]]}', "one entry for each word"),
        ('{"text": "a", "clusters": [{"spans": []}]}', 'object with "mentions"'),
    ],
)
def test_a_bad_record_is_refused_with_its_file_line_and_cause(parse, line, cause):
    with pytest.raises(InputError, match=rf"bad\.jsonl, line 2: .*{cause}"):
        parse('{"text": "fine"}\n' + line, "bad.jsonl")


def test_researchers_token_offsets_are_inclusive_and_run_over_the_document(samples, written):
    (document,) = read_documents(samples / "tokens.jsonl")
    assert (document.text, document.genre) == ("وصل الوزير .\nواستقبله الرئيس", "nw")
    assert [m.text for m in document.mentions] == ["الوزير", "ه"]
    assert document.candidates == [(4, 10), (20, 21), (22, 28)]
    assert [sentence[0].speaker for sentence in document.sentences] == [None, "A"]
    original = json.loads((samples / "tokens.jsonl").read_text("utf-8"))
    assert json.loads(written([document], "tokens-jsonl")) == {**original, "genre": "nw"}


def test_iahlts_text_keeps_its_zero_width_spaces_and_its_offsets(samples):
    (document,) = read_documents(samples / "iahlt.jsonl")
    assert (document.id, document.text) == ("shop", "باع التاجر دكان\u200bه")
    mentions = [(m.text, m.kind) for m in document.mentions]
    assert mentions == [("التاجر", "noun_phrase"), ("ه", "attached_pronoun")]
    assert document.metadata == {"metadata": {"source": "demo"}}
