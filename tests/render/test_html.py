from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arabic_coref import Document, InputError
from arabic_coref.render import comparison_page, html_page
from tests.render.inline import parse


class Marks(HTMLParser):
    """The text of each side of a page, and the chains and classes around each character."""

    def __init__(self, pieces):
        super().__init__()
        self.sides, self.open, self.in_text = [], [], False
        self.feed("".join(pieces))

    def handle_starttag(self, tag, attributes):
        if ("class", "ac-text") in attributes:
            self.sides.append([])
            self.in_text = True
        elif self.in_text:
            self.open.append(dict(attributes))

    def handle_endtag(self, tag):
        if self.in_text and tag == "span":
            self.open.pop()
        elif self.in_text:
            assert not self.open
            self.in_text = False

    def handle_data(self, data):
        if self.in_text:
            around = sorted((int(a["data-chain"]), a["class"]) for a in self.open if "class" in a)
            self.sides[-1] += [(character, around) for character in data]


@given(st.text('اب <&>"\n\u064e', min_size=8, max_size=8), st.data())
def test_each_character_lies_in_its_own_mentions_however_they_nest_or_cross(text, data):
    span = st.lists(st.integers(0, 8), min_size=2, max_size=2).map(sorted).map(tuple)
    spans = data.draw(st.lists(span, max_size=6, unique=True))
    document = Document.from_spans(text, [spans[::2], spans[1::2]])
    (side,) = Marks(html_page([document])).sides
    assert "".join(character for character, _ in side) == text
    for offset, (_, around) in enumerate(side):
        assert [chain for chain, _ in around] == [
            number
            for number, cluster in enumerate(document.clusters, 1)
            for mention in cluster
            if mention.start <= offset < mention.end
        ]


def test_a_page_gives_each_document_before_it_reads_the_next():
    documents = iter([Document("الأول"), Document("الثاني")])
    assert any("الأول" in piece for piece in html_page(documents))
    assert next(documents).text == "الثاني"


def test_half_of_a_surrogate_pair_does_not_stop_a_page_from_being_saved():
    assert "a\ufffdb".encode() in "".join(html_page([Document("a\ud800b")])).encode()


def test_a_predicted_chain_takes_its_gold_number_and_its_faults_are_marked():
    gold = parse("{1:a}{2:b}{2:c}{1:d}{2:e}{2:f}gh")
    predicted = parse("a{1:b}{1:c}{1:d}{1:e}f{2:g}{2:h}")
    left, right = (
        [around for _, around in side] for side in Marks(comparison_page([(gold, predicted)])).sides
    )
    fine, alone, astray = "ac-mention", "ac-mention ac-unmatched", "ac-mention ac-mislinked"
    assert left[:6] == [
        [(1, alone)],
        [(2, fine)],
        [(2, fine)],
        [(1, astray)],
        [(2, fine)],
        [(2, alone)],
    ]
    assert right[:6] == [[], [(2, fine)], [(2, fine)], [(2, astray)], [(2, fine)], []]
    assert right[6:] == [[(3, alone)], [(3, alone)]]


def test_different_texts_cannot_be_compared():
    with pytest.raises(InputError, match="document 7 differ"):
        list(comparison_page([(Document("أ", id=7), Document("ب", id=7))]))
