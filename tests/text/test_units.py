import pytest
from hypothesis import given
from hypothesis import strategies as st

from arabic_coref.document import Document, Token
from arabic_coref.text.clitics import cut_eagerly, stem_key
from arabic_coref.text.units import UnitFinder, cut_document, cut_text


@pytest.mark.parametrize(
    "parts",
    [
        "و|ب|حكومت|ها",
        "ل|ه",
        "ل|لوزير",
        "اخبر|ن|ي",
        "المصري",
        "و|الد|ي",
        "الي|هم",
        "في",
        "و|2014",
        "Macron",
        "و",
    ],
)
def test_a_word_is_cut_wherever_a_clitic_could_be(parts):
    assert [form for form, _ in cut_eagerly(parts.replace("|", ""))] == parts.split("|")


@pytest.mark.parametrize(
    "forms", [("الحكومة", "حكومت", "لحكومة"), ("بغداد", "غداد"), ("ارنبا", "الارنب")]
)
def test_the_forms_of_a_word_share_a_stem_key(forms):
    assert len({stem_key(form) for form in forms}) == 1
    assert stem_key(forms[0]) != stem_key("مدرسة")


def test_units_are_the_users_own_characters():
    text = "وَحُكُومَتُـهَا، هنا"
    assert [text[u.start : u.end] for u in cut_text(text)] == [
        *("وَ", "حُكُومَتُـ", "هَا", "،", "ه", "نا")
    ]


def test_a_detached_waw_is_cut_as_an_attached_one():
    def seen(text):
        return [(unit.form, unit.place, unit.gap) for unit in cut_text(text)]

    assert seen("جاء و قال") == seen("جاء وقال")


def test_sentences_end_at_stops_and_line_ends_but_not_in_initials_or_numbers():
    units = cut_text('جاء د. عمر 2.5 "مرة." ثم\r\n\r\nنام')
    assert [unit.form for unit in units if unit.sentence == 1] == ["ثم"]
    assert units[-1].sentence == 2


def test_quotations_are_numbered_and_end_with_their_line():
    units = cut_text('قال "نعم" ثم «اجل\nرد: حسن\nنام 10:30')
    quoted = {unit.form: unit.speaker for unit in units if unit.speaker and unit.is_stem}
    assert quoted == {"نعم": 1, "اجل": 2, "حسن": 3}


def test_a_tokenised_document_keeps_its_tokens():
    tokens = [Token(0, 5, speaker="a"), Token(6, 9, speaker="b")]
    units = cut_document(Document("كتابه هنا", sentences=[tokens]))
    assert [(unit.form, unit.speaker) for unit in units] == [("كتابه", 1), ("هنا", 2)]


def test_a_span_is_found_on_either_side_of_a_diacritic_but_not_inside_a_unit():
    text = "زارَهُ"
    finder = UnitFinder(text, cut_text(text))
    assert finder.find(4, 6) == finder.find(3, 5) == (1, 1)
    assert finder.find(4, 4) == (0, 0)
    assert finder.find(1, 4) is None


@given(st.text() | st.text("ولبهاينكة أَ\u200f.\n"))
def test_units_are_in_order_and_never_empty(text):
    units = cut_text(text)
    assert all(0 <= unit.start < unit.end <= len(text) and unit.form for unit in units)
    assert [unit.start for unit in units] == sorted(unit.start for unit in units)
