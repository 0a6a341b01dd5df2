"""A text with an HTML element around each mention."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from arabic_coref.document import Cluster, Mention, Span
from arabic_coref.render.spelling import word_at

_SURROGATE = re.compile("[\ud800-\udfff]")


class _Marked(NamedTuple):
    mention: Mention
    chain: int
    classes: str

    def tag(self, element: str, focusable: bool, attributes: str = "") -> str:
        title = f"{self.chain}: {self.mention.kind.replace('_', ' ')}"
        if self.mention.confidence is not None:
            title += f", {self.mention.confidence:.0%}"
        attributes += ' tabindex="0"' * focusable
        classes = f"{element} {self.classes}".strip()
        return f'<span class="{classes}" data-chain="{self.chain}" title="{title}"{attributes}>'

    def number(self) -> str:
        points = f' data-points="{self.chain}"'
        if self.mention.text:
            return f'<span class="ac-number" data-chain="{self.chain}"{points}></span>'
        return self.tag("ac-number ac-dropped", True, points) + "</span>"


def escape(text: str) -> str:
    return html.escape(_SURROGATE.sub("\N{REPLACEMENT CHARACTER}", text))


def mark_up(text: str, chains: Mapping[int, Cluster], classes: Mapping[Span, str]) -> str:
    """`chains` are clusters by number, and `classes` more CSS classes for some mentions."""
    marked = [
        _Marked(mention, number, classes.get(mention.span, ""))
        for number, cluster in chains.items()
        for mention in cluster
    ]
    return "".join(_pieces(text, marked))


def _pieces(text: str, marked: list[_Marked]) -> Iterator[str]:
    starting: dict[int, list[_Marked]] = defaultdict(list)
    numbered: dict[int, list[_Marked]] = defaultdict(list)
    for item in sorted(marked, key=lambda item: -item.mention.end):
        if item.mention.text:
            starting[item.mention.start].append(item)
    for item in sorted(marked, key=lambda item: (item.mention.end, -item.mention.start)):
        # A number inside a word would part its letters, so it waits for the word's end.
        start, end = word_at(text, item.mention.end)
        numbered[end if start < item.mention.end else item.mention.end].append(item)

    edges = sorted({0, len(text), *starting, *numbered, *(item.mention.end for item in marked)})
    stack: list[_Marked] = []
    for here, following in pairwise([*edges, len(text)]):
        # A mention that crosses the one that ends here is closed with it, and opened again.
        depth = next((i for i, item in enumerate(stack) if item.mention.end == here), len(stack))
        crossing = [item for item in stack[depth:] if item.mention.end > here]
        yield "</span>" * len(stack[depth:])
        yield from (item.number() for item in numbered.get(here, ()))
        stack[depth:] = [*crossing, *starting.get(here, ())]
        yield from (item.tag("ac-mention", item.mention.start == here) for item in stack[depth:])
        words = escape(text[here:following])
        # The pointer is over every mention around these words, but means only the innermost.
        yield f'<span data-points="{stack[-1].chain}">{words}</span>' if stack else words
