"""Trains the tagger and its segmenter on a treebank."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from arabic_coref.errors import InputError
from arabic_coref.formats import read_documents
from arabic_coref.syntax.corpus import TaggedDocument
from arabic_coref.syntax.examples import naming
from arabic_coref.syntax.lexicon import Lexicon
from arabic_coref.syntax.phrase import Word
from arabic_coref.syntax.segmenter import Segmenter
from arabic_coref.syntax.tagger import LinearTagger


def train_tagger(treebank: str, texts: Iterable[str], encoding: str = "utf-8") -> LinearTagger:
    """`treebank` keeps clitics as tokens with no space between. `texts` need no labels."""
    sentences: list[list[Word]] = []
    for document in read_documents(treebank, encoding=encoding):
        with naming(treebank, document):
            sentences += TaggedDocument(document).sentences()
    # A common word counts no more than a rare one, which is more like those never met.
    words = list(dict.fromkeys(word for tokens in sentences for word in written_words(tokens)))
    if not any(offsets for _, offsets in words):
        raise InputError(f"{treebank}: has no word that is written with a clitic attached")
    return LinearTagger.train(sentences, Segmenter.train(words, Lexicon.count(texts)))


def written_words(tokens: Sequence[Word]) -> Iterator[tuple[str, frozenset[int]]]:
    """Each word as it is written, with the offsets in it at which its tokens meet."""
    words: list[list[Word]] = []
    for token in tokens:
        if not token.form.isalnum():
            continue
        if words and words[-1][-1].span[1] == token.span[0]:
            words[-1].append(token)
        else:
            words.append([token])
    for word in words:
        forms = [token.form for token in word]
        yield "".join(forms), frozenset(accumulate(map(len, forms[:-1])))
