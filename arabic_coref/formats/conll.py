"""CoNLL-2012: a token a line, with the coreference brackets in the last column."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from arabic_coref.document import Document, Mention, Token
from arabic_coref.errors import InputError
from arabic_coref.formats.brackets import Bracketed, BracketReader, write_brackets
from arabic_coref.formats.clusters import in_text_order
from arabic_coref.formats.files import Source
from arabic_coref.formats.ontonotes import NO_VALUE, WordBuilder, genre_of, spell, value_of
from arabic_coref.formats.rows import Rows

BEGIN = re.compile(r"#\s*begin document\b\s*(.*)")
_END = re.compile(r"#\s*end document\b")
_NAME_AND_PART = re.compile(r"\((.*)\)\s*;?\s*(?:part\s*(\d{1,9}))?")
_ID_WITH_PART = re.compile(r"(.*)_(0|[1-9][0-9]{0,8})")
_COLUMN_GAP = re.compile(r"[ \t]+")
_CONSTITUENT = re.compile(r"\([^(*]*")
_WORD, _TAG, _PARSE, _SPEAKER = 3, 4, 5, 9
_EMPTY_TAG = "-NONE-"
_ROOT = "(TOP"


def read(source: Source) -> Iterator[Document]:
    reader: _DocumentReader | None = None
    begun = count = 0
    for number, line in source:
        if header := BEGIN.match(line):
            if reader:
                raise source.error(number, "a document begins before the last one's #end document")
            begun, count = number, count + 1
            reader = _DocumentReader(source, _read_id(header[1]) or source.unnamed(count))
        elif _END.match(line):
            if not reader:
                raise source.error(number, "#end document comes without a #begin document")
            yield reader.finish()
            reader = None
        elif not line:
            if reader:
                reader.end_sentence()
        elif not line.startswith("#"):
            if not reader and begun:
                raise source.error(number, "a token comes after #end document")
            reader = reader or _DocumentReader(source, source.name)
            with source.at(number):
                reader.read_row(_COLUMN_GAP.split(line), number)
    if reader and begun:
        raise source.error(begun, "this document has no #end document; is the file cut short?")
    if reader:
        yield reader.finish()


def _read_id(header: str) -> str:
    """OntoNotes' parts are named `name_0`, `name_1`, as researchers name them."""
    match = _NAME_AND_PART.fullmatch(header)
    if not match:
        return header
    name, part = match[1], int(match[2] or 0)
    return f"{name}_{part}" if part or genre_of(name) else name


def _entity_of(label: str) -> str:
    if not label[-1].isdigit():
        raise InputError(f"the last column must hold numbered brackets, not the label {label!r}")
    return label


class _DocumentReader:
    def __init__(self, source: Source, document_id: str) -> None:
        self._id = document_id
        self._builder = WordBuilder()
        self._brackets = BracketReader(source, _entity_of)
        self._unfilled: list[str] = []  # constituents that have held only empty rows so far

    def read_row(self, columns: list[str], line: int) -> None:
        *cells, brackets = columns
        if not cells:
            raise InputError("a row needs at least a word and a coreference column")
        if value_of(brackets):
            self._brackets.read(brackets, len(self._builder.rows), line)
        # Other projects write as little as a word and its brackets.
        word = cells[min(_WORD, len(cells) - 1)]
        tag, parse, speaker = (
            value_of(cells[i]) if i < len(cells) else None for i in (_TAG, _PARSE, _SPEAKER)
        )
        if parse is not None and "*" not in parse:
            parse = None
        if tag == _EMPTY_TAG:
            self._builder.add_empty()
            self._pass_on(parse or "*")
        else:
            parse = parse and "".join(self._unfilled) + parse
            self._unfilled = []
            self._builder.add_word(word, tag=tag, parse=parse, speaker=speaker)

    def _pass_on(self, parse: str) -> None:
        """Gives an empty row's brackets to the tokens around it, so that the tree stays whole."""
        self._unfilled += _CONSTITUENT.findall(parse)
        tokens = self._builder.sentence
        for _ in range(parse.count(")")):
            if self._unfilled:
                self._unfilled.pop()
            elif tokens:
                tokens[-1] = replace(tokens[-1], parse=f"{tokens[-1].parse or '*'})")

    def end_sentence(self) -> None:
        tokens = self._builder.sentence
        if "".join(token.parse or "" for token in tokens).replace("*", "") in ("", f"{_ROOT})"):
            tokens[:] = [replace(token, parse=None) for token in tokens]  # a tree that says nothing
        self._builder.end_sentence()

    def finish(self) -> Document:
        self.end_sentence()
        text = self._builder.text()
        entities = defaultdict(list)
        for mention in self._brackets.finish():
            span = self._builder.span(range(mention.first, mention.last + 1))
            entities[mention.entity].append(Mention.at(text, *span))
        clusters = in_text_order(entities.values())
        return Document(text, clusters, self._id, genre_of(self._id), self._builder.sentences)


def write(documents: Iterable[Document]) -> Iterator[str]:
    for number, document in enumerate(documents, 1):
        yield "".join(f"{line}\n" for line in _lines(document, number))


def _lines(document: Document, number: int) -> Iterator[str]:
    name, part = " ".join(str(number if document.id is None else document.id).split()), 0
    if genre_of(name) and (match := _ID_WITH_PART.fullmatch(name)):
        name, part = match[1], int(match[2])
    rows = Rows(document, (mention.span for mention in document.mentions))
    mentions = (
        Bracketed(str(entity), *rows.find(mention.span), str(entity))
        for entity, cluster in enumerate(document.clusters)
        for mention in cluster
    )
    brackets = write_brackets(mentions, document.id)

    yield f"#begin document ({name}); part {part:03}"
    row = 0
    for sentence in rows.sentences:
        words, parses = spell(document.text, sentence), _parse_bits(sentence)
        speaker = next((token.speaker for token in sentence if token.speaker), None)
        for index, token in enumerate(sentence):
            empty = token.start == token.end
            columns = [
                _cell(name.lstrip("#")),
                str(part),
                str(index),
                "".join(words[index].split()) or "_",
                _EMPTY_TAG if empty else _cell(token.tag or token.upos),
                _cell(parses[index]),
                *[NO_VALUE] * 3,
                _cell(speaker if empty else token.speaker),
                "*",
                "|".join(brackets.get(row, [NO_VALUE])),
            ]
            yield "\t".join(columns)
            row += 1
        yield ""
    yield "#end document"


def _cell(value: str | None) -> str:
    return "_".join((value or "").split()) or NO_VALUE


def _parse_bits(sentence: Sequence[Token]) -> list[str]:
    """Other readers need one tree over all rows, so the root is stretched, or made, to be it."""
    bits = [token.parse or "*" for token in sentence]
    parsed = [index for index, token in enumerate(sentence) if token.parse]
    root = _ROOT
    if parsed and (match := _CONSTITUENT.match(bits[parsed[0]])):
        root = match[0]
        bits[parsed[0]] = bits[parsed[0]].removeprefix(root)
        bits[parsed[-1]] = bits[parsed[-1]].removesuffix(")")
    bits[0] = root + bits[0]
    bits[-1] += ")"
    return bits
