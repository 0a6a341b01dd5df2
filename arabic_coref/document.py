"""The one data model. Every offset is half-open and counts code points of `Document.text`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, Any, overload

from arabic_coref.text.normalise import bare
from arabic_coref.text.pronouns import ATTACHED_PRONOUNS, INDEPENDENT_PRONOUNS, is_attached

if TYPE_CHECKING:
    from arabic_coref.render import ResolvedText

Span = tuple[int, int]

# About 850,000 words: well past a long book.
MAX_CHARACTERS = 5_000_000


class Kind(str, Enum):
    """What a mention is made of. Members compare equal to their strings."""

    NAME = "name"
    NOUN_PHRASE = "noun_phrase"
    PRONOUN = "pronoun"
    ATTACHED_PRONOUN = "attached_pronoun"
    DROPPED_SUBJECT = "dropped_subject"

    def __str__(self) -> str:
        return self.value


@dataclass(frozen=True, slots=True)
class Mention:
    """A stretch of text that refers to something. A dropped subject is empty: `start == end`.

    `heads` are the spans of its head words, where known. `confidence` is the probability that it
    belongs with the earlier mentions of its cluster; first mentions and gold labels have none.
    """

    start: int
    end: int
    text: str
    kind: Kind
    heads: tuple[Span, ...] = ()
    confidence: float | None = None

    @classmethod
    def at(cls, text: str, start: int, end: int, confidence: float | None = None) -> Mention:
        """The mention at these offsets. Names need tags, so here they count as noun phrases."""
        form = bare(text[start:end])
        if start == end:
            kind = Kind.DROPPED_SUBJECT
        elif form in ATTACHED_PRONOUNS and is_attached(text, start, form):
            kind = Kind.ATTACHED_PRONOUN
        elif form in INDEPENDENT_PRONOUNS:
            kind = Kind.PRONOUN
        else:
            kind = Kind.NOUN_PHRASE
        return cls(start, end, text[start:end], kind, confidence=confidence)

    @property
    def span(self) -> Span:
        return self.start, self.end


@dataclass(frozen=True)
class Cluster(Sequence[Mention]):
    """The mentions of one entity, in text order."""

    mentions: tuple[Mention, ...]

    @property
    def main(self) -> Mention:
        """What best names the entity: its first name, else noun phrase, else written mention."""
        return min(self.mentions, key=lambda mention: list(Kind).index(mention.kind))

    @property
    def spans(self) -> list[Span]:
        return [mention.span for mention in self.mentions]

    @overload
    def __getitem__(self, index: int) -> Mention: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Mention]: ...
    def __getitem__(self, index: int | slice) -> Mention | Sequence[Mention]:
        return self.mentions[index]

    def __iter__(self) -> Iterator[Mention]:
        return iter(self.mentions)

    def __len__(self) -> int:
        return len(self.mentions)

    def __repr__(self) -> str:
        return f"Cluster({[mention.text for mention in self.mentions]})"


@dataclass(frozen=True, slots=True)
class Token:
    """A token of a corpus that comes tokenised, with whatever that corpus says about it.

    `tag` is the corpus's own tag and `upos` the Universal one. `governor` is the dependency head's
    index in the sentence, -1 for the root. `parse` is a CoNLL-2012 parse bit, such as `(S(NP*`.
    """

    start: int
    end: int
    tag: str | None = None
    upos: str | None = None
    governor: int | None = None
    relation: str | None = None
    parse: str | None = None
    speaker: str | None = None


@dataclass
class Document:
    """A text, untouched, and its clusters.

    `sentences` is set only where the text came tokenised. `candidates` are mentions proposed by a
    separate detector. `metadata` keeps the keys of an input record that mean nothing to us.
    """

    text: str
    clusters: list[Cluster] = field(default_factory=list)
    id: str | int | None = None
    genre: str | None = None
    sentences: list[list[Token]] | None = field(default=None, repr=False)
    candidates: list[Span] | None = field(default=None, repr=False)
    metadata: dict[str, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def from_spans(cls, text: str, clusters: Iterable[Iterable[Span]], **fields: Any) -> Document:
        """A document whose clusters are given as offsets, in any order."""
        ordered = sorted(sorted((start, end) for start, end in cluster) for cluster in clusters)
        mentions = (tuple(Mention.at(text, *span) for span in spans) for spans in ordered if spans)
        return cls(text, [Cluster(group) for group in mentions], **fields)

    @property
    def mentions(self) -> list[Mention]:
        """Every mention of every cluster, in text order."""
        return sorted((m for cluster in self.clusters for m in cluster), key=lambda m: m.span)

    def resolved_text(self, style: str = "replace") -> ResolvedText:
        """The text with names in place of pronouns, or in the "brackets" style, after them."""
        from arabic_coref.render import resolved_text

        return resolved_text(self, style)

    def _repr_html_(self) -> str:
        from arabic_coref.render import html_fragment

        return html_fragment(self)
