"""The bracket notation that CoNLL-2012 and CoNLL-U share: `(1`, `1)` and `(1)`."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from arabic_coref.errors import InputError
from arabic_coref.formats.files import Source

_BRACKET = re.compile(r"\((?P<opened>[^()|]+)(?P<single>\))?|(?P<closed>[^()|]+)\)")


class Bracketed(NamedTuple):
    """A mention's rows, and all that its opening bracket says."""

    entity: str
    first: int
    last: int
    label: str
    line: int = 0


class BracketReader:
    """Pairs the brackets of one document. `entity_of` finds the entity in a bracket's label."""

    def __init__(self, source: Source, entity_of: Callable[[str], str]) -> None:
        self._source = source
        self._entity_of = entity_of
        self._open: dict[str, list[Bracketed]] = defaultdict(list)
        self._closed: list[Bracketed] = []

    def read(self, cell: str, row: int, line: int) -> None:
        if _BRACKET.sub("", cell).strip("|"):
            raise InputError(f"{cell!r} is not a run of coreference brackets such as (1, 1) or (1)")
        for bracket in _BRACKET.finditer(cell):
            label = bracket["opened"] or bracket["closed"]
            entity = self._entity_of(label)
            if bracket["opened"]:
                self._open[entity].append(Bracketed(entity, row, row, label, line))
            if bracket["closed"] or bracket["single"]:
                if not self._open[entity]:
                    raise InputError(f"a mention of entity {entity} closes, but none is open")
                self._closed.append(self._open[entity].pop()._replace(last=row))

    def finish(self) -> list[Bracketed]:
        """The mentions, in the order that they closed."""
        if unclosed := [mention for stack in self._open.values() for mention in stack]:
            mention = min(unclosed, key=lambda mention: mention.line)
            cause = f"a mention of entity {mention.entity} opens and never closes"
            raise self._source.error(mention.line, cause)
        return self._closed


def write_brackets(mentions: Iterable[Bracketed], document_id: object) -> dict[int, list[str]]:
    """The brackets of each row that has any, in the order that CorefUD asks for."""
    opened, single, closed = (defaultdict[int, list[str]](list) for _ in range(3))
    enclosing: dict[str, list[int]] = defaultdict(list)
    for entity, first, last, label, _ in sorted(mentions, key=lambda m: (m.first, -m.last)):
        if first == last:
            single[first].append(f"({label})")
            continue
        lasts = enclosing[entity]
        while lasts and lasts[-1] <= first:
            lasts.pop()
        if lasts and lasts[-1] < last:
            cause = "two mentions of one cluster cross, which brackets cannot show; write jsonl"
            raise InputError(f"document {document_id}: {cause}")
        lasts.append(last)
        opened[first].append(f"({label}")
        closed[last].insert(0, f"{entity})")
    return {
        row: closed[row] + opened[row] + single[row] if opened[row] else single[row] + closed[row]
        for row in {*opened, *single, *closed}
    }
