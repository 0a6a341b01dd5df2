"""Resolves one shard at a time into one file."""

import io
import json
from collections.abc import Iterable
from typing import Any

import pyarrow as pa
from pyarrow.parquet import write_table

from arabic_coref.batch import shards
from arabic_coref.batch.storage import write_file
from arabic_coref.document import Document
from arabic_coref.formats import jsonl, write_documents
from arabic_coref.runtime.resolver import Resolver

REFUSED = "_refused"

_SPANS = pa.list_(pa.list_(pa.int64()))
_MENTION = pa.struct(
    {"text": pa.string(), "kind": pa.string(), "heads": _SPANS, "confidence": pa.float64()}
)
_SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "text": pa.string(),
        "clusters": pa.list_(_SPANS),
        "mentions": pa.list_(pa.list_(_MENTION)),
        "metadata": pa.string(),
    }
)


class ShardWorker:
    """Doing a shard twice, as happens when a worker dies, writes the same files twice."""

    def __init__(self, output: str, format: str, model: str | None, min_confidence: float) -> None:
        self._output = output
        self._format = format
        self._resolver = Resolver.load(model, min_confidence=min_confidence, threads=1)

    def __call__(self, row: dict[str, Any]) -> dict[str, str]:
        shard = shards.Shard(**row)
        refused: list[str] = []
        documents = self._resolver.pipe(shards.read(shard, refused.append))
        content = _parquet(documents) if self._format == "parquet" else _jsonl(documents)
        if refused:
            report = "".join(f"{message}\n" for message in refused)
            write_file(
                f"{self._output}/{REFUSED}/{shard.name}.txt", report.encode(errors="replace")
            )
        # Last, because this file is what marks the shard as done.
        write_file(f"{self._output}/{shard.name}.{self._format}", content)
        return {"name": shard.name}


def _jsonl(documents: Iterable[Document]) -> bytes:
    stream = io.StringIO()
    write_documents(documents, stream, "jsonl")
    return stream.getvalue().encode()


def _parquet(documents: Iterable[Document]) -> bytes:
    rows = []
    for record in map(jsonl.to_record, documents):
        row = {key: record.pop(key) for key in ("text", "clusters", "mentions")}
        row["id"] = str(record.pop("id"))
        rows.append({**row, "metadata": json.dumps(record, ensure_ascii=False)})
    stream = io.BytesIO()
    write_table(pa.Table.from_pylist(rows, _SCHEMA), stream)
    return stream.getvalue()
