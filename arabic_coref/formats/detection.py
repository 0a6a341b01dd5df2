"""Tells a format from a file's name, its first line, or a JSON record's keys."""

import re

from arabic_coref.formats import conll
from arabic_coref.formats.files import Source
from arabic_coref.formats.records import Record

# Here "jsonl" stands for all three JSON Lines formats, which `of_record` tells apart.
_ENDINGS = {
    "text": (".txt", ".text"),
    "jsonl": (".jsonl", ".jsonlines", ".ndjson", ".json"),
    "conll": (".conll", "_conll"),
    "conllu": (".conllu",),
}
_FIRST_LINES = {
    "jsonl": re.compile(r'\{\s*"'),
    "conll": conll.BEGIN,
    "conllu": re.compile(
        r"#\s*(newdoc|newpar|sent_id|global\.|text\s*=|generator\s*=)|1(-\d+)?(\t[^\t]+){9}$"
    ),
}


def by_name(name: str) -> str | None:
    return next((f for f, endings in _ENDINGS.items() if name.lower().endswith(endings)), None)


def of_source(source: Source) -> str:
    """The name decides, except that many files called `.conll` are CoNLL-U."""
    named = by_name(source.name)
    if named and named != "conll":
        return named
    line = source.first_line()
    seen = next((f for f, pattern in _FIRST_LINES.items() if pattern.match(line)), None)
    return seen or named or "text"


def of_record(record: Record) -> str:
    clusters = record.get("clusters")
    if isinstance(clusters, list) and any(isinstance(cluster, dict) for cluster in clusters):
        return "iahlt-jsonl"
    keyed = "doc_key" in record and "id" not in record
    if "sentences" in record and (keyed or "text" not in record):
        return "tokens-jsonl"
    return "iahlt-jsonl" if keyed and not clusters else "jsonl"
