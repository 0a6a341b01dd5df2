"""Gives every written mention its heads, and tells names from other noun phrases."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from arabic_coref.document import Cluster, Document, Kind, Mention, Span
from arabic_coref.errors import InputError
from arabic_coref.syntax import shipped
from arabic_coref.syntax.corpus import TaggedDocument
from arabic_coref.syntax.detector import Detector
from arabic_coref.syntax.names import chain_key
from arabic_coref.syntax.phrase import Heads, Phrase
from arabic_coref.syntax.tagger import LinearTagger, Tagger
from arabic_coref.syntax.untagged import UntaggedDocument
from arabic_coref.text.clitics import Place
from arabic_coref.text.normalise import bare
from arabic_coref.text.units import Unit, cut_document

_NOMINAL = (Kind.NAME, Kind.NOUN_PHRASE)


def annotate(document: Document, units: Sequence[Unit] | None = None) -> Document:
    """The same Arabic document, with heads on every written mention and `Kind.NAME` on names.

    A corpus's own tags and parses are used if they can be read, and otherwise the shipped tagger.
    `units` is `cut_document(document)`, for a caller that has it already.
    """
    try:
        return annotate_with(shipped.detector(), document, units=units)
    except InputError:  # the tags are of no set that we know
        return annotate_with(shipped.detector(), document, shipped.tagger(), units=units)


def annotate_with(
    detector: Detector,
    document: Document,
    tagger: Tagger | None = None,
    tag_set: str | None = None,
    units: Sequence[Unit] | None = None,
) -> Document:
    """As `annotate`, with any detector. A `tagger` replaces the document's own tags."""
    if not document.clusters:
        return document
    source = phrase_source(document, detector.language, tagger, tag_set, units)
    phrases: dict[Span, Phrase] = {}
    for cluster in document.clusters:
        nominal = [mention for mention in cluster if mention.kind in _NOMINAL]
        referring = Counter(chain_key(bare(m.text)) for m in nominal if m is not cluster[0])
        for mention in nominal:
            if phrase := source.phrase(mention.span, referring):
                phrases[mention.span] = phrase
    heads = dict(zip(phrases, _detect_once_each(detector, phrases.values()), strict=True))
    clusters = [
        Cluster(tuple(_with_heads(m, phrases.get(m.span), heads.get(m.span, ())) for m in cluster))
        for cluster in document.clusters
    ]
    return replace(document, clusters=clusters)


def phrase_source(
    document: Document,
    language: str,
    tagger: Tagger | None = None,
    tag_set: str | None = None,
    units: Sequence[Unit] | None = None,
) -> TaggedDocument | UntaggedDocument:
    """What makes phrases of a document's spans: its own tags, unless it has none or a `tagger`."""
    tokens = (token for sentence in document.sentences or () for token in sentence)
    if tagger is None and any(token.upos or token.tag for token in tokens):
        return TaggedDocument(document, tag_set)
    if language != "ar":
        raise InputError(f"only Arabic can be tagged here: text in {language!r} needs its own tags")
    tagger = tagger or shipped.tagger()
    segmenter = (tagger if isinstance(tagger, LinearTagger) else shipped.tagger()).segmenter
    units = cut_document(document) if units is None else units
    return UntaggedDocument(document, units, tagger, segmenter)


def _detect_once_each(detector: Detector, phrases: Collection[Phrase]) -> list[Heads]:
    """A document repeats its mentions, and equal words have equal heads."""
    keys = [(*(word[:2] for word in phrase.words), phrase.embedded) for phrase in phrases]
    distinct = dict(zip(keys, phrases, strict=True))
    heads = dict(zip(distinct, detector.detect(list(distinct.values())), strict=True))
    return [heads[key] for key in keys]


def _with_heads(mention: Mention, phrase: Phrase | None, heads: Heads) -> Mention:
    if mention.start == mention.end:
        return mention
    spans: tuple[Span, ...] = (mention.span,)
    kind = mention.kind
    if phrase is not None:
        words = [phrase.words[head] for head in sorted({_host(phrase, head) for head in heads})]
        spans = tuple(word.span for word in words)
        kind = Kind.NAME if all(word.tag == "PROPN" for word in words) else Kind.NOUN_PHRASE
    return Mention(mention.start, mention.end, mention.text, kind, spans, mention.confidence)


def _host(phrase: Phrase, index: int) -> int:
    """The word at `index`, or the one it leans on if it is a clitic."""
    words = phrase.words
    index -= index > 0 and words[index].place == Place.SUFFIX
    while index + 1 < len(words) and words[index].place in (Place.CONJUNCTION, Place.PREPOSITION):
        index += 1
    return index
