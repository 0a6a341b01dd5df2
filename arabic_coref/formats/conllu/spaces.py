"""The escapes of `SpacesAfter` and `SpacesBefore`, which let CoNLL-U keep a text exactly."""

import re

# The comment that holds a text without tokens.
ONLY_SPACES = "spaces"

_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": r"\\"}
_CHARACTERS = {escape: character for character, escape in _ESCAPES.items()}
_UNSAFE = re.compile(r"[\s|\\\x00-\x1f\x7f-\x9f]")
_ESCAPE = re.compile(r"\\[strnp\\]|\\u(?![dD][89a-fA-F])([0-9a-fA-F]{4})")


def escape(gap: str) -> str:
    return _UNSAFE.sub(lambda match: _ESCAPES.get(match[0], f"\\u{ord(match[0]):04X}"), gap)


def unescape(value: str) -> str:
    return _ESCAPE.sub(lambda m: chr(int(m[1], 16)) if m[1] else _CHARACTERS[m[0]], value)
