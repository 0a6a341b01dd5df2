"""Precision, recall and F1 over head tokens."""

from collections.abc import Sequence

from arabic_coref.syntax.detector import Detector
from arabic_coref.syntax.phrase import Example, Heads


def evaluate(detector: Detector, examples: Sequence[Example]) -> dict[str, dict[str, float]]:
    """The scores over `all` mentions, those of a `single_token`, and `longer` ones."""
    found = detector.detect([example.phrase for example in examples])
    pairs = list(zip(examples, found, strict=True))
    return {
        "all": _scores(pairs),
        "single_token": _scores([pair for pair in pairs if len(pair[0].phrase) == 1]),
        "longer": _scores([pair for pair in pairs if len(pair[0].phrase) > 1]),
    }


def _scores(pairs: Sequence[tuple[Example, Heads]]) -> dict[str, float]:
    right = sum(len(set(example.heads) & set(heads)) for example, heads in pairs)
    true = sum(len(example.heads) for example, _ in pairs)
    found = sum(len(heads) for _, heads in pairs)
    return {
        "mentions": len(pairs),
        "precision": right / max(found, 1),
        "recall": right / max(true, 1),
        "f1": 2 * right / max(true + found, 1),
    }
