"""Which words of a mention are inside a prepositional phrase or a clause of it."""

import re
from collections.abc import Sequence

from arabic_coref.document import Token
from arabic_coref.syntax.phrase import NOMINALS, Phrase

# The paper's four, and what the Chinese Treebank calls them.
_EMBEDDING_PHRASES = frozenset({"PP", "SBAR", "VP", "S", "CP", "IP", "LCP"})
_CLAUSES = frozenset({"acl", "advcl", "ccomp", "csubj", "parataxis", "xcomp"})
_OPENERS = frozenset({"ADP", "AUX", "SCONJ", "VERB"})
_BRACKET = re.compile(r"\(([A-Za-z]*)|\)")


def relation(token: Token) -> str:
    """A token's dependency relation without its subtype."""
    return (token.relation or "").partition(":")[0]


def embedded_by_parse(sentence: Sequence[Token], words: range) -> tuple[bool, ...] | None:
    """From the constituency parse, else the dependency parse. None if there is neither."""
    if all(sentence[index].parse for index in words):
        inside = _inside_constituents(sentence, words)
    elif all(sentence[index].governor is not None for index in words):
        inside = _inside_subtrees(sentence, words)
    else:
        return None
    return None if inside.issuperset(words) else tuple(index in inside for index in words)


def _inside_constituents(sentence: Sequence[Token], words: range) -> set[int]:
    inside: set[int] = set()
    opened: list[tuple[str, int]] = []
    for index in words:
        for bracket in _BRACKET.finditer(sentence[index].parse or ""):
            if bracket[0] != ")":
                opened.append((bracket[1], index))
            elif opened:
                label, start = opened.pop()
                if label in _EMBEDDING_PHRASES and range(start, index + 1) != words:
                    inside.update(range(start, index + 1))
    # A phrase that starts after the mention's first word may end after its last.
    for label, start in opened:
        if label in _EMBEDDING_PHRASES and start > words.start:
            inside.update(range(start, words.stop))
    return inside


def _inside_subtrees(sentence: Sequence[Token], words: range) -> set[int]:
    with_case = {sentence[index].governor for index in words if relation(sentence[index]) == "case"}
    inside = set()
    for index in words:
        node = index
        for _ in words:  # bounded, as a faulty tree may have a cycle
            governor = sentence[node].governor
            if governor is None or governor not in words:
                break
            if node in with_case or relation(sentence[node]) in _CLAUSES:
                inside.add(index)
                break
            node = governor
    return inside


def embedded(phrase: Phrase, head_final: bool = False) -> Sequence[bool]:
    """What the parse says, or without one a guess from the tags.

    The guess is everything from the first preposition, verb or relative word after a noun. Where
    the head comes last, it is everything up to the last linking particle after such a word.
    """
    if phrase.embedded is not None:
        return phrase.embedded
    tags = phrase.tags
    indices = range(len(tags))
    if head_final:
        opener = next((i for i in indices if tags[i] in _OPENERS), len(tags))
        end = max((i for i in indices[opener:-1] if tags[i] == "POSS"), default=-1)
        return [i <= end for i in indices]
    noun = next((i for i in indices if tags[i] in NOMINALS or tags[i] == "NUM"), len(tags))
    start = next((i for i in indices[noun:] if tags[i] in _OPENERS), len(tags))
    return [i >= start for i in indices]
