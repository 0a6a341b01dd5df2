"""Trains the tagger and its segmenter on a treebank."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from arabic_coref.document import Document
from arabic_coref.errors import InputError
from arabic_coref.syntax.corpus import TaggedDocument
from arabic_coref.syntax.lexicon import Lexicon
from arabic_coref.syntax.phrase import Word
from arabic_coref.syntax.segmenter import Segmenter
from arabic_coref.syntax.tagger import LinearTagger

_MOST_COPIES = 4


def train_tagger(treebank: Iterable[Document], texts: Iterable[str]) -> LinearTagger:
    """`treebank` keeps clitics as tokens with no space between. `texts` need no labels."""
    sentences = [words for document in treebank for words in TaggedDocument(document).sentences()]
    counts = Counter(word for words in sentences for word in written_words(words))
    if not any(offsets for _, offsets in counts):
        raise InputError("the treebank has no word that is written with a clitic attached")
    # Common words count for little more than rare ones, which are more like those never met.
    words = [word for word, count in counts.items() for _ in range(min(count, _MOST_COPIES))]
    lexicon = Lexicon.count(texts)
    return LinearTagger.train(sentences, lexicon, Segmenter.train(words, lexicon))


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
