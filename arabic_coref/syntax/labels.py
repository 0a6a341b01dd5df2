"""Mentions and their true heads, from dependency trees. docs/heads.md gives the mapping."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from arabic_coref.document import Token
from arabic_coref.syntax.parses import relation
from arabic_coref.syntax.phrase import NOMINALS, NOUNS, Heads, Word, nesting
from arabic_coref.syntax.titles import is_chinese_title
from arabic_coref.text.letters import ARTICLE

_NAME_PARTS = frozenset({"flat", "foreign", "name"})
# A noun in one of these relations is a piece of another phrase, or of a function word.
_NOT_PHRASES = _NAME_PARTS | {"case", "cc", "clf", "compound", "det", "fixed", "mark", "mwe"}
# The dependents that belong to a noun's phrase, and not to a clause whose predicate it is.
_MODIFIERS = _NAME_PARTS | {
    *("acl", "amod", "appos", "clf", "compound", "det", "nmod", "nummod"),
    *("dobj", "iobj", "obj", "obl"),  # of a verbal noun
}
_CLAUSE_MARKERS = frozenset({"cop", "csubj", "nsubj"})


class Tree:
    """A sentence's dependency tree. `language` chooses the conventions for names and titles."""

    def __init__(self, tokens: Sequence[Token], words: Sequence[Word], language: str) -> None:
        self._words = words
        self._language = language
        self._governors = [token.governor for token in tokens]
        self._relations = [relation(token) for token in tokens]
        self._children: list[list[int]] = [[] for _ in tokens]
        for index, governor in enumerate(self._governors):
            if governor is not None and 0 <= governor < len(tokens):
                self._children[governor].append(index)
        for index, word in enumerate(words):
            # One Chinese treebank calls a postposition a noun, and hangs it on as a clause.
            alone = word.tag == "NOUN" and not self._children[index]
            if language == "zh" and alone and self._relations[index] == "acl":
                self._relations[index] = "case"

    def noun_phrases(self) -> Iterator[range]:
        """Each noun's and pronoun's whole phrase, and each coordination of them."""
        for index, word in enumerate(self._words):
            if word.tag not in NOMINALS or self._relations[index] in _NOT_PHRASES:
                continue
            if self._is_early_name_part(index):
                continue
            own = self._dependents(index, _MODIFIERS)
            if self._dependents(index, _CLAUSE_MARKERS):
                own = [child for child in own if self._relations[child] != "obl"]
            yield from self._extent(index, own)
            conjuncts = self._dependents(index, frozenset({"conj"}))
            if conjuncts and all(self._words[child].tag in NOMINALS for child in conjuncts):
                yield from self._extent(index, own + conjuncts)

    def heads(self, words: range) -> Heads:
        """The heads of a mention, counted from its first word."""
        tops = [index for index in words if self._governors[index] not in words] or [words.start]
        top = max(
            tops,
            key=lambda i: (self._words[i].tag != "PUNCT", len(self._subtree(i) & set(words))),
        )
        conjuncts = [top]
        for conjunct in conjuncts:
            conjuncts += [
                child
                for child in self._dependents(conjunct, frozenset({"conj"}))
                if child in words and child not in conjuncts
            ]
        heads = {self._within_name(self._past_title(head, words), words) for head in conjuncts}
        return tuple(sorted(head - words.start for head in heads))

    def _dependents(self, index: int, relations: frozenset[str]) -> list[int]:
        return [child for child in self._children[index] if self._relations[child] in relations]

    def _subtree(self, index: int) -> set[int]:
        found, waiting = {index}, [index]
        while waiting:
            children = set(self._children[waiting.pop()]) - found
            found |= children
            waiting += children
        return found

    def _extent(self, index: int, dependents: Sequence[int]) -> Iterator[range]:
        """The span of a word and these dependents, unless words of another phrase interrupt it."""
        own = {index}.union(*map(self._subtree, dependents))
        written = [i for i in own if self._words[i].tag != "PUNCT"]
        start, stop = min(written), max(written) + 1
        left_out = set(self._dependents(index, frozenset({"conj"}))) - own
        allowed = self._subtree(index) - left_out
        if not allowed.issuperset(i for i in range(start, stop) if self._words[i].tag != "PUNCT"):
            return
        # Marks at the edges stay outside, unless they pair with one inside.
        depths = list(accumulate((nesting(w.form) for w in self._words[start:stop]), initial=0))
        for _ in range(-min(depths)):
            start -= start > 0 and nesting(self._words[start - 1].form) > 0
        for _ in range(depths[-1] - min(depths)):
            stop += stop < len(self._words) and nesting(self._words[stop].form) < 0
        yield range(start, stop)

    def _is_bare(self, index: int) -> bool:
        return not self._dependents(index, frozenset({"case"}))

    def _is_early_name_part(self, index: int) -> bool:
        """The Prague treebank hangs a first name, as a modifier, on the surname after it."""
        governor = self._governors[index]
        return (
            self._language == "ar"
            and governor is not None
            and index < governor < len(self._words)
            and self._relations[index] in _NAME_PARTS | {"nmod"}
            and all(word.tag in NOUNS for word in self._words[index : governor + 1])
            and self._is_bare(index)
        )

    def _past_title(self, head: int, words: range) -> int:
        """The name that goes with `head`, if `head` is its title."""
        word = self._words[head]
        if word.tag not in NOUNS:
            return head
        if self._language == "zh" and head - 1 in words:
            before = self._words[head - 1]
            if before.tag == "PROPN" and is_chinese_title(word.form, before.form):
                return head - 1
        # An Arabic noun takes one genitive, and none after the article: a further name is its own.
        complete = self._language == "ar" and word.form.startswith(ARTICLE)
        for child in self._children[head]:
            if child < head or child not in words or not self._is_bare(child):
                continue
            link = self._relations[child]
            named = link == "appos" or (
                word.tag == "NOUN" and (link in _NAME_PARTS or (link == "nmod" and complete))
            )
            if named and self._words[child].tag == "PROPN" and self._is_adjoined(child):
                return self._past_title(child, words)
            complete |= self._language == "ar" and link == "nmod"
        return head

    def _is_adjoined(self, index: int) -> bool:
        """Whether no comma, bracket or other mark sets this word's phrase off."""
        start = min(i for i in self._subtree(index) if self._words[i].tag != "PUNCT")
        return self._words[start - 1].tag != "PUNCT"

    def _within_name(self, head: int, words: range) -> int:
        """A name's last word in English and Chinese, and its first in Arabic."""
        if self._language in ("en", "zh"):
            # The words of a name all hang on its first word, or on its title.
            first = self._governors[head] if self._relations[head] in _NAME_PARTS else None
            if first is None or first not in words:
                first = head
            parts = self._dependents(first, _NAME_PARTS)
            return max([head, *(i for i in parts if i in words and self._words[i].tag == "PROPN")])
        while head - 1 in words and self._is_early_name_part(head - 1):
            head -= 1
        return head
