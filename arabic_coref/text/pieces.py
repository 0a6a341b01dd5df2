"""An encoder's word pieces, in windows that fit it, and the pieces that each unit covers."""

import json
import math
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from arabic_coref.text.normalise import bare

# No word is longer, and the encoder should not spend a window on what is not one.
_LONGEST_UNIT = 64
_ARABIC_PIECE = re.compile("(?:▁|##)?[\u0621-\u063a\u0641-\u064a]+")
# Persian and Urdu swell the counts of pieces without a hamza. This many nats offset that.
_HAMZA_BONUS = 1.5


class Pieces(NamedTuple):
    """`first` and `last` give each unit's pieces, counting through all `windows` end to end."""

    windows: list[list[int]]
    first: np.ndarray
    last: np.ndarray


def accept_bare_spelling(tokenizer_json: str) -> str:
    """Respell a tokenizer's Arabic pieces as `bare` would, keeping their ids.

    Bare text then reaches the encoder as the pieces of its likeliest full spelling, hamzas and all,
    which is how the encoder mostly met those words. Where two pieces become one, the more frequent
    takes the bare spelling and the other is left with one that bare text never has.
    """
    tokenizer = json.loads(tokenizer_json)
    vocabulary = tokenizer["model"]["vocab"]
    if "merges" in tokenizer["model"]:
        return tokenizer_json  # byte pairs: a piece's spelling is tied to its merges
    unigram = isinstance(vocabulary, list)
    ids = {piece: i for i, (piece, _) in enumerate(vocabulary)} if unigram else vocabulary

    def rarity(piece: str) -> float:
        if not unigram:
            return ids[piece]  # WordPiece lists its pieces from the most frequent
        return -vocabulary[ids[piece]][1] - _HAMZA_BONUS * (bare(piece) != piece)

    likeliest: dict[str, str] = {}
    for piece in sorted(filter(_ARABIC_PIECE.fullmatch, ids), key=rarity):
        likeliest.setdefault(bare(piece), piece)
    for spelling, piece in likeliest.items():
        if spelling != piece:
            displaced = ids.get(spelling)
            ids[spelling] = ids.pop(piece)
            if displaced is not None:
                ids[piece] = displaced
    if unigram:
        for piece, index in ids.items():
            vocabulary[index][0] = piece
    return json.dumps(tokenizer, ensure_ascii=False)


class PieceCutter:
    """Runs a tokenizer over units. `window` counts the tokenizer's two special pieces too."""

    def __init__(self, tokenizer_json: str, window: int) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._opening, self._closing = self._tokenizer.encode("").ids
        self._room = window - 2

    def cut(self, forms: Sequence[str], joined: Sequence[bool], sentences: Sequence[int]) -> Pieces:
        """`joined` tells which units the encoder reads as part of the word before them."""
        parts = [
            form[:_LONGEST_UNIT] if is_joined else " " + form[:_LONGEST_UNIT]
            for form, is_joined in zip(forms, joined, strict=True)
        ]
        ends = np.cumsum([len(part) for part in parts], dtype=np.int64)
        starts = ends - np.array([min(len(form), _LONGEST_UNIT) for form in forms], dtype=np.int64)
        encoding = self._tokenizer.encode("".join(parts), add_special_tokens=False)
        ids = encoding.ids
        offsets = np.array(encoding.offsets, dtype=np.int64).reshape(-1, 2)

        # A unit that gives no piece borrows its neighbour's.
        top = max(len(ids) - 1, 0)
        first = np.searchsorted(offsets[:, 1], starts, side="right").clip(0, top)
        last = np.maximum(np.searchsorted(offsets[:, 0], ends, side="left") - 1, first)

        edges = self._window_edges(len(ids), first[1:][np.diff(sentences) != 0])
        windows = [
            [self._opening, *ids[start:end], self._closing] for start, end in pairwise(edges)
        ]

        def past_specials(pieces: np.ndarray) -> np.ndarray:
            return pieces + 1 + 2 * np.searchsorted(edges[1:-1], pieces, side="right")

        return Pieces(windows, past_specials(first), past_specials(last))

    def _window_edges(self, count: int, sentence_starts: np.ndarray) -> list[int]:
        """Windows of about equal length, each ending with a sentence if one ends in reach."""
        edges = [0]
        while (left := count - edges[-1]) > self._room:
            even = edges[-1] + left // math.ceil(left / self._room)
            reach = (sentence_starts > edges[-1]) & (sentence_starts <= edges[-1] + self._room)
            choices = sentence_starts[reach]
            edges.append(int(choices[np.abs(choices - even).argmin()]) if len(choices) else even)
        return [*edges, count]
