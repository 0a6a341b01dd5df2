import pickle
import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arabic_coref import Document, InputError
from tests.render.inline import parse


def read_cases():
    table = Path(__file__).with_name("rewritings.txt").read_text("utf-8")
    for topic, block in re.findall(r"^\[(.+)\]\n((?:.+\n)+)", table, re.MULTILINE):
        lines = block.splitlines()
        for number, (marked, expected) in enumerate(zip(lines[::2], lines[1::2], strict=True), 1):
            yield pytest.param(
                marked.replace(" | ", "\n"), expected.strip(), id=f"{topic} {number}"
            )


def composed(text):
    return unicodedata.normalize("NFC", text)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(("marked", "expected"), list(read_cases()))
def test_a_pronoun_is_rewritten_grammatically_or_not_at_all(marked, expected, form):
    document = parse(unicodedata.normalize(form, marked))
    if expected == "=":
        expected = document.text.splitlines()[-1]
    assert composed(document.resolved_text().splitlines()[-1]) == composed(expected)


def test_brackets_add_a_name_after_each_word_that_holds_a_pronoun():
    document = parse("زار {1N:أحمد} {2:المدينة} وأحب{1:}{2:ها}، وقال{1:}: هذه مدينت{1:ي}.")
    assert document.resolved_text("brackets") == (
        "زار أحمد المدينة وأحبها [أحمد] [المدينة]، وقال [أحمد]: هذه مدينتي [أحمد]."
    )


def test_brackets_add_nothing_for_a_chain_of_pronouns():
    assert parse("{1:هو} في بيت{1:ه}").resolved_text("brackets") == "هو في بيته"


def source_of(resolved, words):
    start = resolved.rindex(words)
    return resolved.source_span(start, start + len(words))


def test_new_offsets_map_to_what_they_came_from():
    resolved = parse("{1N:فرنسا}. سقطت حكومت{1:ها} أمس. وقالت{1:} ذلك").resolved_text()
    assert resolved == "فرنسا. سقطت حكومة فرنسا أمس. وقالت فرنسا ذلك"
    assert source_of(resolved, "حكومة") == (12, 17)
    assert source_of(resolved, "حكومة فرنسا") == (12, 19)
    assert source_of(resolved, "أمس") == (20, 23)
    assert source_of(resolved, "فرنسا") == (30, 30)
    assert source_of(resolved, "ذلك") == (31, 34)
    assert resolved.source_span(len(resolved), len(resolved)) == (34, 34)


def test_an_object_that_moved_behind_the_subject_maps_to_its_pronoun():
    resolved = parse("{1:الوزير}. استقبل{1:ه} {2:الرئيس}").resolved_text()
    assert source_of(resolved, "الوزير") == (14, 15)
    assert source_of(resolved, "الرئيس") == (16, 22)


def test_the_map_survives_being_sent_to_another_process():
    resolved = pickle.loads(pickle.dumps(parse("{1:الملك}. بيت{1:ه}").resolved_text()))
    assert source_of(resolved, "الملك") == (10, 11)


def test_a_span_outside_the_text_is_refused():
    with pytest.raises(InputError, match="length 3"):
        Document("بيت").resolved_text().source_span(1, 4)


def test_an_unknown_style_is_refused_with_the_known_ones():
    with pytest.raises(InputError, match='"replace" or "brackets"'):
        Document("بيت").resolved_text("inline")


PIECES = [
    *"ولبهتاىؤئآ .،:\n«\u064e\u0651\u0640\u200d\ufdfa\ufefb1x😀",
    "ها",
    "هم",
    "هو",
    "ال",
    "وا",
]
PIECES += [" قال", " إن", " الذي ", " الرجل ", " حكومت", " علي", " لم "]


@st.composite
def documents(draw):
    pieces = draw(st.lists(st.sampled_from(PIECES), max_size=25))
    edges = [len("".join(pieces[:count])) for count in range(len(pieces) + 1)]
    bounds = st.tuples(st.integers(0, len(pieces)), st.integers(0, 2))
    spans = {
        (edges[i], edges[min(i + n, len(pieces))]) for i, n in draw(st.lists(bounds, min_size=8))
    }
    ordered = sorted(spans)
    return Document.from_spans("".join(pieces), [ordered[::2], ordered[1::2]])


@given(documents(), st.sampled_from(["replace", "brackets"]))
def test_any_clusters_give_a_text_whose_map_stays_in_the_source(document, style):
    resolved = document.resolved_text(style)
    spans = [resolved.source_span(i, i + 1) for i in range(len(resolved))]
    assert all(0 <= start <= end <= len(document.text) for start, end in spans)
    if style == "brackets":
        assert re.sub(r" \[.*?\]", "", resolved) == document.text


def test_clusters_that_come_as_bare_offsets_are_tagged_to_find_their_names():
    text = "زار الرئيس فرنسا والتقى رئيس حكومتها"
    resolved = Document.from_spans(text, [[(11, 16), (34, 36)]]).resolved_text()
    assert resolved == "زار الرئيس فرنسا والتقى رئيس حكومة فرنسا"


@pytest.mark.parametrize(
    "marked",
    ["{1:«} بيت{1:ه}", "{1:الرجل}. وقال {1:}"],
)
def test_a_mention_that_is_no_word_or_follows_none_changes_nothing(marked):
    document = parse(marked)
    assert document.resolved_text() == document.text
