"""What a unit looks like, as ids to embed. They tell a clitic from a host that shares its piece."""

import zlib
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from arabic_coref.text.clitics import stem_key
from arabic_coref.text.units import Unit

NUM_SHAPE_IDS = 4096
SHAPES_PER_UNIT = 6

_LONGEST_WHOLE_FORM = 4


@lru_cache(maxsize=1 << 16)
def _hashed(*values: object) -> int:
    return zlib.crc32("|".join(map(str, values)).encode()) % NUM_SHAPE_IDS


def unit_shapes(units: Sequence[Unit]) -> np.ndarray:
    """Shape: (units, SHAPES_PER_UNIT)"""
    stems = [stem_key(unit.form) if unit.is_stem else "" for unit in units]
    after, before = Counter(stems), Counter[str]()
    rows = []
    for unit, stem in zip(units, stems, strict=True):
        form = unit.form
        after[stem] -= 1
        # Only mentions that corefer are labelled, so a word's repeats say much about it.
        repeats = (min(before[stem], 3), min(after[stem], 3)) if stem else ()
        before[stem] += 1
        rows.append(
            (
                _hashed("place", int(unit.place), unit.gap),
                _hashed("start", form[:2]),
                _hashed("end", form[-2:]),
                _hashed("whole", form if len(form) <= _LONGEST_WHOLE_FORM else ""),
                _hashed("repeats", *repeats),
                _hashed("quoted", unit.speaker > 0),
            )
        )
    return np.array(rows, dtype=np.int64).reshape(-1, SHAPES_PER_UNIT)
