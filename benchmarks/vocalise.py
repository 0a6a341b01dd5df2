"""A vocalised copy of labelled text, as no labelled corpus that is free comes vocalised.

Each token gets the diacritics that its letters most often have in a vocalised treebank. A token
that the treebank lacks stays plain. The lookup ignores context, so many case endings are wrong.
"""

from collections import Counter, defaultdict
from itertools import accumulate
from pathlib import Path

import regex

from arabic_coref.document import Document
from arabic_coref.formats import read_documents
from arabic_coref.syntax import cut_like_treebank
from arabic_coref.text.normalise import preprocess
from arabic_coref.text.units import cut_text

_LETTER = regex.compile(r"\P{M}(\p{M}*)")

# The marks after each letter of a token.
Lexicon = dict[str, tuple[str, ...]]


def read_lexicon(treebank: Path) -> Lexicon:
    seen: dict[str, Counter] = defaultdict(Counter)
    for document in read_documents(treebank):
        for sentence in document.sentences or []:
            for token in sentence:
                form = document.text[token.start : token.end]
                letters, marks = preprocess(form), tuple(_LETTER.findall(form))
                if any(marks) and len(marks) == len(letters):
                    seen[letters][marks] += 1
    return {letters: counts.most_common(1)[0][0] for letters, counts in seen.items()}


def vocalise(document: Document, lexicon: Lexicon) -> Document:
    """The same letters and the same clusters, with marks added."""
    letters = list(document.text)
    for unit in cut_text(document.text, cut_like_treebank):
        marks = lexicon.get(preprocess(document.text[unit.start : unit.end]), ())
        if len(marks) == unit.end - unit.start:  # else it has marks already
            for position, mark in enumerate(marks, unit.start):
                letters[position] += mark
    moved = [0, *accumulate(map(len, letters))]
    clusters = ([(moved[start], moved[end]) for start, end in c.spans] for c in document.clusters)
    return Document.from_spans("".join(letters), clusters, id=document.id, genre=document.genre)


def vocalised_share(documents: list[Document]) -> float:
    """The share of Arabic tokens that have a mark."""
    tokens = [
        document.text[unit.start : unit.end]
        for document in documents
        for unit in cut_text(document.text, cut_like_treebank)
        if regex.match(r"(?=\p{L})\p{Arabic}", unit.form)
    ]
    return sum(bool(regex.search(r"\p{M}", token)) for token in tokens) / len(tokens)
