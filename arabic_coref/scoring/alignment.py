"""Moves a response onto its key's text, which another format may space or spell differently."""

import logging
from bisect import bisect_left
from dataclasses import replace
from os.path import commonprefix

from arabic_coref.document import Cluster, Document, Mention, Span
from arabic_coref.errors import InputError
from arabic_coref.text.letters import (
    ALEF,
    ALEF_MAKSURA,
    HEH,
    LAM,
    MEEM,
    NOON,
    TEH,
    TEH_MARBUTA,
    WAW,
    YEH,
)
from arabic_coref.text.normalise import bare, normalise

logger = logging.getLogger(__name__)

# Treebanks undo what a clitic does to its host: they restore a last letter that it changed, and
# put back or take out a letter at the join, such as the article's alef after the preposition lam.
_ALTERNATES = (
    {TEH_MARBUTA, TEH, HEH},
    {ALEF_MAKSURA, YEH, ALEF},
    {"\N{ARABIC LETTER HAMZA}", WAW, YEH},
)
_ELIDED = {ALEF, LAM, MEEM, NOON, WAW, YEH}
_LOOK_AHEAD = 12

# The pieces that two texts have in common, as spans of the one and of the other.
_Anchors = tuple[list[Span], list[Span]]


def align(key: Document, response: Document) -> Document:
    """The response on the key's text. A mention of the same letters gets the key's very span.

    Raises `InputError` if the two are not one text.
    """
    in_key, in_response = _anchors(key, response)
    key_starts, response_starts = [s for s, _ in in_key], [s for s, _ in in_response]
    spans = [span for mention in key.mentions for span in (mention.span, *mention.heads)]
    known = {_position(key_starts, span): span for span in reversed(spans)}
    same_text, key_spans = key.text == response.text, set(spans)

    def move(span: Span) -> Span:
        first, after, empty = position = _position(response_starts, span)
        if same_text and (span in key_spans or (first == after and not empty)):
            return span
        if position in known:
            return known[position]
        end = in_key[after - 1][1] if after else 0
        return in_key[first][0] if first < after else end, end

    def moved(mention: Mention) -> Mention:
        start, end = move(mention.span)
        heads = tuple(map(move, mention.heads))
        return replace(mention, start=start, end=end, text=key.text[start:end], heads=heads)

    clusters = [Cluster(tuple(map(moved, cluster))) for cluster in response.clusters]
    return replace(key, clusters=clusters)


def _position(starts: list[int], span: Span) -> tuple[int, int, bool]:
    start, end = span
    return bisect_left(starts, start), bisect_left(starts, end), start == end


def _anchors(key: Document, response: Document) -> _Anchors:
    key_letters, in_key = _letters(key.text)
    if key.text == response.text:
        return in_key, in_key
    response_letters, in_response = _letters(response.text)
    tokenised = key.sentences is not None or response.sentences is not None
    anchors: _Anchors = ([], [])
    k = r = 0
    while k < len(key_letters) or r < len(response_letters):
        step: tuple[int, int] | None = (1, 1)
        if key_letters[k : k + 1] != response_letters[r : r + 1]:
            ahead = key_letters[k : k + _LOOK_AHEAD], response_letters[r : r + _LOOK_AHEAD]
            step = _respelling(*ahead) if tokenised else None
        if step is None:
            if by_token := _token_anchors(key, response):
                return by_token
            raise InputError(
                f"document {key.id}: the texts differ: the key has {_quote(key, in_key, k)} "
                f"where the response has {_quote(response, in_response, r)}"
            )
        if step == (1, 1):
            anchors[0].append(in_key[k])
            anchors[1].append(in_response[r])
        k, r = k + step[0], r + step[1]
    return anchors


def _letters(text: str) -> tuple[str, list[Span]]:
    """The bare text without its white space, and the source of each character."""
    normalised = normalise(text)
    located = zip(normalised.text, normalised.starts, normalised.ends, strict=True)
    spans = [(start, end) for letter, start, end in located if not letter.isspace()]
    return "".join(normalised.text.split()), spans


def _respelling(key: str, response: str) -> tuple[int, int] | None:
    """How many letters to pass on each side, if a clitic explains why these two begin apart."""
    steps = []
    if key and response and any({key[0], response[0]} <= letters for letters in _ALTERNATES):
        steps.append((1, 1))
    for length in (1, 2):
        if len(key) >= length and set(key[:length]) <= _ELIDED:
            steps.append((length, 0))
        if len(response) >= length and set(response[:length]) <= _ELIDED:
            steps.append((0, length))

    def agreement(step: tuple[int, int]) -> int:
        rests = [key[step[0] :], response[step[1] :]]
        return _LOOK_AHEAD if rests[0] == rests[1] else len(commonprefix(rests))

    return max(filter(agreement, steps), key=agreement, default=None)


def _token_anchors(key: Document, response: Document) -> _Anchors | None:
    """Token for token, as the official scorer aligns, if most of the words are the same."""
    in_key, in_response = (
        [(token.start, token.end) for sentence in document.sentences or () for token in sentence]
        for document in (key, response)
    )
    if len(in_key) != len(in_response):
        return None
    changed = sum(
        bare(key.text[slice(*a)]) != bare(response.text[slice(*b)])
        for a, b in zip(in_key, in_response, strict=True)
    )
    if 2 * changed >= len(in_key):
        return None
    logger.warning("document %s: %d words differ; tokens are matched by place", key.id, changed)
    return in_key, in_response


def _quote(document: Document, letters: list[Span], index: int) -> str:
    if index >= len(letters):
        return "nothing more"
    start = letters[index][0]
    return f"{document.text[max(0, start - 10) : start + 20]!r} (offset {start})"
