"""The error report of a corpus: mistakes, scores by kind of mention, and links by confidence."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any

import numpy as np

from arabic_coref.document import Document, Kind, Mention
from arabic_coref.scoring import bootstrap
from arabic_coref.scoring.matching import with_heads
from arabic_coref.scoring.mistakes import CATEGORIES, Comparison, Mistake

_BAND_EDGES = (0.0, 0.5, 0.7, 0.9, 1.0)
_KIND_COUNTS = ("key", "response", "found", "anaphors", "linked")
_CONTEXT = 40
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def error_report(pairs: Iterable[tuple[Document, Document]], examples: int = 3) -> dict[str, Any]:
    """What `arabic-coref errors --json` prints, for the pairs that `pair_documents` gives."""
    from arabic_coref.syntax import annotate  # loads a tagger, which scoring never needs

    mistakes: dict[tuple[str, Kind], list[tuple[Document, Mistake]]] = defaultdict(list)
    by_kind, by_band = [], []
    for key, response in pairs:
        comparison = Comparison(annotate(key), with_heads(response))
        for mistake in comparison.mistakes():
            mistakes[mistake.category, mistake.mention.kind].append((key, mistake))
        by_kind.append(_count_kinds(comparison))
        by_band.append(_count_bands(comparison, response))
    # Shape: (kinds, documents, counts) and (bands, documents, counts)
    kinds, bands = np.stack(by_kind, axis=1), np.stack(by_band, axis=1)
    return {
        "errors": {
            category: {kind.value: _summary(mistakes[category, kind], examples) for kind in Kind}
            for category in CATEGORIES
        },
        "kinds": {kind.value: _kind_row(counts) for kind, counts in zip(Kind, kinds, strict=True)},
        "confidence": [
            {"above": low, "up_to": high, **_band_row(counts)}
            for (low, high), counts in zip(pairwise(_BAND_EDGES), bands, strict=True)
            if bands.any()
        ],
    }


def _count_kinds(comparison: Comparison) -> np.ndarray:
    rows = {kind: row for row, kind in enumerate(Kind)}
    counts = np.zeros((len(rows), len(_KIND_COUNTS)), dtype=int)
    found = comparison.key.keys() & comparison.response.keys()
    linked = [span for span, right in comparison.links().items() if right]
    groups = (comparison.key, comparison.response, found, comparison.anaphors(), linked)
    for column, spans in enumerate(groups):
        for span in spans:
            counts[rows[comparison.mentions[span].kind], column] += 1
    return counts


def _count_bands(comparison: Comparison, response: Document) -> np.ndarray:
    """Each band's links, and how many of them are right."""
    counts = np.zeros((len(_BAND_EDGES) - 1, 2), dtype=int)
    confidences = {mention.span: mention.confidence for mention in response.mentions}
    for span, right in comparison.links().items():
        if (confidence := confidences[span]) is not None:
            counts[bisect_left(_BAND_EDGES[1:-1], confidence)] += (1, right)
    return counts


def _kind_row(counts: np.ndarray) -> dict[str, Any]:
    def shares(totals: np.ndarray) -> dict[str, float]:
        key, response, found, anaphors, linked = totals
        return {
            "recall": _share(found, key),
            "precision": _share(found, response),
            "f1": _share(2 * found, key + response),
            "linked": _share(linked, anaphors),
        }

    totals = dict(zip(_KIND_COUNTS, counts.sum(axis=0).tolist(), strict=True))
    sizes = {name: totals[name] for name in ("key", "response", "anaphors")}
    return {**sizes, **_estimates(counts, shares)}


def _band_row(counts: np.ndarray) -> dict[str, Any]:
    estimates = _estimates(counts, lambda totals: {"precision": _share(totals[1], totals[0])})
    return {"links": int(counts[:, 0].sum()), **estimates}


def _share(part: float, whole: float) -> float:
    return float(part / whole) if whole else np.nan


def _estimates(
    counts: np.ndarray, shares: Callable[[np.ndarray], dict[str, float]]
) -> dict[str, Any]:
    """Each share with its interval. A share of nothing is None."""
    values = shares(counts.sum(axis=0))
    defined = [name for name, value in values.items() if not np.isnan(value)]
    estimates: dict[str, Any] = dict.fromkeys(values)
    if defined:
        bounds = bootstrap.interval(
            counts, lambda totals: list(map(shares(totals).__getitem__, defined))
        )
        for name, interval in zip(defined, bounds.tolist(), strict=True):
            estimates[name] = {"value": values[name], "interval": interval}
    return estimates


def _summary(found: list[tuple[Document, Mistake]], examples: int) -> dict[str, Any]:
    """The count, and examples taken evenly from the whole corpus."""
    shown = min(examples, len(found))
    chosen = [found[(2 * index + 1) * len(found) // (2 * shown)] for index in range(shown)]
    return {"count": len(found), "examples": [_example(*pair) for pair in chosen]}


def _example(document: Document, mistake: Mistake) -> dict[str, Any]:
    example = {"document": document.id, **_in_context(document.text, mistake.mention)}
    if mistake.other is not None:
        example["other"] = _in_context(document.text, mistake.other)
    return example


def _in_context(text: str, mention: Mention) -> dict[str, Any]:
    start, end = mention.span
    before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    context = _BLANKS.sub(" ", f"{before}[{mention.text}]{after}")
    if start > _CONTEXT and " " in before:  # no half words
        context = context.partition(" ")[2]
    if end + _CONTEXT < len(text) and " " in after:
        context = context.rpartition(" ")[0]
    return {"span": [start, end], "text": mention.text, "context": context.strip()}
