"""What the three JSON Lines formats share: a record a line, and checks of its fields."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any

from arabic_coref.document import MAX_CHARACTERS, Document, Span
from arabic_coref.errors import InputError
from arabic_coref.formats.files import TOO_LONG, Source

Record = dict[str, Any]

_SURROGATE = re.compile("[\ud800-\udfff]")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
# JSON allows these unescaped, but many programs end a line at them.
_LINE_END = re.compile("[\x85\u2028\u2029]")


def read(
    source: Source, from_record: Callable[[Record], Document], in_folder: bool
) -> Iterator[Document]:
    """A document for each line that is not blank. One without an id takes its line number.

    In a folder, whose files all have a first line, that follows the file's name.
    """
    for number, line in source:
        if line.strip():
            with source.at(number):
                document = from_record(parse(line))
            if document.id is None:
                document.id = f"{source.name}:{number}" if in_folder else number
            yield document


def write(documents: Iterable[Document], to_record: Callable[[Document], Record]) -> Iterator[str]:
    for document in documents:
        line = json.dumps(to_record(document), ensure_ascii=False)
        yield _LINE_END.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def parse(line: str) -> Record:
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise InputError(f"not valid JSON ({cause}); each line must be one whole object") from None
    except (ValueError, RecursionError):
        raise InputError("the JSON is nested too deeply or has too long a number") from None
    if not isinstance(record, dict):
        raise InputError(f"each line must be one JSON object, not {show(record)}")
    if _ESCAPED_SURROGATE.search(line):
        _refuse_surrogates(json.dumps(record, ensure_ascii=False))
    return record


def _refuse_surrogates(text: str) -> None:
    if match := _SURROGATE.search(text):
        raise InputError(f"\\u{ord(match[0]):04x} is a lone surrogate, half of a character")


def show(value: Any) -> str:
    """A value as a message quotes it."""
    shown = json.dumps(value, ensure_ascii=False, default=repr)
    return shown if len(shown) <= 60 else shown[:57] + "..."


def text_of(record: Mapping[str, Any]) -> str:
    if "text" not in record:
        raise InputError(f'the record has no "text"; its keys are {show(list(record))}')
    text = record["text"]
    if not isinstance(text, str):
        raise InputError(f'"text" must be a string, not {show(text)}')
    if len(text) > MAX_CHARACTERS:
        raise InputError(TOO_LONG)
    _refuse_surrogates(text)
    return text


def id_of(record: Mapping[str, Any], key: str) -> str | int | None:
    value = record.get(key)
    if isinstance(value, bool) or not isinstance(value, str | int | None):
        raise InputError(f'"{key}" must be a string or a whole number, not {show(value)}')
    return value


def as_list(value: Any, what: str) -> list[Any]:
    """A JSON list. Null is an empty one."""
    if not isinstance(value, list | tuple | None):
        raise InputError(f"{what} must be a list, not {show(value)}")
    return list(value or ())


def as_span(value: Any, limit: int) -> Span:
    """A pair of offsets, in order and no larger than `limit`."""
    if not (isinstance(value, list | tuple) and len(value) == 2 and all(map(_is_whole, value))):
        raise InputError(f"a span must be [start, end] in whole numbers, not {show(value)}")
    start, end = map(int, value)
    if start > end:
        raise InputError(f"the span {show(value)} ends before it starts")
    if start < 0 or end > limit:
        raise InputError(f"the span {show(value)} is outside the document's offsets, 0 to {limit}")
    return start, end


def _is_whole(value: Any) -> bool:
    """Data frames write 4 as 4.0."""
    return type(value) is int or (type(value) is float and value.is_integer())


def other_fields(record: Mapping[str, Any], known: Collection[str]) -> Record:
    """The `genre` and `metadata` of a document: all that is in a record beside its `known` keys."""
    metadata = {key: value for key, value in record.items() if key not in known}
    genre = metadata.pop("genre") if isinstance(metadata.get("genre"), str) else None
    return {"genre": genre, "metadata": metadata}


def with_other_fields(record: Record, document: Document) -> Record:
    """The record with the genre and metadata added. A key that we need gets a prefix."""
    if document.genre is not None:
        record["genre"] = document.genre
    for key, value in document.metadata.items():
        while key in record:
            key = f"input_{key}"
        record[key] = value
    return record
