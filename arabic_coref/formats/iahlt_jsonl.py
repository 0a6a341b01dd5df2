"""IAHLT's JSON Lines. The zero-width spaces between morphemes stay: normalising ignores them."""

from dataclasses import replace
from typing import Any

from arabic_coref.document import Document, Mention
from arabic_coref.errors import InputError
from arabic_coref.formats import records
from arabic_coref.formats.clusters import in_text_order
from arabic_coref.formats.records import Record, as_list, as_span, show


def from_record(record: Record) -> Document:
    text = records.text_of(record)
    groups = (_mentions(text, cluster) for cluster in as_list(record.get("clusters"), '"clusters"'))
    document = Document(
        text,
        in_text_order(groups),
        id=records.id_of(record, "doc_key"),
        **records.other_fields(record, ("doc_key", "text", "clusters")),
    )
    if document.metadata.get("metadata") == {}:
        del document.metadata["metadata"]
    return document


def _mentions(text: str, cluster: Any) -> list[Mention]:
    if not isinstance(cluster, dict) or "mentions" not in cluster:
        raise InputError(f'a cluster must be an object with "mentions", not {show(cluster)}')
    triples = (
        as_list(triple, "a mention") for triple in as_list(cluster["mentions"], '"mentions"')
    )
    return [Mention.at(text, *as_span(triple[:2], len(text))) for triple in triples]


def to_record(document: Document) -> Record:
    metadata = dict(document.metadata)
    record: Record = {
        "text": document.text,
        "doc_key": document.id,
        "metadata": metadata.pop("metadata", {}),
        "clusters": [
            {"metadata": {}, "mentions": [[*span, {}] for span in cluster.spans]}
            for cluster in document.clusters
        ],
    }
    return records.with_other_fields(record, replace(document, metadata=metadata))
