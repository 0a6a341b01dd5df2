import pytest

from arabic_coref.document import Token
from arabic_coref.errors import InputError
from arabic_coref.syntax.tags import read_tags


def read(tags, tag_set=None):
    tokens = [Token(0, 1, tag=tag) for tag in tags.split()]
    return " ".join(read_tags(tokens, ["x"] * len(tokens), tag_set))


@pytest.mark.parametrize(
    ("tag_set", "tags", "expected"),
    [
        ("universal", "DET NOUN CONJ X", "DET NOUN CCONJ PROPN"),
        ("penn", "NNP POS NNS IN PRP$ WDT VBZ", "PROPN POSS NOUN ADP PRON SCONJ VERB"),
        ("penn", "DTNN DT+JJ DTNNP PUNC", "NOUN ADJ PROPN PUNCT"),
        ("chinese_treebank", "NR DEG CD M NN PN PU", "PROPN POSS NUM DET NOUN PRON PUNCT"),
        (
            "arabic_treebank",
            "DET+NOUN+NSUFF_FEM_SG+CASE_DEF_GEN NOUN_PROP POSS_PRON_3MS DEM_PRON_MS REL_PRON",
            "NOUN PROPN PRON DET SCONJ",
        ),
        (
            "arabic_treebank",
            "PV+PVSUFF_SUBJ:3MS IV3MS+IV_PASS+IVSUFF_MOOD:I PVSUFF_DO:3FS DET+ADJ PREP NOUN_NUM",
            "VERB VERB PRON ADJ ADP NUM",
        ),
    ],
)
def test_each_tag_set_is_read_whether_named_or_not(tag_set, tags, expected):
    assert read(tags, tag_set) == read(tags) == expected


def test_an_arabic_subordinator_tagged_as_a_conjunction_does_not_coordinate():
    tokens = [Token(0, 1, upos="CONJ")] * 2
    assert read_tags(tokens, ["و", "ان"], None) == ["CCONJ", "SCONJ"]


@pytest.mark.parametrize(
    ("tags", "tag_set", "message"),
    [
        ("NN", "stts", "unknown tag set 'stts': choose from universal, penn"),
        ("NN APPR", None, "the tag 'APPR' does not fit a known tag set"),
        ("NR", "penn", "the tag 'NR' does not fit the penn tag set"),
    ],
)
def test_an_unknown_tag_set_or_tag_is_named(tags, tag_set, message):
    with pytest.raises(InputError, match=message):
        read(tags, tag_set)
