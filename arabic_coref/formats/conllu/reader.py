"""CoNLL-U in. A treebank without entities gives documents without clusters."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

from arabic_coref.document import Document
from arabic_coref.errors import InputError
from arabic_coref.formats.brackets import BracketReader
from arabic_coref.formats.builder import Builder
from arabic_coref.formats.conllu.entities import Labels
from arabic_coref.formats.conllu.spaces import ONLY_SPACES, unescape
from arabic_coref.formats.files import Source

_ID = re.compile(r"(\d{1,9})(?:-(\d{1,9})|(\.)\d+)?")
_META = "meta::"


class _Row(NamedTuple):
    line: int
    word: int
    last_word: int | None  # of a multiword token
    empty: bool
    form: str
    upos: str
    tag: str
    head: str
    relation: str
    misc: dict[str, str]


@dataclass
class _Sentence:
    line: int
    comments: dict[str, str] = field(default_factory=dict)
    rows: list[tuple[int, str]] = field(default_factory=list)

    def comment(self, name: str) -> str | None:
        """`newdoc` and `newpar` come with an id or without one."""
        return self.comments.get(f"{name} id", self.comments.get(name))


def read(source: Source) -> Iterator[Document]:
    reader: _DocumentReader | None = None
    labels, count = Labels(None), 0
    for sentence in _sentences(source):
        name, declared = sentence.comment("newdoc"), sentence.comments.get("global.Entity")
        if declared:
            with source.at(sentence.line):
                labels = Labels(declared)
        # The PUD treebanks repeat a document's `newdoc` line above each of its sentences.
        repeated = reader is not None and name == reader.id and not declared
        if (name is not None and not repeated) or (sentence.rows and not reader):
            if reader:
                yield reader.finish()
            count += 1
            reader = _DocumentReader(source, name or source.unnamed(count), labels)
        if reader:
            reader.read_sentence(sentence)
    if reader:
        yield reader.finish()


def _sentences(source: Source) -> Iterator[_Sentence]:
    sentence = None
    for number, line in source:
        if sentence and (not line or (line.startswith("#") and sentence.rows)):
            yield sentence
            sentence = None
        if not line:
            continue
        sentence = sentence or _Sentence(number)
        if line.startswith("#"):
            name, _, value = line[1:].partition("=")
            sentence.comments[name.strip()] = value.strip()
        else:
            sentence.rows.append((number, line))
    if sentence:
        yield sentence


def _parse_rows(sentence: _Sentence, source: Source) -> list[_Row]:
    rows, words = [], 0
    for number, line in sentence.rows:
        columns = line.split("\t")
        if len(columns) != 10:
            raise source.error(number, f"a row needs 10 tab-separated columns, not {len(columns)}")
        index, form, _, upos, tag, _, head, relation, _, misc = columns
        match = _ID.fullmatch(index)
        if not match or int(match[1]) != (words if match[3] else words + 1):
            raise source.error(number, f"the ID {index!r} cannot follow word {words}")
        if not form.strip() and not match[3]:
            raise source.error(number, "the FORM column is empty")
        words += not (match[2] or match[3])
        pairs = dict(pair.partition("=")[::2] for pair in misc.split("|"))
        last = int(match[2]) if match[2] else None
        rows.append(
            _Row(
                number, int(match[1]), last, bool(match[3]), form, upos, tag, head, relation, pairs
            )
        )
    for row in rows:
        if row.last_word is not None and not row.word < row.last_word <= words:
            raise source.error(row.line, "this multiword token's words are not all in the sentence")
        if row.head != "_" and not (row.head.isdecimal() and int(row.head) <= words):
            raise source.error(row.line, f"the HEAD {row.head!r} is not a word of the sentence")
    return rows


class _DocumentReader:
    def __init__(self, source: Source, document_id: str, labels: Labels) -> None:
        self.id = document_id
        self._source = source
        self._labels = labels
        self._builder = Builder()
        self._brackets = BracketReader(source, labels.entity_of)
        self._metadata: dict[str, str] = {}
        self._stated_gap = ""  # the last token's `SpacesAfter`

    def read_sentence(self, sentence: _Sentence) -> None:
        for name, value in sentence.comments.items():
            if name.startswith(_META):
                self._metadata[name.removeprefix(_META)] = value
        if ONLY_SPACES in sentence.comments:
            self._stated_gap = unescape(sentence.comments[ONLY_SPACES])
        builder = self._builder
        if sentence.comment("newpar") is not None and builder.sentences and not self._stated_gap:
            builder.gap = "\n"
        rows = _parse_rows(sentence, self._source)
        words = [row for row in rows if not row.empty and row.last_word is None]
        forms = [row.form for row in words]
        # Spacing belongs to the surface token: a word itself, or the multiword token that holds it.
        surface = list(words)
        for row in rows:
            if row.last_word is not None:
                covered = slice(row.word - 1, row.last_word)
                forms[covered] = _share(row.form, forms[covered])
                surface[covered] = [row] * len(forms[covered])
        if surface and not self._stated_gap and "SpacesBefore" in surface[0].misc:
            builder.gap = unescape(surface[0].misc["SpacesBefore"])
        for row in rows:
            with self._source.at(row.line):
                self._read_row(row, forms, surface, sentence.comments.get("speaker"))
        builder.end_sentence()

    def _read_row(
        self, row: _Row, forms: Sequence[str], surface: Sequence[_Row], speaker: str | None
    ) -> None:
        if row.last_word is not None:
            if "Entity" in row.misc:
                raise InputError("Entity= belongs on a word, not on a multiword token")
            return
        self._brackets.read(row.misc.get("Entity", ""), len(self._builder.rows), row.line)
        if row.empty:
            self._builder.add_empty()
            return
        self._builder.add(
            forms[row.word - 1],
            tag=_value_of(row.tag),
            upos=_value_of(row.upos),
            governor=None if row.head == "_" else int(row.head) - 1,
            relation=_value_of(row.relation),
            speaker=speaker or None,
        )
        token = surface[row.word - 1]
        if token.last_word in (None, row.word):
            self._stated_gap = unescape(token.misc.get("SpacesAfter", ""))
            self._builder.gap = self._stated_gap or " " * (token.misc.get("SpaceAfter") != "No")

    def finish(self) -> Document:
        builder = self._builder
        return Document(
            builder.text() + self._stated_gap,
            self._labels.clusters(self._brackets.finish(), builder, self._source),
            self.id,
            self._metadata.pop("genre", None),
            builder.sentences,
            metadata=self._metadata,
        )


def _value_of(cell: str) -> str | None:
    return None if cell in ("_", "") else cell


def _share(surface: str, words: list[str]) -> list[str]:
    """Shares a multiword token's letters among its words, whose spelling may differ from it."""
    if len(surface) < len(words) or "".join(words) == surface:
        return words
    changes = SequenceMatcher(None, "".join(words), surface, autojunk=False).get_opcodes()
    cuts = [0]
    for index, edge in enumerate(accumulate(map(len, words[:-1])), 1):
        start, new_start, new_end = next((a, c, d) for _, a, b, c, d in changes if a <= edge < b)
        cut = min(new_start + edge - start, new_end)
        cuts.append(min(max(cut, cuts[-1] + 1), len(surface) - len(words) + index))
    return [surface[start:end] for start, end in pairwise([*cuts, len(surface)])]
