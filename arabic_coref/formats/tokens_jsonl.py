"""Researchers' JSON Lines: `sentences` of words, and mentions in inclusive token offsets."""

from typing import Any

from arabic_coref.document import Document, Mention, Span
from arabic_coref.errors import InputError
from arabic_coref.formats import records
from arabic_coref.formats.clusters import in_text_order
from arabic_coref.formats.ontonotes import NO_VALUE, WordBuilder, genre_of, spell, value_of
from arabic_coref.formats.records import Record, as_list, as_span, show
from arabic_coref.formats.rows import Rows

_KNOWN = ("doc_key", "sentences", "speakers", "clusters", "pred_mentions")


def from_record(record: Record) -> Document:
    builder = _build(record)
    text = builder.text()

    def span_of(value: Any) -> Span:
        first, last = as_span(value, len(builder.rows) - 1)
        return builder.span(range(first, last + 1))

    groups = (
        [Mention.at(text, *span_of(mention)) for mention in as_list(cluster, "a cluster")]
        for cluster in as_list(record.get("clusters"), '"clusters"')
    )
    document = Document(
        text,
        in_text_order(groups),
        id=records.id_of(record, "doc_key"),
        sentences=builder.sentences,
        **records.other_fields(record, _KNOWN),
    )
    document.genre = document.genre or genre_of(document.id)
    if record.get("pred_mentions") is not None:
        document.candidates = list(
            map(span_of, as_list(record["pred_mentions"], '"pred_mentions"'))
        )
    return document


def _build(record: Record) -> WordBuilder:
    if "sentences" not in record:
        raise InputError(f'the record has no "sentences"; its keys are {show(list(record))}')
    sentences = [as_list(s, "a sentence") for s in as_list(record["sentences"], '"sentences"')]
    speakers = [as_list(s, "a sentence") for s in as_list(record.get("speakers"), '"speakers"')]
    speakers = speakers or [[NO_VALUE] * len(words) for words in sentences]
    if list(map(len, speakers)) != list(map(len, sentences)):
        raise InputError('"speakers" must have one entry for each word of "sentences"')
    builder = WordBuilder()
    for words, names in zip(sentences, speakers, strict=True):
        for word, name in zip(words, names, strict=True):
            if not isinstance(word, str) or not word:
                raise InputError(f"a word must be a string that is not empty, not {show(word)}")
            builder.add_word(word, speaker=None if name is None else value_of(str(name)))
        builder.end_sentence()
    return builder


def to_record(document: Document) -> Record:
    spans = [mention.span for mention in document.mentions]
    rows = Rows(document, spans + (document.candidates or []))
    record: Record = {
        "doc_key": document.id,
        "sentences": [spell(document.text, sentence) for sentence in rows.sentences],
        "speakers": [[token.speaker or NO_VALUE for token in s] for s in rows.sentences],
        "clusters": [list(map(rows.find, cluster.spans)) for cluster in document.clusters],
    }
    if document.candidates is not None:
        record["pred_mentions"] = list(map(rows.find, document.candidates))
    return records.with_other_fields(record, document)
