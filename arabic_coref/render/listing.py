"""Chains as lines of text, for a terminal."""

from collections import Counter

import regex

from arabic_coref.document import Document, Kind, Mention
from arabic_coref.render.spelling import word_at

_EMPTY = "\N{EMPTY SET}"
_COLOURS = (36, 33, 35, 32, 34, 31)
# Controls could drive the terminal, and direction overrides could reorder the rest of a line.
_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}]")
_DIRECTION = regex.compile(r"\p{Bidi_Control}")


def terminal(document: Document, colour: bool = False) -> str:
    """Each chain's number, name and size, then its mentions. Every line ends in a newline."""

    def paint(text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if colour else text

    lines = [] if document.id is None else [paint(_printable(str(document.id)), "1")]
    for index, cluster in enumerate(document.clusters):
        heading = f"{index + 1}. {_describe(document.text, cluster.main)}"
        code = f"1;{_COLOURS[index % len(_COLOURS)]}"
        lines.append(f"{paint(heading, code)} ({len(cluster)})")
        forms = Counter(_describe(document.text, mention) for mention in cluster)
        lines += [f"    {form}" + f" \u00d7{n}" * (n > 1) for form, n in forms.items()]
    if not document.clusters:
        lines.append("no chains")
    return "".join(f"{line}\n" for line in lines)


def _describe(text: str, mention: Mention) -> str:
    if mention.kind not in (Kind.ATTACHED_PRONOUN, Kind.DROPPED_SUBJECT):
        return _printable(mention.text)
    start, end = word_at(text, mention.start)
    return _printable(f"{mention.text or _EMPTY} ({text[start:end]})")


def _printable(text: str) -> str:
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", " ".join(_DIRECTION.sub("", text).split()))
