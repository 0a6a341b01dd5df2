"""The integers about each unit that features of mention pairs are computed from."""

import zlib
from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from arabic_coref.text.clitics import Place, stem_key
from arabic_coref.text.pronouns import ATTACHED_PRONOUNS, INDEPENDENT_PRONOUNS
from arabic_coref.text.units import Unit

LEADING_STEMS = 3
PERSONS = sorted(set(ATTACHED_PRONOUNS.values()))


class Cue(IntEnum):
    """The columns of `unit_cues`. A span's cues are the rows of its first and last unit."""

    POSITION = 0
    SENTENCE = 1
    LINE = 2
    SPEAKER = 3
    GENRE = 4
    PERSON = 5  # 1 + the pronoun's index in PERSONS, or 0
    STEMS_BEFORE = 6
    STEMS_THROUGH = 7
    LAST_STEM = 8  # hashed, at or before the unit
    NEXT_STEMS = 9  # LEADING_STEMS columns: hashed, at or after the unit


NUM_CUES = Cue.NEXT_STEMS + LEADING_STEMS


def _person(unit: Unit) -> int:
    pronouns = ATTACHED_PRONOUNS if unit.place is Place.SUFFIX else INDEPENDENT_PRONOUNS
    return 1 + PERSONS.index(pronouns[unit.form]) if unit.form in pronouns else 0


def unit_cues(units: Sequence[Unit], genre: int = 0) -> np.ndarray:
    """Shape: (units, NUM_CUES)"""
    is_stem = np.array([unit.is_stem for unit in units], dtype=np.int64)
    hashes = [zlib.crc32(stem_key(unit.form).encode()) for unit in units if unit.is_stem]
    stems = np.array([0, *hashes, *[0] * LEADING_STEMS], dtype=np.int64)
    through = is_stem.cumsum()
    before = through - is_stem
    columns = [
        np.arange(len(units)),
        [unit.sentence for unit in units],
        np.cumsum([unit.gap == "\n" for unit in units]),
        [unit.speaker for unit in units],
        np.full(len(units), genre),
        [_person(unit) for unit in units],
        before,
        through,
        stems[through],
        *(stems[before + 1 + step] for step in range(LEADING_STEMS)),
    ]
    return np.array(columns, dtype=np.int64).T.copy()
