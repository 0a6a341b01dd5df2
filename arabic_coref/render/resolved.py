"""A text with its pronouns resolved, and the way back from it to the source."""

from array import array
from collections.abc import Iterable

from arabic_coref.document import Document, Span
from arabic_coref.errors import InputError
from arabic_coref.render.rewriter import Edit, Rewriter


class ResolvedText(str):
    """A string that knows where in the document's text each of its characters came from."""

    _starts: "array[int]"
    _ends: "array[int]"

    def source_span(self, start: int, end: int) -> Span:
        """The span of the source that `self[start:end]` came from.

        A name that was put in comes from its pronoun, or from the empty span of a dropped subject.
        """
        if not 0 <= start <= end <= len(self):
            raise InputError(f"[{start}, {end}] is not a span of a text of length {len(self)}")
        if start == end:
            return self._starts[start], self._starts[start]
        return min(self._starts[start:end]), max(self._ends[start:end])


def resolved_text(document: Document, style: str = "replace") -> ResolvedText:
    """The text with names in place of pronouns, or in the "brackets" style, after them."""
    styles = {"replace": Rewriter.replacements, "brackets": Rewriter.glosses}
    if style not in styles:
        raise InputError(f'the style is "replace" or "brackets", not {style!r}')
    if not any(mention.heads for cluster in document.clusters for mention in cluster):
        from arabic_coref.syntax import annotate  # a page or a listing need not load the tagger

        document = annotate(document)
    return _apply(document.text, styles[style](Rewriter(document)))


def _apply(source: str, edits: Iterable[Edit]) -> ResolvedText:
    pieces: list[str] = []
    starts, ends = array("q"), array("q")
    done, size = 0, len(source)
    ordered = sorted(edits, key=lambda edit: (edit.start, edit.end))
    for start, end, text, origin in [*ordered, Edit(size, size, "", (size, size))]:
        pieces += [source[done:start], text]
        starts.extend([*range(done, start), *[origin[0]] * len(text)])
        ends.extend([*range(done + 1, start + 1), *[origin[1]] * len(text)])
        done = end
    starts.append(size)
    resolved = ResolvedText("".join(pieces))
    resolved._starts, resolved._ends = starts, ends
    return resolved
