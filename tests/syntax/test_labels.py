from dataclasses import replace

import pytest

from arabic_coref.errors import InputError
from arabic_coref.syntax.corpus import TaggedDocument
from tests.trees import tagged, tree

KING = "king/NOUN/0/root of/ADP/3/case Spain/PROPN/1/nmod and/CCONJ/5/cc Peru/PROPN/{}/conj"


@pytest.mark.parametrize(
    ("language", "line", "heads"),
    [
        ("en", KING.format(3), (0,)),
        ("en", KING.format(1), (0, 4)),
        ("en", "Ada/PROPN/0/root Byron/PROPN/1/flat", (1,)),
        ("en", "poet/NOUN/0/root Ada/PROPN/1/appos Byron/PROPN/2/flat", (2,)),
        ("en", "poet/NOUN/0/root Ada/PROPN/1/flat Byron/PROPN/1/flat", (2,)),
        ("en", "poet/NOUN/0/root ,/PUNCT/3/punct Ada/PROPN/1/appos", (0,)),
        ("ar", "الملك/NOUN/0/root فيصل/PROPN/1/appos حسين/PROPN/2/flat", (1,)),
        ("ar", "الملك/NOUN/0/root فيصل/X/3/nmod حسين/X/1/nmod", (1,)),
        ("ar", "ملك/NOUN/0/root المغرب/PROPN/1/nmod", (0,)),
        ("ar", "ملك/NOUN/0/root المغرب/PROPN/1/nmod حسن/X/1/nmod", (2,)),
        ("zh", "李/PROPN/2/nmod 先生/NOUN/0/root", (0,)),
        ("zh", "法国/PROPN/2/nmod 总统/NOUN/0/root", (1,)),
        ("fi", "Aleksis/PROPN/0/root Kivi/PROPN/1/flat", (0,)),
    ],
)
def test_trees_are_mapped_to_the_papers_conventions(language, line, heads):
    [found] = TaggedDocument(tree(line)).examples(language)
    assert found.heads == heads


def test_a_treebank_without_mentions_gives_its_noun_phrases():
    line = (
        "Ada/PROPN/4/nsubj is/AUX/4/cop a/DET/4/det friend/NOUN/0/root of/ADP/6/case "
        "cats/NOUN/4/nmod and/CCONJ/8/cc dogs/NOUN/6/conj ./PUNCT/4/punct"
    )
    examples = TaggedDocument(tree(line, whole=False)).examples("en")
    assert {" ".join(phrase.forms): heads for phrase, heads in examples} == {
        "ada": (0,),
        "a friend of cats and dogs": (1,),
        "cats": (0,),
        "cats and dogs": (0, 2),
        "dogs": (0,),
    }


def test_other_arcs_change_the_labels_and_nothing_that_a_detector_sees():
    [one], [other] = (TaggedDocument(tree(KING.format(n))).examples("en") for n in (3, 1))
    assert one.heads != other.heads
    assert one.phrase == other.phrase
    assert one.phrase.embedded is None


def test_a_constituency_parse_stays_because_no_label_comes_from_it():
    document = tree(KING.format(1))
    bits = ["(NP(NP*", "(PP*", "*))", "*", "*)"]
    document.sentences[0] = [
        replace(token, parse=bit) for token, bit in zip(document.sentences[0], bits, strict=True)
    ]
    [found] = TaggedDocument(document).examples("en")
    assert found.phrase.embedded == (False, True, True, False, False)


def test_labels_need_a_dependency_tree():
    with pytest.raises(InputError, match="no dependency tree"):
        list(TaggedDocument(tagged("the/DT king/NN")).examples("en"))
