"""CoNLL-U out. Clitics make multiword tokens, and dropped subjects are empty nodes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, pairwise

from arabic_coref.document import Document, Token
from arabic_coref.formats.brackets import write_brackets
from arabic_coref.formats.conllu.entities import FIELDS, bracket
from arabic_coref.formats.conllu.spaces import ONLY_SPACES, escape
from arabic_coref.formats.ontonotes import is_one_word
from arabic_coref.formats.rows import Rows

_SPACE = re.compile(r"\s")


def write(documents: Iterable[Document]) -> Iterator[str]:
    entities = count(1)  # CorefUD wants an entity's id to be unique in the file
    for number, document in enumerate(documents, 1):
        yield "".join(f"{line}\n" for line in _lines(document, number, entities))


def _lines(document: Document, number: int, entities: Iterator[int]) -> Iterator[str]:
    spans = [mention.span for mention in document.mentions]
    if document.sentences is None:
        spans += [head for mention in document.mentions for head in mention.heads]
    rows = Rows(document, spans)
    mentions = (
        bracket(f"e{entity}", mention, rows)
        for cluster, entity in zip(document.clusters, entities, strict=False)
        for mention in cluster
    )
    brackets = write_brackets(mentions, document.id)
    cells = ("".join(brackets.get(row, ())) for row in count())
    spacing = _Spacing(document.text, rows.sentences)

    name = _one_line(str(number if document.id is None else document.id))
    yield f"# newdoc id = {name}"
    yield f"# global.Entity = {FIELDS}"
    for key, value in {**document.metadata, "genre": document.genre}.items():
        if isinstance(value, str) and key.isidentifier():
            yield f"# meta::{key} = {_one_line(value)}"
    if document.text and not any(map(_written, rows.sentences)):
        yield f"# {ONLY_SPACES} = {escape(document.text)}"
    for index, sentence in enumerate(rows.sentences, 1):
        if index == 1 or spacing.opens_paragraph(sentence):
            yield "# newpar"
        yield f"# sent_id = {re.sub('[ /]', '_', name)}-{index}"
        yield from _sentence_lines(document.text, sentence, spacing, cells)
        yield ""
    if not rows.sentences:
        yield ""


class _Spacing:
    """What stands between the tokens of a document, as the MISC column says it."""

    def __init__(self, text: str, sentences: list[list[Token]]) -> None:
        written = [words for sentence in sentences if (words := _written(sentence))]
        tokens = [token for words in written for token in words]
        edges = pairwise([Token(0, 0), *tokens, Token(len(text), len(text))])
        gaps = [text[before.end : after.start] for before, after in edges]
        self._before = dict(zip(tokens, gaps, strict=False))
        self._after = dict(zip(tokens, gaps[1:], strict=True))
        self._first, self._last = tokens[:1], tokens[-1:]
        self._sentence_ends = {words[-1] for words in written}

    def opens_paragraph(self, sentence: Sequence[Token]) -> bool:
        return any("\n" in self._before[token] for token in _written(sentence)[:1])

    def has_space_after(self, token: Token) -> bool:
        return bool(_SPACE.search(self._after[token]))

    def misc(self, first: Token, last: Token) -> list[str]:
        """Only what differs from a reader's guess: a space, a `newpar`'s line end, or the end."""
        before, after = self._before[first], self._after[last]
        if last in self._last:
            guessed, fields = after == "", []
        else:
            guessed = after in ("", " ") or (after == "\n" and last in self._sentence_ends)
            fields = [] if self.has_space_after(last) else ["SpaceAfter=No"]
        if not guessed:
            fields.append(f"SpacesAfter={escape(after)}")
        if before and first in self._first:
            fields.append(f"SpacesBefore={escape(before)}")
        return fields


def _sentence_lines(
    text: str, sentence: Sequence[Token], spacing: _Spacing, cells: Iterator[str]
) -> Iterator[str]:
    words = _written(sentence)
    if words and words[0].speaker:
        yield f"# speaker = {_one_line(words[0].speaker)}"
    forms = (_form(text, word, word) + " " * spacing.has_space_after(word) for word in words)
    yield f"# text = {''.join(forms).strip()}"

    surface = {group[0]: group for group in _surface_tokens(text, words)}
    number = empties = 0
    for token in sentence:
        misc = [f"Entity={cell}"] if (cell := next(cells)) else []
        if token.start == token.end:
            empties += 1
            verb = f"{number}:nsubj" if number else None
            yield _row(f"{number}.{empties}", "_", misc, upos="PRON", deps=verb)
            continue
        number, empties = number + 1, 0
        group = surface.get(token, [])
        if len(group) > 1:
            ids = f"{number}-{number + len(group) - 1}"
            yield _row(ids, _form(text, token, group[-1]), spacing.misc(token, group[-1]))
        elif group:
            misc += spacing.misc(token, token)
        head = None if token.governor is None else str(token.governor + 1)
        form = _form(text, token, token)
        yield _row(str(number), form, misc, token.upos, token.tag, head, token.relation)


def _surface_tokens(text: str, words: Sequence[Token]) -> list[list[Token]]:
    groups = [[word] for word in words[:1]]
    for before, after in pairwise(words):
        if before.end == after.start and is_one_word(text, before, after):
            groups[-1].append(after)
        else:
            groups.append([after])
    return groups


def _row(
    index: str,
    form: str,
    misc: list[str],
    upos: str | None = None,
    tag: str | None = None,
    head: str | None = None,
    relation: str | None = None,
    deps: str | None = None,
) -> str:
    columns = (index, form, None, upos, tag, None, head, relation, deps, "|".join(misc))
    return "\t".join(_one_line(column or "") or "_" for column in columns)


def _written(sentence: Sequence[Token]) -> list[Token]:
    return [token for token in sentence if token.start < token.end]


def _form(text: str, first: Token, last: Token) -> str:
    return _one_line(text[first.start : last.end])


def _one_line(value: str) -> str:
    return " ".join(value.split())
