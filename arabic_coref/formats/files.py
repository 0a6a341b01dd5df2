"""Opening the files that users give and ask for."""

import io
import os
import re
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TextIO

from arabic_coref.document import MAX_CHARACTERS
from arabic_coref.errors import InputError

TOO_LONG = f"the document is longer than the limit of {MAX_CHARACTERS:,} characters"

# A JSON line is longer than its text: six times if it is escaped, and it holds mentions too.
_MAX_LINE = 10 * MAX_CHARACTERS
_ESCAPED_BYTE = re.compile("[\ud800-\udfff]")
_ADVICE = "name the file's encoding with --encoding, such as windows-1256 or utf-16"
# What people take for text files, each with its suffixes and its first bytes.
_NOT_PLAIN = {
    "a PDF file": ((".pdf",), (b"%PDF-",)),
    "a Word file": ((".doc", ".docx"), (b"\xd0\xcf\x11\xe0", b"{\\rtf")),
    "a Word file or another zip archive": ((), (b"PK\x03\x04",)),
    "a gzip archive": ((), (b"\x1f\x8b",)),
}


class Source:
    """The lines of one input. `name` is what to call a document that has no id of its own."""

    def __init__(self, stream: TextIO, path: str, name: str, encoding: str) -> None:
        self.path = path
        self.name = os.fsencode(name).decode(errors="replace")
        self._stream = stream
        self._encoding = encoding
        self._ahead: list[str] = []
        self._read = 0

    def unnamed(self, number: int) -> str:
        """An id for the file's nth document, which has none."""
        return self.name if number == 1 else f"{self.name}_{number}"

    def first_line(self) -> str:
        """The first line that is not blank, which stays unread."""
        while line := self._readline():
            self._ahead.append(line)
            if line.strip():
                break
        return line.strip()

    def raw_lines(self) -> Iterator[str]:
        """Each line as it was typed, with its line end."""
        yield from self._ahead
        yield from iter(self._readline, "")

    def __iter__(self) -> Iterator[tuple[int, str]]:
        """Each line with its number. Files joined by `cat` have byte order marks inside."""
        for number, line in enumerate(self.raw_lines(), 1):
            yield number, line.strip(" \t\r\n").removeprefix("\ufeff")

    def error(self, number: int, cause: object) -> InputError:
        return InputError(f"{self.path}, line {number}: {cause}")

    @contextmanager
    def at(self, number: int) -> Iterator[None]:
        """Adds the file and this line to any `InputError` raised inside."""
        try:
            yield
        except InputError as error:
            raise self.error(number, error) from None

    def _readline(self) -> str:
        self._read += 1
        try:
            line = self._stream.readline(_MAX_LINE)
        except UnicodeError:
            raise self._undecodable() from None
        if len(line) == _MAX_LINE:
            raise self.error(self._read, TOO_LONG)
        if _ESCAPED_BYTE.search(line):
            raise self._undecodable()
        if "\0" in line:  # Arabic in UTF-16 is otherwise valid UTF-8
            raise self.error(self._read, f"text cannot hold a NUL; remove it, or {_ADVICE}")
        return line.removeprefix("\ufeff") if self._read == 1 else line

    def _undecodable(self) -> InputError:
        return self.error(self._read, f"this is not {self._encoding} text; {_ADVICE}")


@contextmanager
def open_input(path: str, name: str, encoding: str) -> Iterator[Source]:
    """A file, or standard input for "-"."""
    with ExitStack() as stack:
        binary: Any = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
        buffer = binary if isinstance(binary, io.BufferedReader) else io.BufferedReader(binary)
        label = "standard input" if path == "-" else path
        for kind, (suffixes, signatures) in _NOT_PLAIN.items():
            if path.lower().endswith(suffixes) or buffer.peek(8).startswith(signatures):
                raise InputError(f"{label}: this is {kind}; save or extract it as plain text first")
        try:
            # Bad bytes are escaped, not raised, so that the lines before them are still read.
            stream = io.TextIOWrapper(buffer, encoding, "surrogateescape", newline="")
        except LookupError:
            raise InputError(f"--encoding: no text encoding is called {encoding!r}") from None
        stack.callback(stream.detach)
        yield Source(stream, label, name, encoding)


@contextmanager
def open_output(path: str | os.PathLike[str] | None) -> Iterator[TextIO]:
    """Standard output for None or "-". A file takes its name only once all of it is written."""
    if path is None or path == "-":
        yield sys.stdout
        return
    # A pipe or a device cannot be replaced, and `open` refuses a folder's name, such as "out/".
    if not os.path.basename(path) or os.path.exists(path) and not os.path.isfile(path):
        with open(path, "w", encoding="utf-8", newline="") as stream:
            yield stream
        return
    target = Path(path).resolve()
    partial = target.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with open(partial, "x", encoding="utf-8", newline="") as stream:
            if target.exists():
                shutil.copymode(target, partial)
            yield stream
        os.replace(partial, target)
    except OSError as error:
        if error.filename == str(partial):
            error.filename = os.fspath(path)
        raise
    finally:
        if partial.exists():
            partial.unlink()
