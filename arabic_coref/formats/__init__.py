"""Files in, `Document`s out, and back."""

import os
from collections.abc import Iterable, Iterator
from typing import TextIO

from arabic_coref.document import Document
from arabic_coref.formats import jsonl, records, text
from arabic_coref.formats.files import open_input


def read_documents(
    path: str | os.PathLike[str], format: str | None = None, encoding: str = "utf-8"
) -> Iterator[Document]:
    path = os.fspath(path)
    with open_input(path, os.path.basename(path), encoding) as source:
        if format == "jsonl" or (format is None and path.endswith(".jsonl")):
            yield from records.read(source, jsonl.from_record)
        else:
            yield from text.read(source)


def write_documents(documents: Iterable[Document], stream: TextIO, format: str) -> None:
    writers = {"text": text.write, "jsonl": lambda given: records.write(given, jsonl.to_record)}
    for chunk in writers[format](documents):
        stream.write(chunk)
        stream.flush()
