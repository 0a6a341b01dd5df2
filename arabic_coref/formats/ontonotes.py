"""How OntoNotes spells its words and names its documents, in CoNLL-2012 and in JSON Lines."""

import re
from collections.abc import Sequence
from itertools import pairwise

import regex

from arabic_coref.document import Token
from arabic_coref.formats.builder import Builder

DROPPED_SUBJECT = "*pro*"
NO_VALUE = "-"

_GENRE = re.compile("(bc|bn|mz|nw|pt|tc|wb)/")
# vocalised#lemma#buckwalter#vocalised-buckwalter, where the word itself may be a number sign.
_FOUR_FIELDS = re.compile("([^#]+|#(?=#[^#]))#.*#.*#")
_ARABIC_LETTER = regex.compile(r"(?=\p{L})\p{Arabic}")
_WORD_CHARACTER = regex.compile(r"[\p{L}\p{M}\p{N}]")
_STRAY_BUCKWALTER = str.maketrans(
    {"{": "\N{ARABIC LETTER ALEF WASLA}", "`": "\N{ARABIC LETTER SUPERSCRIPT ALEF}"}
)
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


def genre_of(document_id: object) -> str | None:
    match = _GENRE.match(str(document_id))
    return match[1] if match else None


def value_of(cell: str) -> str | None:
    return None if cell in (NO_VALUE, "_", "") else cell


class WordBuilder(Builder):
    """A sentence a line, with a space between words and none on a clitic's hyphenated side."""

    def add_word(self, word: str, **fields: str | None) -> None:
        if word == DROPPED_SUBJECT:
            self.add_empty()
            return
        match = _FOUR_FIELDS.match(word)
        form = match[1] if match else word
        form = _ESCAPES.get(form, form)
        arabic = bool(_ARABIC_LETTER.search(form))
        after_proclitic = bool(self.sentence) and self.gap == ""
        # On a number or a Latin name, a hyphen is a join only where a proclitic meets it.
        if form.startswith("-") and (arabic or (after_proclitic and form.strip("-"))):
            form = form[1:]
            if self.sentence:
                self.gap = ""
        joins_next = arabic and form.endswith("-")
        if arabic:
            form = form.removesuffix("-").translate(_STRAY_BUCKWALTER)
        self.add(form, **fields)
        self.gap = "" if joins_next else " "

    def end_sentence(self) -> None:
        if self.sentence:
            self.gap = "\n"
        super().end_sentence()


def is_one_word(text: str, before: Token, after: Token) -> bool:
    """Whether two tokens are parts of one Arabic word."""
    return (
        not any(map(str.isspace, text[before.end : after.start]))
        and all(_WORD_CHARACTER.search(text, token.start, token.end) for token in (before, after))
        and bool(_ARABIC_LETTER.search(text, before.start, after.end))
    )


def spell(text: str, sentence: Sequence[Token]) -> list[str]:
    """The word of each row, with a hyphen where an Arabic one joins its neighbour."""
    words = [text[token.start : token.end] or DROPPED_SUBJECT for token in sentence]
    written = [index for index, token in enumerate(sentence) if token.start < token.end]
    for before, after in pairwise(written):
        if is_one_word(text, sentence[before], sentence[after]):
            if _ARABIC_LETTER.search(words[before]):
                words[before] += "-"
            if _ARABIC_LETTER.search(words[after]):
                words[after] = "-" + words[after]
    return words
