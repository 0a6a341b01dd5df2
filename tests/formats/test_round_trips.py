import pytest
from hypothesis import given
from hypothesis import strategies as st

from arabic_coref.document import Document
from arabic_coref.formats import read_documents

WORDS = ["قال", "الوَزِيرُ", "كتابها", "و", "ه", "ﷺ", "ﻻ", "BBC", "3.5", "😀", "*pro*", "-LRB-"]
MARKS = list(".،-#_|=(){`\\*")
GAPS = ["", " ", " ", "\n", "\r\n", "  ", "\t", "\u00a0", "\u200f", "\u200b", "\u2028", "\x00"]
WITH_CLUSTERS = ["jsonl", "iahlt-jsonl", "conllu", "conll", "tokens-jsonl"]


@st.composite
def documents(draw):
    """Texts whose mentions start and end at any visible character, also inside a word."""
    pieces = st.tuples(st.sampled_from(GAPS), st.sampled_from(WORDS + MARKS))
    text = "".join(gap + word for gap, word in draw(st.lists(pieces, max_size=12)))
    visible = [index for index, character in enumerate(text) if is_visible(character)]
    clusters = []
    for _ in range(draw(st.integers(0, 3)) if visible else 0):
        edges = sorted(draw(st.lists(st.sampled_from(visible), min_size=2, max_size=6)))
        # Mentions of one cluster may nest, but not cross.
        spans = {(start, last + 1) for start, last in zip(edges[::2], edges[1::2], strict=False)}
        spans |= {(edges[0], edges[-1] + 1)} if draw(st.booleans()) else set()
        spans |= {(at + 1, at + 1) for at in draw(st.lists(st.sampled_from(visible), max_size=2))}
        clusters.append(spans)
    name = draw(st.sampled_from(["a", "b_1", "nw/x_2", "my file.txt", "#1", "خبر (1)"]))
    return Document.from_spans(text + draw(st.sampled_from(GAPS)), clusters, id=name)


def is_visible(character):
    return character.isprintable() and character != " "


def without_spacing(document):
    def squeezed(end):
        return "".join(filter(is_visible, document.text[:end]))

    clusters = [
        [tuple(len(squeezed(e)) for e in span) for span in c.spans] for c in document.clusters
    ]
    return document.id, squeezed(None), clusters


def exactly(document):
    return document.id, document.text, document.clusters


@pytest.mark.parametrize("format", WITH_CLUSTERS)
@given(corpus=st.lists(documents(), min_size=1, max_size=3))
def test_every_format_round_trips_and_is_recognised(parse, written, format, corpus):
    kept = without_spacing if format in ("conll", "tokens-jsonl") else exactly
    content = written(corpus, format)
    back = parse(content, "unnamed")
    assert list(map(kept, back)) == list(map(kept, corpus))
    assert parse(written(back, "jsonl"), "a.jsonl") == back


@pytest.mark.parametrize("format", ["text", "jsonl", "iahlt-jsonl", "conllu"])
@given(text=st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\ufeff")))
def test_any_text_is_kept_exactly(parse, written, format, text):
    (back,) = parse(written([Document(f"{text}.{text}")], format), "a", format)
    assert back.text == f"{text}.{text}"


@pytest.mark.parametrize("name", ["key.jsonl", "letter.conllu", "demo_0001.v4_gold_conll"])
def test_a_byte_order_mark_and_crlf_change_nothing(parse, samples, name):
    content = (samples / name).read_text("utf-8")
    saved = "\ufeff\r\n" + content.replace("\n", "\r\n")
    assert parse(saved, name) == list(read_documents(samples / name))
