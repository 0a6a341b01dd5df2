"""Cuts input files into pieces of work that are the same on every run, and reads them."""

import hashlib
import io
import json
import os
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from pyarrow import ArrowException
from pyarrow.parquet import ParquetFile

from arabic_coref.batch.storage import open_file
from arabic_coref.document import Document
from arabic_coref.errors import InputError, one_line
from arabic_coref.formats import jsonl, records

_READ_BYTES = 1 << 20


class Shard(NamedTuple):
    """The lines that start in a range of a file's bytes, or a range of a row group's rows."""

    path: str
    start: int
    end: int
    row_group: int = 0

    @property
    def name(self) -> str:
        file = hashlib.sha256(self.path.encode()).hexdigest()[:12]
        return f"part-{file}-{self.row_group:05}-{self.start:013}"


def is_parquet(path: str) -> bool:
    return path.lower().endswith(".parquet")


def plan(path: str, size: int, shard_bytes: int) -> list[Shard]:
    if not is_parquet(path):
        return [Shard(path, start, start + shard_bytes) for start in range(0, size, shard_bytes)]
    try:
        with open_file(path) as file:
            parquet = ParquetFile(file)
    except ArrowException as error:
        raise InputError(f"{path}: is not a Parquet file ({one_line(error)})") from None
    if "text" not in (columns := parquet.schema_arrow.names):
        raise InputError(f'{path}: has no column "text"; its columns are {records.show(columns)}')
    metadata = parquet.metadata
    shards = []
    for number in range(metadata.num_row_groups):
        group = metadata.row_group(number)
        step = max(1, group.num_rows * shard_bytes // max(1, group.total_byte_size))
        shards += [Shard(path, row, row + step, number) for row in range(0, group.num_rows, step)]
    return shards


def read(shard: Shard, refuse: Callable[[str], object]) -> Iterator[Document]:
    """The shard's documents. `refuse` is told the place and the fault of every other record."""
    for place, parse in (_rows if is_parquet(shard.path) else _lines)(shard):
        try:
            document = jsonl.from_record(parse())
        except InputError as error:
            refuse(f"{shard.path}, {place}: {error}")
            continue
        if document.id is None:
            document.id = f"{os.path.basename(shard.path)}, {place}"
        yield document


_Records = Iterator[tuple[str, Callable[[], records.Record]]]


def _lines(shard: Shard) -> _Records:
    with io.BufferedReader(open_file(shard.path)) as file:
        if shard.start:
            file.seek(shard.start - 1)
            file.readline()  # the rest of a line that an earlier shard has
        while (start := file.tell()) < shard.end and (line := file.readline()):
            if line.strip():
                yield f"byte {start}", partial(_parse_line, line)


def _parse_line(line: bytes) -> records.Record:
    try:
        return records.parse(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("this is not UTF-8 text") from None


def _rows(shard: Shard) -> _Records:
    with open_file(shard.path) as file:
        # Unbuffered, it would hold the whole of a row group, which may be the whole file.
        parquet = ParquetFile(file, buffer_size=_READ_BYTES, pre_buffer=False)
        before = sum(parquet.metadata.row_group(n).num_rows for n in range(shard.row_group))
        batches = parquet.iter_batches(shard.end - shard.start, row_groups=[shard.row_group])
        done = 0
        for batch in batches:
            for row in range(max(shard.start, done), min(shard.end, done + len(batch))):
                yield f"row {before + row + 1}", partial(_parse_row, batch.slice(row - done, 1))
            done += len(batch)
            if done >= shard.end:
                return


def _parse_row(row: Any) -> records.Record:
    try:
        # Dates and the like become strings, as JSON has no others.
        return json.loads(json.dumps(row.to_pylist()[0], default=str))
    except UnicodeDecodeError:
        raise InputError("this is not UTF-8 text") from None
