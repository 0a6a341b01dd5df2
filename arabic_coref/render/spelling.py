"""Changes a word's last letters and keeps the rest as it was typed, diacritics included."""

from os.path import commonprefix

import regex

from arabic_coref.document import Span
from arabic_coref.text.letters import (
    ALEF,
    ALEF_HAMZA_ABOVE,
    ALEF_MAKSURA,
    ARTICLE,
    FATHA,
    KASRA,
    SUKUN,
    TATWEEL,
    WAW,
    YEH,
)
from arabic_coref.text.normalise import as_written

_IN_WORD = r"[\p{L}\p{M}\p{Cf}]{0,100}"
_WORD_BEFORE = regex.compile(_IN_WORD, regex.REVERSE)
_WORD_AFTER = regex.compile(_IN_WORD)
_MARK = regex.compile(rf"[\p{{M}}{TATWEEL}]")
_LETTER = regex.compile(rf".[\p{{M}}{TATWEEL}\s]*")  # a conjunction may be typed apart
# Short vowels, nunation and sukun, but not shadda, after a word's last letter.
_ENDING = regex.compile(rf"[\u064b-\u0650\u0652{TATWEEL}](?=[\p{{M}}{TATWEEL}]*(?!\w))")


def word_at(text: str, offset: int) -> Span:
    """The run of letters that touches an offset."""
    before, after = _WORD_BEFORE.match(text, 0, offset), _WORD_AFTER.match(text, offset)
    assert before and after  # both match the empty string
    return before.start(), after.end()


def letters(text: str) -> str:
    """The text without diacritics. Unlike `bare`, it keeps hamzas."""
    return _MARK.sub("", as_written(text))


def without_endings(text: str) -> str:
    """The pausal form of each word, which suits any case."""
    return _ENDING.sub("", text)


def respell(word: str, spelling: str) -> str:
    """`word` with the letters of `spelling`, keeping the diacritics that are still right."""
    if letters(word) == spelling:
        return word.rstrip(TATWEEL)
    typed = _LETTER.findall(as_written(word).lstrip(TATWEEL))
    same = len(commonprefix(["".join(letter[0] for letter in typed), spelling]))
    kept, new = "".join(typed[:same]), spelling[same:]
    if same == len(typed):
        return kept.rstrip(TATWEEL) + new
    if len(typed) == len(spelling) == same + 1 and new not in ALEF + ALEF_MAKSURA + WAW + YEH:
        return kept + new + typed[-1][1:].replace(TATWEEL, "")
    if new == ALEF_MAKSURA and len(typed) == len(spelling) or new.startswith(ALEF_HAMZA_ABOVE):
        return kept + new
    return without_endings(kept) + new


def before(word: str, following: str, helping_vowel: str = KASRA) -> str:
    """A word as it is vocalised before another: no sukun can come before the article."""
    long_vowel = letters(word).endswith((ALEF, WAW, YEH)) and not word.endswith(FATHA + YEH + SUKUN)
    if word.endswith(SUKUN) and letters(following).startswith(ARTICLE) and not long_vowel:
        return word[:-1] + helping_vowel
    return word
