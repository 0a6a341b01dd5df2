"""Phrases from a document that comes tokenised and tagged."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from itertools import pairwise

from arabic_coref.document import Document, Span
from arabic_coref.errors import InputError
from arabic_coref.syntax.labels import Tree
from arabic_coref.syntax.parses import embedded_by_parse
from arabic_coref.syntax.phrase import Example, Phrase, Word
from arabic_coref.syntax.tags import read_tags
from arabic_coref.text.normalise import bare


class TaggedDocument:
    """A document's own tokens, with their tags read by `tag_set`, or by whichever set fits."""

    def __init__(self, document: Document, tag_set: str | None = None) -> None:
        if document.sentences is None:
            raise InputError("the text has no tokens or tags")
        self._document = document
        self._sentences = [sentence for sentence in document.sentences if sentence]
        tokens = [token for sentence in self._sentences for token in sentence]
        forms = [bare(document.text[token.start : token.end]).lower() for token in tokens]
        tags = read_tags(tokens, forms, tag_set)
        self._words = [
            Word(form, tag, (token.start, token.end))
            for form, tag, token in zip(forms, tags, tokens, strict=True)
        ]
        self._starts = [token.start for token in tokens]
        self._ends = [token.end for token in tokens]
        self._firsts = [0]
        for sentence in self._sentences:
            self._firsts.append(self._firsts[-1] + len(sentence))

    def sentences(self) -> list[list[Word]]:
        return [self._words[start:stop] for start, stop in pairwise(self._firsts)]

    def phrase(self, span: Span, referring: Mapping[str, int] | None = None) -> Phrase | None:
        """The words of a span, with the parse where there is one. None if it has no word.

        `referring` is for `UntaggedDocument`: given tags need no evidence from the chain.
        """
        start, end = span
        found = self._find(span)
        if not found:
            return None
        words = tuple(
            word._replace(span=(max(word.span[0], start), min(word.span[1], end)))
            for word in self._words[found.start : found.stop]
        )
        number, within = self._locate(found)
        sentence = self._sentences[number]
        crosses = within.stop > len(sentence)
        return Phrase(words, None if crosses else embedded_by_parse(sentence, within))

    def examples(self, language: str) -> Iterator[Example]:
        """The mentions, or in a plain treebank the noun phrases, with heads from the trees.

        The labels come from the dependency arcs, so the phrases are made without them.
        """
        mentions: dict[int, list[range]] = {}
        for span in sorted({mention.span for mention in self._document.mentions}):
            if found := self._find(span):
                number, within = self._locate(found)
                if within.stop <= len(self._sentences[number]):
                    mentions.setdefault(number, []).append(within)
        for number, words in enumerate(self.sentences()):
            sentence = self._sentences[number]
            if any(token.governor is None for token in sentence):
                raise InputError("a sentence has no dependency tree to take heads from")
            tree = Tree(sentence, words, language)
            for within in mentions.get(number, []) if mentions else tree.noun_phrases():
                has_brackets = all(token.parse for token in sentence)
                inside = embedded_by_parse(sentence, within) if has_brackets else None
                phrase = Phrase(tuple(words[within.start : within.stop]), inside)
                yield Example(phrase, tree.heads(within))

    def _find(self, span: Span) -> range:
        start, end = span
        if start == end:
            return range(0)
        return range(bisect_right(self._ends, start), bisect_left(self._starts, end))

    def _locate(self, found: range) -> tuple[int, range]:
        """The sentence in which these words start, and their indices in it."""
        number = bisect_right(self._firsts, found.start) - 1
        first = self._firsts[number]
        return number, range(found.start - first, found.stop - first)
