"""Personal pronouns in bare spelling, each with its person, gender and number."""

from arabic_coref.text.letters import ALEF, CONJUNCTIONS, HEH, KAF, MEEM, NOON, TEH, WAW, YEH
from arabic_coref.text.normalise import bare

ATTACHED_PRONOUNS = {
    YEH: "1s",
    NOON + YEH: "1s",
    NOON + ALEF: "1p",
    KAF: "2s",
    KAF + MEEM + ALEF: "2d",
    KAF + MEEM: "2mp",
    KAF + NOON: "2fp",
    HEH: "3ms",
    HEH + ALEF: "3fs",
    HEH + MEEM + ALEF: "3d",
    HEH + MEEM: "3mp",
    HEH + NOON: "3fp",
}

_ANTA = ALEF + NOON + TEH
INDEPENDENT_PRONOUNS = {
    ALEF + NOON + ALEF: "1s",
    NOON + "\N{ARABIC LETTER HAH}" + NOON: "1p",
    _ANTA: "2s",
    _ANTA + MEEM + ALEF: "2d",
    _ANTA + MEEM: "2mp",
    _ANTA + NOON: "2fp",
    HEH + WAW: "3ms",
    HEH + YEH: "3fs",
    HEH + MEEM + ALEF: "3d",
    HEH + MEEM: "3mp",
    HEH + NOON: "3fp",
}


def is_attached(text: str, start: int, form: str) -> bool:
    """Whether the pronoun `form` at `start` is a suffix. A conjunction alone is not a host."""
    if form not in INDEPENDENT_PRONOUNS:
        return True
    before = bare(text[max(0, start - 32) : start])
    host = before[-2:] if before[-2:].isalpha() else before[-1:]
    return host.isalpha() and host not in tuple(CONJUNCTIONS)
