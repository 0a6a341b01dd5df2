"""Words and punctuation marks, as camel-tools parts them."""

import re
from collections.abc import Iterator

_CHUNK = re.compile(r"\S+")
_LETTERS = "\u0621-\u063a\u0641-\u064aA-Za-z0-9"
_MARKS = '.,:;!?()"«»/%\N{ARABIC COMMA}\N{ARABIC SEMICOLON}\N{ARABIC QUESTION MARK}-'
_PLAIN = re.compile(f"[{_LETTERS}{_MARKS}]+")
_PLAIN_WORD = re.compile(f"[{_LETTERS}]+|.")


def find_words(text: str) -> Iterator[tuple[int, int]]:
    """The span of each word and each mark of normalised text."""
    for chunk in _CHUNK.finditer(text):
        if chunk[0].isalnum():
            yield chunk.span()
            continue
        end = chunk.start()
        for word in _part(chunk[0]):
            start = text.index(word, end)
            end = start + len(word)
            yield start, end


def _part(chunk: str) -> list[str]:
    if _PLAIN.fullmatch(chunk):
        return _PLAIN_WORD.findall(chunk)
    # Most texts never get here, and camel-tools' character sets take most of a second to build.
    from camel_tools.tokenizers.word import simple_word_tokenize

    return simple_word_tokenize(chunk)
