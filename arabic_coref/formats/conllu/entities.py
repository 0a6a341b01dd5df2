"""The labels inside `Entity=` brackets, such as `e1--2-kind:name`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from arabic_coref.document import Cluster, Kind, Mention
from arabic_coref.errors import InputError
from arabic_coref.formats.brackets import Bracketed
from arabic_coref.formats.builder import Builder
from arabic_coref.formats.clusters import in_text_order
from arabic_coref.formats.files import Source
from arabic_coref.formats.rows import Rows

FIELDS = "eid-etype-head-other"

_PART = re.compile(r"(.+)\[(\d+)/(\d+)\]")
_CONFIDENCE = re.compile(r"0(\.[0-9]+)?|1(\.0+)?")


class Labels:
    """Reads labels by the fields that `# global.Entity` declares, or by CorefUD's without it."""

    def __init__(self, declared: str | None) -> None:
        self._declared = declared
        self._names = ["eid" if name == "GRP" else name for name in (declared or FIELDS).split("-")]
        if "eid" not in self._names:
            raise InputError(f"global.Entity = {declared} has no eid or GRP field")

    def entity_of(self, label: str) -> str:
        entity = self._fields(label).get("eid") if "-" in label else label
        if not entity or not (self._declared or any(map(str.isdigit, entity))):
            raise InputError(f"{label!r} has no entity id where '# global.Entity' puts it")
        return entity

    def clusters(
        self, mentions: Iterable[Bracketed], builder: Builder, source: Source
    ) -> list[Cluster]:
        text = builder.text()
        entities = defaultdict(list)
        for bracketed, rows in _join_parts(mentions, source):
            mention = Mention.at(text, *builder.span(rows))
            with source.at(bracketed.line):
                mention = self._describe(mention, bracketed.label, rows, builder)
            entities[bracketed.entity].append(mention)
        return in_text_order(entities.values())

    def _fields(self, label: str) -> dict[str, str]:
        return dict(zip(self._names, label.split("-", len(self._names) - 1), strict=False))

    def _describe(
        self, mention: Mention, label: str, rows: Sequence[int], builder: Builder
    ) -> Mention:
        fields = self._fields(label)
        other = dict(pair.partition(":")[::2] for pair in fields.get("other", "").split(","))
        heads = []
        for head in filter(None, other.get("heads", fields.get("head", "")).split("+")):
            if not (head.isdecimal() and 1 <= int(head) <= len(rows)):
                raise InputError(f"the head of ({label} is not one of its {len(rows)} words")
            heads.append(builder.rows[rows[int(head) - 1]])
        confidence = _CONFIDENCE.fullmatch(other.get("confidence", ""))
        return replace(
            mention,
            kind=Kind.NAME if other.get("kind") == Kind.NAME else mention.kind,
            heads=tuple((start, end) for start, end in heads if start < end),
            confidence=float(confidence[0]) if confidence else None,
        )


def _join_parts(
    mentions: Iterable[Bracketed], source: Source
) -> Iterator[tuple[Bracketed, Sequence[int]]]:
    """Each mention with its rows. A discontinuous one comes in parts: `e1[1/2]`, `e1[2/2]`."""
    unfinished: dict[str, tuple[Bracketed, list[int]]] = {}
    for mention in mentions:
        rows = range(mention.first, mention.last + 1)
        part = _PART.fullmatch(mention.entity)
        if not part:
            yield mention, rows
            continue
        entity, number, count = part.groups()
        unfinished.setdefault(entity, (mention._replace(entity=entity), []))[1].extend(rows)
        if number == count:
            yield unfinished.pop(entity)
    for mention, _ in unfinished.values():
        raise source.error(
            mention.line, f"a mention of entity {mention.entity} lacks its last part"
        )


def bracket(entity: str, mention: Mention, rows: Rows) -> Bracketed:
    """CorefUD has room for one head, so a coordination's heads go among the other fields."""
    first, last = rows.find(mention.span)
    heads = [rows.find(head)[0] for head in mention.heads] if mention.text else [first]
    numbers = [str(head - first + 1) for head in heads if first <= head <= last]
    if not numbers:  # the fields are positional, and CorefUD's tools refuse an empty head
        return Bracketed(entity, first, last, entity)
    other = []
    if mention.confidence is not None:
        other.append(f"confidence:{mention.confidence:.4f}")
    if len(numbers) > 1:
        other.append(f"heads:{'+'.join(numbers)}")
    if mention.kind == Kind.NAME:
        other.append(f"kind:{Kind.NAME}")
    return Bracketed(entity, first, last, f"{entity}--{numbers[0]}-{','.join(other)}".rstrip("-"))
