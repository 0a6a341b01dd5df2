import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arabic_coref.document import Document
from arabic_coref.formats import read_documents
from arabic_coref.syntax import annotate, cut_like_treebank, shipped
from arabic_coref.text.clitics import Place, cut_eagerly
from arabic_coref.text.normalise import bare
from arabic_coref.text.units import cut_document, cut_text
from tests import tiny
from tests.trees import head_texts, tagged


def marked(line):
    """One chain, with its mentions in braces."""
    text, opened, spans = "", [], []
    for letter in line:
        if letter == "{":
            opened.append(len(text))
        elif letter == "}":
            spans.append((opened.pop(), len(text)))
        else:
            text += letter
    return Document.from_spans(text, [spans])


@pytest.mark.parametrize(
    ("line", "heads", "kind"),
    [
        ("{الرئيس الفرنسي إيمانويل ماكرون}", ["إيمانويل"], "name"),
        ("{وزير الخارجية}", ["وزير"], "noun_phrase"),
        ("{أحمد وعلي}", ["أحمد", "علي"], "name"),
        ("قال {وزير الخارجية المصري سامح شكري} أمس", ["سامح"], "name"),
        ("جاء {رئيس فرنسا}", ["رئيس"], "noun_phrase"),
        ("نادت {السيدة مبوتشيندا} ابنها", ["مبوتشيندا"], "name"),
        ("أيد {هذه الخطوة الجديدة}", ["الخطوة"], "noun_phrase"),
        ("سافر إلى {بغداد}", ["بغداد"], "name"),
        ("قال ل{لوزير} كلمة", ["لوزير"], "noun_phrase"),
        ("قررت {حكومتها} ذلك", ["حكومت"], "noun_phrase"),
        ("جاءت {الأم وابنها}", ["الأم", "ابن"], "noun_phrase"),
        ("قررت حكومت{ها} ذلك", ["ها"], "attached_pronoun"),
        ("و{هي} هنا", ["هي"], "pronoun"),
        ("وصل {هؤلاء}", ["هؤلاء"], "noun_phrase"),
        ("عام {2019}", ["2019"], "noun_phrase"),
        ("قال{} ذلك", [], "dropped_subject"),
    ],
)
def test_a_mention_of_raw_arabic_gets_its_heads_and_its_kind(line, heads, kind):
    document = annotate(marked(line))
    assert (head_texts(document), document.mentions[0].kind) == ([heads], kind)


def test_a_mention_inside_a_word_is_a_cut_whatever_the_segmenter_thinks():
    assert head_texts(annotate(marked("رأيت {سام{ي}}"))) == [["سام"], ["ي"]]
    assert head_texts(annotate(marked("رأيت {سامي}"))) == [["سامي"]]


def test_a_common_noun_that_keeps_referring_back_without_the_article_is_a_name():
    assert annotate(marked("عندنا {أمل}.")).mentions[0].kind == "noun_phrase"
    story = annotate(marked("جاءت {أمل}. ضحكت {أمل}. نامت {أمل}."))
    assert {mention.kind for mention in story.mentions} == {"name"}


def test_an_unknown_word_that_returns_with_the_article_is_no_name():
    story = annotate(marked("اشترى {زمبورك}. انكسر {الزمبورك}."))
    assert story.mentions[0].kind == "noun_phrase"


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("أ", "ا").replace("إ", "ا"),
        lambda text: text.replace("ل", "لـ").replace("ن", "نَ"),
        lambda text: text.replace(" و", " \N{RIGHT-TO-LEFT MARK}و"),
    ],
)
def test_the_answer_is_the_same_however_the_words_are_typed(retype):
    def summary(document):
        heads = [[bare(head) for head in found] for found in head_texts(document)]
        return heads, [mention.kind for mention in document.mentions]

    for document, _ in zip(read_documents(tiny.WRITTEN), range(5), strict=False):
        text = document.text
        edges = sorted({0, len(text), *(edge for m in document.mentions for edge in m.span)})
        pieces = [retype(text[a:b]) for a, b in zip(edges, edges[1:], strict=False)]
        moved = dict(zip(edges, accumulate(map(len, pieces), initial=0), strict=True))
        clusters = [[(moved[m.start], moved[m.end]) for m in c] for c in document.clusters]
        retyped = Document.from_spans("".join(pieces), clusters)
        assert summary(annotate(retyped)) == summary(annotate(document))


@given(st.text("والبهنيكةم .،\nَـ1aﻷ\u200d😀", max_size=25), st.data())
def test_any_span_of_any_text_gets_heads_inside_it(text, data):
    edge = st.integers(0, len(text))
    spans = data.draw(st.sets(st.tuples(edge, edge).map(lambda s: tuple(sorted(s))), max_size=4))
    document = Document.from_spans(text, [spans])
    annotated = annotate(document)
    assert [m.span for m in annotated.mentions] == sorted(spans)
    for mention in annotated.mentions:
        assert bool(mention.heads) == (mention.start < mention.end)
        assert all(mention.start <= start < end <= mention.end for start, end in mention.heads)
    assert annotate(document, cut_document(document)) == annotated


def test_threads_get_the_answers_of_one_thread():
    documents = [d for d, _ in zip(read_documents(tiny.WRITTEN), range(8), strict=False)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(annotate, documents)) == [annotate(d) for d in documents]


def test_a_corpus_keeps_its_own_tags_unless_they_cannot_be_read():
    assert annotate(tagged("الوزير/NOUN_PROP")).mentions[0].kind == "name"
    assert annotate(tagged("الوزير/ism")).mentions[0].kind == "noun_phrase"


@pytest.mark.parametrize(
    "word",
    ["وزير", "بغداد", "لبنان", "وجه", "في", "و+قال", "حكومت+ها", "و+ب+المدينة", "ل+لوزير", "ل+ه"],
)
def test_only_real_clitics_are_cut(word):
    assert "+".join(form for form, _ in cut_like_treebank(word.replace("+", ""))) == word


def test_the_real_cuts_serve_as_units():
    units = cut_text("وبحكومتِها وزير", cut_like_treebank)
    assert [(unit.start, unit.end, unit.place) for unit in units] == [
        (0, 1, Place.CONJUNCTION),
        (1, 2, Place.PREPOSITION),
        (2, 8, Place.STEM),
        (8, 10, Place.SUFFIX),
        (11, 15, Place.WHOLE),
    ]


@given(st.text("وفبلكهنيام1a", min_size=1, max_size=7))
def test_every_real_cut_is_one_of_the_eager_cuts(word):
    real, eager = (
        set(accumulate(form for form, _ in cut(word))) for cut in (cut_like_treebank, cut_eagerly)
    )
    assert word in real and real <= eager


def test_the_shipped_models_are_small():
    assert shipped.TAGGER.stat().st_size + shipped.DETECTOR.stat().st_size < 2_500_000


def test_annotating_imports_no_training_library():
    code = (
        "import sys; from arabic_coref import Document, syntax;"
        "syntax.annotate(Document.from_spans('a b', [[(0, 3)]]));"
        "print({'allennlp', 'scipy', 'sklearn', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
