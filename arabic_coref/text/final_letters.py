"""Undoes two habits of typing: a final heh for teh marbuta, and a final alef maksura for yeh.

Folding these letters together would lose real differences, such as "his book" from "writing". So a
text is respelled only if it shows the habit, and each word then takes its more usual spelling.
"""

import re
from functools import cache
from pathlib import Path

from arabic_coref.text.letters import (
    ALEF_MAKSURA,
    ARTICLE,
    CONJUNCTIONS,
    FEH,
    HEH,
    LAM,
    PREPOSITIONS,
    TEH,
    TEH_MARBUTA,
    WAW,
    YEH,
)

USUAL_SPELLINGS = Path(__file__).parent.parent / "pretrained" / "usual_spellings.txt"
AS_TYPED = str.maketrans({TEH_MARBUTA: HEH, YEH: ALEF_MAKSURA})
DEFINITE = re.compile(f"[{CONJUNCTIONS}]?(?:[{PREPOSITIONS}]?{ARTICLE}|{LAM}{LAM})(?=...)")

_ENDS_IN_HEH = re.compile(rf"\b\w{{1,30}}{HEH}\b")
_ENDS_IN_MAKSURA = re.compile(rf"\b\w{{1,30}}{ALEF_MAKSURA}\b")
# "In", "she" and the relative pronouns, which no one else ends with an alef maksura.
_TELLTALES = re.compile(
    rf"\b{WAW}?(?:{FEH}|{HEH}|{ARTICLE}[{TEH}\N{{ARABIC LETTER THAL}}]){ALEF_MAKSURA}\b"
)


def restore_final_letters(text: str) -> str:
    """Bare text of the same length, with the final letters that its habits hide."""
    if _TELLTALES.search(text):
        text = _ENDS_IN_MAKSURA.sub(lambda word: respell(word[0]), text)
    if TEH_MARBUTA not in text and any(
        DEFINITE.match(word) and respell(word) != word for word in _ENDS_IN_HEH.findall(text)
    ):
        text = _ENDS_IN_HEH.sub(lambda word: respell(word[0]), text)
    return text


@cache
def usual_endings() -> dict[str, str]:
    words = USUAL_SPELLINGS.read_text(encoding="utf-8").split()
    return {word[:-1] + word[-1].translate(AS_TYPED): word[-1] for word in words}


def respell(word: str) -> str:
    endings = usual_endings()
    forms = [word]
    for proclitics in (CONJUNCTIONS, PREPOSITIONS):
        if forms[-1][0] in proclitics and len(forms[-1]) > 2:
            forms.append(forms[-1][1:])
    ending = next((endings[form] for form in forms if form in endings), None)
    if ending is None and (article := DEFINITE.match(word)):
        # A definite word takes no pronoun.
        ending = TEH_MARBUTA if word[-1] == HEH else endings.get(word[article.end() :])
    return word[:-1] + (ending or (HEH if word[-1] == HEH else YEH))
