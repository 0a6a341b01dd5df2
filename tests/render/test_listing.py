import re
import unicodedata

from arabic_coref import Document
from arabic_coref.render import terminal
from tests.render.inline import parse

STORY = "زار {1:الرئيس} {1N:عون} {2:المدينة} وقال{1:} إن{1:ه} يحب{2:ها} وقال{1:}"


def test_each_chain_is_listed_under_its_name_with_hosts_for_what_is_not_a_word():
    assert terminal(parse(STORY, id="news")).splitlines() == [
        "news",
        "1. عون (5)",
        "    الرئيس",
        "    عون",
        "    ∅ (وقال) ×2",
        "    ه (إنه)",
        "2. المدينة (2)",
        "    المدينة",
        "    ها (يحبها)",
    ]


def test_colour_adds_escapes_and_nothing_else():
    coloured = terminal(parse(STORY), colour=True)
    assert "\x1b[" in coloured
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == terminal(parse(STORY))


def test_a_document_without_chains_says_so():
    assert terminal(Document("")) == "no chains\n"


def test_control_characters_in_the_text_and_the_id_never_reach_the_terminal():
    controls = "\x1b[31m\x9b\x07\x08\r\n\u202e\ud800"
    shown = terminal(parse(f"{{1:أحمد{controls}علي}} {{1:هو}}", id=f"a{controls}b"))
    assert len(shown.splitlines()) == 4
    assert {c for c in shown if unicodedata.category(c).startswith("C")} == {"\n"}
