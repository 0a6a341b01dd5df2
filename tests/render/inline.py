"""Documents written inline: `{1:text}` is a mention of chain 1, and `{1N:text}` a name."""

import re
from collections import defaultdict
from dataclasses import replace

from arabic_coref.document import Cluster, Document, Kind, Mention


def parse(marked, **fields):
    text, opened, spans = "", [], defaultdict(list)
    for piece in re.split(r"(\{\dN?:|\})", marked):
        if piece.startswith("{"):
            opened.append((piece[1], "N" in piece, len(text)))
        elif piece == "}":
            chain, is_name, start = opened.pop()
            spans[chain].append((start, len(text), is_name))
        else:
            text += piece
    clusters = [
        Cluster(tuple(_mention(text, *span) for span in sorted(spans[chain])))
        for chain in sorted(spans)
    ]
    return Document(text, clusters, **fields)


def _mention(text, start, end, is_name):
    """With heads, as the resolver gives it, so that no test depends on the tagger."""
    mention = Mention.at(text, start, end)
    heads = ((start, end),) if start < end else ()
    return replace(mention, heads=heads, kind=Kind.NAME if is_name else mention.kind)
