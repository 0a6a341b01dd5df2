import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arabic_coref.text.final_letters import restore_final_letters
from arabic_coref.text.normalise import as_written, bare, normalise, preprocess


def test_preprocessing_gives_the_papers_example():
    given = "إلى ذلك كتبت مئات المقالات النقدية الأدبية"
    assert preprocess(given) == "الى ذلك كتبت مئات المقالات النقدية الادبية"
    assert preprocess("أَكَلَ") == "اكل"


@pytest.mark.parametrize(
    "typed",
    [
        "لأمه",
        "لامه",
        "لِأُمِّهِ",
        "لأمـــه",
        "ﻷﻣﻪ",
        unicodedata.normalize("NFD", "لأمه"),
        "\u200fلأم\u200dه\u200e",
        "\ufeffلأمه",
    ],
)
def test_every_way_of_typing_a_word_has_one_bare_form(typed):
    assert bare(typed) == "لامه"


def test_digits_persian_letters_and_line_ends_are_folded():
    assert bare("٢٠۱4\u00a0کتابی\u2028") == "2014 كتابي\n"


def test_text_as_written_keeps_its_marks_in_either_unicode_form():
    assert as_written(unicodedata.normalize("NFD", "سُؤَال")) == "سُؤَال"


def test_a_letter_owns_its_diacritics_but_not_a_direction_mark():
    normalised = normalise("بِهِ\u200f.")
    assert normalised.text == "به."
    assert list(zip(normalised.starts, normalised.ends, strict=True)) == [(0, 2), (2, 4), (5, 6)]


@given(st.text())
def test_each_bare_character_comes_from_the_source_that_it_names(text):
    normalised = normalise(text)
    assert normalised.text == bare(text)
    for letter, start, end in zip(normalised.text, normalised.starts, normalised.ends, strict=True):
        assert letter in bare(text[start:end])


@pytest.mark.parametrize(
    ("typed", "restored"),
    [
        ("زار المدينه مع زوجته لمده يوم", "زار المدينة مع زوجته لمدة يوم"),
        ("وجد طريقه الى البيت بطريقه غريبه وسريعه", "وجد طريقه الى البيت بطريقة غريبة وسريعة"),
        ("مشى المصرى على الطريق الذى فى القرى", "مشى المصري على الطريق الذي في القرى"),
    ],
)
def test_a_habit_of_final_letters_is_undone(typed, restored):
    assert restore_final_letters(typed) == restored


@pytest.mark.parametrize(
    "text", ["فتح كتابه بعد مده", "شرب المياه من مده", "يعطى الطفل حبة", "حمد الله"]
)
def test_text_that_shows_no_habit_keeps_its_final_letters(text):
    assert restore_final_letters(text) == text
