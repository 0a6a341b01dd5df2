"""Files in, `Document`s out, and back."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from arabic_coref.document import Document
from arabic_coref.errors import InputError
from arabic_coref.formats import (
    conll,
    conllu,
    detection,
    files,
    folders,
    iahlt_jsonl,
    jsonl,
    records,
    text,
    tokens_jsonl,
)

__all__ = ["FORMATS", "read_documents", "write_documents"]

_LINE_FORMATS = {"text": text, "conll": conll, "conllu": conllu}
_RECORD_FORMATS = {"jsonl": jsonl, "tokens-jsonl": tokens_jsonl, "iahlt-jsonl": iahlt_jsonl}
FORMATS = (*_LINE_FORMATS, *_RECORD_FORMATS)


def read_documents(
    path: str | os.PathLike[str], format: str | None = None, encoding: str = "utf-8"
) -> Iterator[Document]:
    """The documents of a file, of a folder tree, or of standard input for "-", one at a time.

    Without a `format`, each file's name or content tells it. Bad input raises `InputError` once
    the documents before it have been given.
    """
    if format is not None:
        _check(format)
    path = os.fspath(path)
    if path != "-" and os.path.isdir(path):
        for file in folders.find_files(Path(path), format):
            name = file.relative_to(path).as_posix()
            yield from _read_file(str(file), name, format, encoding, in_folder=True)
    else:
        yield from _read_file(path, os.path.basename(path), format, encoding, in_folder=False)


def write_documents(documents: Iterable[Document], stream: TextIO, format: str) -> None:
    """Writes each document whole, as soon as it comes."""
    _check(format)
    if format in _RECORD_FORMATS:
        chunks = records.write(documents, _RECORD_FORMATS[format].to_record)
    else:
        chunks = _LINE_FORMATS[format].write(documents)
    for chunk in chunks:
        stream.write(chunk)
        stream.flush()


def _check(format: str) -> None:
    if format not in FORMATS:
        raise InputError(f"no format is called {format!r}; there are {', '.join(FORMATS)}")


def _read_file(
    path: str, name: str, format: str | None, encoding: str, in_folder: bool
) -> Iterator[Document]:
    def from_record(record: records.Record) -> Document:
        return _RECORD_FORMATS[format or detection.of_record(record)].from_record(record)

    with files.open_input(path, name, encoding) as source:
        found = format or detection.of_source(source)
        if found in _RECORD_FORMATS:
            yield from records.read(source, from_record, in_folder)
        else:
            yield from _LINE_FORMATS[found].read(source)
