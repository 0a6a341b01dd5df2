"""Our own JSON Lines: a text and its clusters in character offsets. It keeps a whole `Document`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from arabic_coref.document import Document, Kind, Mention, Token
from arabic_coref.errors import InputError
from arabic_coref.formats import records
from arabic_coref.formats.clusters import in_text_order
from arabic_coref.formats.records import Record, as_list, as_span, show

# These names are long so that they do not meet a user's own "tokens" or "candidates".
_TOKENS = "sentence_tokens"
_CANDIDATES = "candidate_mentions"
_TOKEN_FIELDS = {
    "tag": str,
    "upos": str,
    "governor": int,
    "relation": str,
    "parse": str,
    "speaker": str,
}


def to_record(document: Document) -> Record:
    """The document as plain lists and dictionaries. `mentions` is parallel to `clusters`."""
    record: Record = {
        "id": document.id,
        "text": document.text,
        "clusters": [[list(span) for span in cluster.spans] for cluster in document.clusters],
        "mentions": [list(map(_describe, cluster)) for cluster in document.clusters],
    }
    if document.sentences is not None:
        record[_TOKENS] = [list(map(_describe_token, tokens)) for tokens in document.sentences]
    if document.candidates is not None:
        record[_CANDIDATES] = [list(span) for span in document.candidates]
    return records.with_other_fields(record, document)


def from_record(record: Mapping[str, Any]) -> Document:
    """The document of one JSON line. Only "text" is required."""
    if not isinstance(record, Mapping):
        raise InputError(f'a record must be an object with "text", not {show(record)}')
    text = records.text_of(record)
    known = {"id", "text", "clusters", _TOKENS, _CANDIDATES}
    groups = [
        [Mention.at(text, *as_span(span, len(text))) for span in as_list(cluster, "a cluster")]
        for cluster in as_list(record.get("clusters"), '"clusters"')
    ]
    if "clusters" in record and _is_ours(record.get("mentions")):
        known.add("mentions")
        groups = _add_details(text, groups, record["mentions"])
    document = Document(
        text,
        in_text_order(groups),
        id=records.id_of(record, "id"),
        **records.other_fields(record, known),
    )
    if record.get(_TOKENS) is not None:
        document.sentences = _read_sentences(record[_TOKENS], len(text))
    if record.get(_CANDIDATES) is not None:
        spans = as_list(record[_CANDIDATES], f'"{_CANDIDATES}"')
        document.candidates = [as_span(span, len(text)) for span in spans]
    return document


def _describe(mention: Mention) -> Record:
    return {
        "text": mention.text,
        "kind": mention.kind.value,
        "heads": [list(head) for head in mention.heads],
        "confidence": mention.confidence,
    }


def _describe_token(token: Token) -> Record:
    fields = {name: getattr(token, name) for name in ("start", "end", *_TOKEN_FIELDS)}
    return {name: value for name, value in fields.items() if value is not None}


def _is_ours(mentions: Any) -> bool:
    """Whether this is what `to_record` writes. Tweets, for one, have "mentions" of their own."""
    return isinstance(mentions, list) and all(
        isinstance(group, list) and all(isinstance(m, dict) and "kind" in m for m in group)
        for group in mentions
    )


def _add_details(
    text: str, groups: list[list[Mention]], details: list[list[Record]]
) -> list[list[Mention]]:
    """Adds what "mentions" says. People correct "clusters" and leave it, so it may be stale."""
    detailed = [list(group) for group in groups]
    for group, described in zip(detailed, details, strict=False):
        if [mention.text for mention in group] == [entry.get("text") for entry in described]:
            group[:] = [_with_details(text, *pair) for pair in zip(group, described, strict=True)]
    return detailed


def _with_details(text: str, mention: Mention, details: Record) -> Mention:
    if details["kind"] not in list(Kind):
        raise InputError(f'"kind" must be one of {", ".join(Kind)}, not {show(details["kind"])}')
    confidence = details.get("confidence")
    if confidence is not None and not (
        isinstance(confidence, int | float) and 0 <= confidence <= 1
    ):
        raise InputError(f'"confidence" must be a number from 0 to 1, not {show(confidence)}')
    heads = tuple(as_span(head, len(text)) for head in as_list(details.get("heads"), '"heads"'))
    return replace(mention, kind=Kind(details["kind"]), heads=heads, confidence=confidence)


def _read_sentences(value: Any, limit: int) -> list[list[Token]]:
    sentences, previous_end = [], 0
    for sentence in as_list(value, f'"{_TOKENS}"'):
        entries = as_list(sentence, "a sentence")
        tokens = []
        for entry in entries:
            token = _read_token(entry, limit)
            if not previous_end <= token.start < token.end:
                raise InputError(f"the token {show(entry)} is empty or overlaps the one before it")
            if not -1 <= (token.governor or 0) < len(entries):
                raise InputError(f"the governor of the token {show(entry)} is not in its sentence")
            tokens.append(token)
            previous_end = token.end
        sentences.append(tokens)
    return sentences


def _read_token(entry: Any, limit: int) -> Token:
    if not isinstance(entry, dict):
        raise InputError(f'a token must be an object with "start" and "end", not {show(entry)}')
    fields = {name: entry[name] for name in _TOKEN_FIELDS if entry.get(name) is not None}
    for name, value in fields.items():
        if type(value) is not _TOKEN_FIELDS[name]:
            raise InputError(f'the "{name}" of a token cannot be {show(value)}')
    return Token(*as_span([entry.get("start"), entry.get("end")], limit), **fields)
