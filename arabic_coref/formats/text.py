"""Plain text: one document a file, with every character as it was typed."""

from collections.abc import Iterable, Iterator

from arabic_coref.document import MAX_CHARACTERS, Document
from arabic_coref.errors import InputError
from arabic_coref.formats.files import TOO_LONG, Source


def read(source: Source) -> Iterator[Document]:
    lines, length = [], 0
    for line in source.raw_lines():
        lines.append(line)
        length += len(line)
        if length > MAX_CHARACTERS:
            raise InputError(f"{source.path}: {TOO_LONG}")
    yield Document("".join(lines), id=source.name)


def write(documents: Iterable[Document]) -> Iterator[str]:
    """The texts alone, with a blank line between two."""
    gap = ""
    for document in documents:
        yield gap + document.text
        gap = "\n" if document.text.endswith("\n") else "\n\n"
