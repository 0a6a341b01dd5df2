"""Documents as HTML that needs no script and no other file."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.resources import files

from arabic_coref.document import Cluster, Document, Span
from arabic_coref.errors import InputError
from arabic_coref.render.markup import escape, mark_up
from arabic_coref.text.letters import is_arabic
from arabic_coref.text.normalise import bare

_GOLDEN_ANGLE = 137.5  # keeps the hues of neighbouring numbers far apart
_HEAD = """<!doctype html>
<html lang="ar">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>arabic-coref</title>
<style>body { max-width: 70em; margin: auto; }</style>
"""
_LEGEND = (
    '<div class="ac-legend" dir="ltr" lang="en">'
    '<span class="ac-unmatched">not a mention on the other side</span>'
    '<span class="ac-mislinked">in another chain on the other side</span></div>'
)

Chains = Mapping[int, Cluster]


def html_page(documents: Iterable[Document]) -> Iterator[str]:
    """The pieces of one page. Each document is read only when the page reaches it."""
    return _page(map(_view, documents))


def html_fragment(document: Document) -> str:
    """One document with its styles, to put inside another page."""
    view, chains = _view(document)
    return _shared_style() + _chain_style(range(1, chains + 1)) + view


def comparison_page(pairs: Iterable[tuple[Document, Document]]) -> Iterator[str]:
    """The pieces of a page that sets each gold document beside its prediction."""
    return _page(_comparison(gold, predicted) for gold, predicted in pairs)


def _page(views: Iterable[tuple[str, int]]) -> Iterator[str]:
    yield _HEAD + _shared_style()
    styled = 0
    for view, chains in views:
        yield _chain_style(range(styled + 1, chains + 1)) + view
        styled = max(styled, chains)
    yield "</html>\n"


def _shared_style() -> str:
    return f"<style>\n{files(__package__).joinpath('views.css').read_text('utf-8')}</style>\n"


def _chain_style(numbers: Iterable[int]) -> str:
    """The rules for a number are the same in every view, so views on one page cannot clash."""
    rules = "".join(
        f'.arabic-coref [data-chain="{n}"] {{ --hue: {(110 + n * _GOLDEN_ANGLE) % 360}; }}\n'
        f'.arabic-coref:has([data-points="{n}"]:hover, [data-chain="{n}"]:focus) [data-chain="{n}"]'
        " { background: oklch(0.8 0.16 var(--hue)); }\n"
        for n in numbers
    )
    return rules and f"<style>\n{rules}</style>\n"


def _view(document: Document) -> tuple[str, int]:
    """A document's element, and the highest chain number in it."""
    chains = dict(enumerate(document.clusters, 1))
    return _frame(document, _side(document.text, chains, {})), len(chains)


def _comparison(gold: Document, predicted: Document) -> tuple[str, int]:
    if gold.text != predicted.text:
        raise InputError(f"the gold and predicted texts of document {gold.id} differ")
    key = dict(enumerate(gold.clusters, 1))
    response = _number_like(key, predicted.clusters)
    sides = "".join(
        f'<div><div class="ac-title" lang="en">{title}</div>'
        f"{_side(gold.text, chains, _faults(chains, other))}</div>"
        for title, chains, other in (("Gold", key, response), ("Predicted", response, key))
    )
    view = _frame(gold, f'<div class="ac-sides">{sides}</div>{_LEGEND}')
    return view, max([0, *key, *response])


def _numbers_by_span(chains: Chains) -> dict[Span, int]:
    return {span: number for number, cluster in chains.items() for span in cluster.spans}


def _number_like(key: Chains, clusters: Sequence[Cluster]) -> Chains:
    """Each cluster takes the number of the free key chain that it shares most with, if any."""
    in_key = _numbers_by_span(key)
    shared = Counter(
        (index, in_key[span])
        for index, cluster in enumerate(clusters)
        for span in cluster.spans
        if span in in_key
    )
    chains: dict[int, Cluster] = {}
    left = dict(enumerate(clusters))
    for (index, number), _ in shared.most_common():
        if index in left and number not in chains:
            chains[number] = left.pop(index)
    chains.update(enumerate(left.values(), len(key) + 1))
    return dict(sorted(chains.items()))


def _faults(chains: Chains, other: Chains) -> dict[Span, str]:
    """The class of each mention that the other side does not have in the same chain."""
    theirs = _numbers_by_span(other)
    return {
        span: "ac-mislinked" if span in theirs else "ac-unmatched"
        for span, number in _numbers_by_span(chains).items()
        if theirs.get(span) != number
    }


def _frame(document: Document, content: str) -> str:
    arabic = any(map(is_arabic, bare(document.text)))
    language = 'dir="rtl" lang="ar"' if arabic else 'dir="ltr" lang=""'
    if document.id is not None:
        content = f'<div class="ac-title"><bdi>{escape(str(document.id))}</bdi></div>{content}'
    # Notebooks would otherwise typeset whatever lies between two dollar signs.
    classes = "arabic-coref tex2jax_ignore mathjax_ignore"
    return f'<div class="{classes}" {language}>{content}</div>\n'


def _side(text: str, chains: Chains, classes: Mapping[Span, str]) -> str:
    entities = "".join(
        f'<li data-chain="{number}" data-points="{number}" tabindex="0"><b>{number}</b> '
        f"<bdi>{escape(cluster.main.text or chr(0x2205))}</bdi> "
        f"<small>&times;{len(cluster)}</small></li>"
        for number, cluster in chains.items()
    )
    listing = entities and f'<ul class="ac-entities">{entities}</ul>'
    return f'<div class="ac-text">{mark_up(text, chains, classes)}</div>{listing}'
