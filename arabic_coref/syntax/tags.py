"""Reads four tag sets into one, so that a detector trained on one works on all."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from arabic_coref.document import Token
from arabic_coref.errors import InputError
from arabic_coref.syntax.word_lists import word_list
from arabic_coref.text.letters import is_arabic

_UNIVERSAL = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB"
# The Universal tags without X, and with one for a possessive particle.
TAGS = (*_UNIVERSAL.split(), "POSS")


def _table(**sources: str) -> dict[str, str]:
    return {source: tag for tag, names in sources.items() for source in names.split()}


# Foreign and unanalysed words are mostly names. CONJ is the first edition's CCONJ.
_FROM_UNIVERSAL = {tag: tag for tag in _UNIVERSAL.split()} | _table(PROPN="X", CCONJ="CONJ")
# What the treebanks' own tags add: demonstratives, relative pronouns and noun-forming suffixes.
_REFINED = {
    ("PRON", "PDEM"): "DET",
    ("PRON", "SD"): "DET",
    ("PRON", "REL"): "SCONJ",
    ("PRON", "SR"): "SCONJ",
    ("PRON", "WDT"): "SCONJ",
    ("PRON", "WP"): "SCONJ",
    ("PRON", "WP$"): "SCONJ",
    ("PART", "POS"): "POSS",
    ("PART", "DEC"): "POSS",
    ("SCONJ", "DEC"): "POSS",
    ("PART", "SFN"): "NOUN",
}
_FROM_PENN = _table(
    NOUN="NN NNS",
    PROPN="NNP NNPS FW",
    PRON="PRP PRP$ EX",
    DET="DT PDT",
    ADJ="JJ JJR JJS AFX",
    ADV="RB RBR RBS",
    NUM="CD LS",
    VERB="VB VBD VBG VBN VBP VBZ",
    AUX="MD",
    ADP="IN TO",
    CCONJ="CC",
    SCONJ="WDT WP WP$ WRB",
    POSS="POS",
    PART="RP",
    INTJ="UH",
    SYM="SYM $ # ADD GW XX",
    PUNCT=". , : `` '' \" ( ) -LRB- -RRB- HYPH NFP PUNC",
)
_FROM_CHINESE = _table(
    NOUN="NN NT NN-SHORT NT-SHORT",
    PROPN="NR NR-SHORT FW",
    PRON="PN",
    DET="DT M",
    ADJ="JJ OD VA",
    ADV="AD",
    NUM="CD",
    VERB="VV VE",
    AUX="VC AS BA LB SB",
    ADP="P LC",
    CCONJ="CC",
    SCONJ="CS",
    POSS="DEC DEG",
    PART="DER DEV ETC MSP SP",
    INTJ="IJ ON EM",
    SYM="URL X NOI IC",
    PUNCT="PU",
)
# The first pattern that fits a morpheme of an Arabic Treebank tag, such as DET+NOUN+CASE_DEF_GEN.
_FROM_ARABIC = {
    "NOUN_PROP|ABBREV|FOREIGN|LATIN": "PROPN",
    "(NOUN_)?NUM|NUMERIC_COMMA": "NUM",
    "NOUN.*": "NOUN",
    "ADJ.*": "ADJ",
    "[PIC]V(_PASS)?|VERB.*": "VERB",
    "DEM.*": "DET",
    "(REL|SUB|INTERROG|EXCLAM)_(PRON|ADV|CONJ)|PSEUDO_VERB": "SCONJ",
    "(POSS_)?PRON.*|[PIC]VSUFF_DO.*": "PRON",
    "PREP": "ADP",
    "CONJ": "CCONJ",
    "ADV": "ADV",
    "INTERJ": "INTJ",
    "PUNC": "PUNCT",
    ".*PART|FUT|NEG": "PART",
    "DET": "DET",
    "DIALECT|TYPO|NO_FUNC|NON_.*|GRAMMAR_PROBLEM|TRANSERR|PARTIAL": "SYM",
}


def _from_penn(tag: str) -> str | None:
    # Arabic parsers write the article into the tag: DTNN or DT+NN.
    return _FROM_PENN.get(tag) or _FROM_PENN.get(tag.removeprefix("DT").removeprefix("+"))


@lru_cache(maxsize=1 << 12)
def _from_arabic(tag: str) -> str | None:
    for pattern, common in _FROM_ARABIC.items():
        if any(re.fullmatch(pattern, morpheme) for morpheme in tag.split("+")):
            return common
    return _from_penn(tag)


TAG_SETS: dict[str, Callable[[str], str | None]] = {
    "universal": _FROM_UNIVERSAL.get,
    "penn": _from_penn,
    "chinese_treebank": _FROM_CHINESE.get,
    "arabic_treebank": _from_arabic,
}


def check_tag_set(name: str | None) -> None:
    if name is not None and name not in TAG_SETS:
        raise InputError(f"unknown tag set {name!r}: choose from {', '.join(TAG_SETS)}")


def _source(token: Token, tag_set: str) -> str:
    return (token.upos or token.tag if tag_set == "universal" else token.tag) or ""


def read_tags(tokens: Sequence[Token], forms: Sequence[str], tag_set: str | None) -> list[str]:
    """Each token's tag from `TAGS`. With no `tag_set`, the first that has all their tags."""
    check_tag_set(tag_set)
    unknown = {
        name: [token for token in tokens if TAG_SETS[name](_source(token, name)) is None]
        for name in ([tag_set] if tag_set else TAG_SETS)
    }
    best = min(unknown, key=lambda name: len(unknown[name]))
    if unknown[best]:
        tag = _source(unknown[best][0], best)
        sets = f"the {best} tag set" if tag_set else f"a known tag set ({', '.join(TAG_SETS)})"
        raise InputError(f"the tag {tag!r} does not fit {sets}" if tag else "a token has no tag")
    return [_read(token, form, best) for token, form in zip(tokens, forms, strict=True)]


def _read(token: Token, form: str, tag_set: str) -> str:
    tag = TAG_SETS[tag_set](_source(token, tag_set)) or ""
    if tag_set == "universal" and token.tag:
        # The Prague tags are positional, and start with the part of speech.
        tag = _REFINED.get((tag, token.tag[:2] if "--" in token.tag else token.tag), tag)
    if form == "\N{IDEOGRAPHIC COMMA}":
        return "CCONJ"
    # The Arabic treebanks have one tag for coordinating and subordinating conjunctions.
    if tag == "CCONJ" and is_arabic(form[:1]) and form not in word_list("coordinators"):
        return "SCONJ"
    return tag
