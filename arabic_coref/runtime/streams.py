"""Batching a stream of passages. If a stream fails, what came before the failure still goes out."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from arabic_coref.runtime.network import Passage

# More would keep the cores no busier, and delay the first result.
_BATCH_UNITS = 2000
_BATCH_PASSAGES = 256

T = TypeVar("T")


def batches(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    batch: list[Passage] = []
    units = 0
    try:
        for passage in passages:
            batch.append(passage)
            units += len(passage.units)
            if units >= _BATCH_UNITS or len(batch) >= _BATCH_PASSAGES:
                yield batch
                batch, units = [], 0
    except Exception:
        yield batch
        raise
    yield batch


def one_ahead(items: Iterable[T]) -> Iterator[T]:
    """Each item, once the next has been made too."""
    held: list[T] = []
    try:
        for item in items:
            yield from held
            held = [item]
    except Exception:
        yield from held
        raise
    yield from held
