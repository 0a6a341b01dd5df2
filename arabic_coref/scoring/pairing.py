"""Finds each key document's response."""

import logging
from collections.abc import Iterable
from dataclasses import replace

from arabic_coref.document import Document
from arabic_coref.errors import InputError
from arabic_coref.scoring.alignment import align

logger = logging.getLogger(__name__)


def pair_documents(
    keys: Iterable[Document], responses: Iterable[Document]
) -> list[tuple[Document, Document]]:
    """Each key with the response of the same id, moved onto the key's text.

    A lone key and a lone response are a pair whatever their ids. A key without a response gets an
    empty one, and a response without a key is left out, each with a warning.
    """
    by_id, unused = _index(keys, "key"), _index(responses, "response")
    if not by_id:
        raise InputError("the key holds no documents")
    if len(by_id) == len(unused) == 1:
        unused = dict(zip(by_id, unused.values(), strict=True))
    found = {name: unused.pop(name) for name in by_id if name in unused}
    for name in by_id:
        # Only some programs put the part number in the id of a document of one part.
        other = name.removesuffix("_0") if name.endswith("_0") else f"{name}_0"
        if name not in found and other in unused:
            found[name] = unused.pop(other)
    if unused and not found:
        ids = f"the key has {_some(list(by_id))}; the response has {_some(list(unused))}"
        raise InputError(f"no document id is in both files: {ids}")
    if missing := [name for name in by_id if name not in found]:
        logger.warning("not in the response, so scored as all missed: %s", _some(missing))
    if unused:
        logger.warning("not in the key, so not scored: %s", _some(list(unused)))
    if not any(key.clusters for key in by_id.values()):
        logger.warning("the key has no clusters, so every score is 0")
    return [
        (key, align(key, found[name]) if name in found else replace(key, clusters=[]))
        for name, key in by_id.items()
    ]


def _index(documents: Iterable[Document], side: str) -> dict[str, Document]:
    """Ids are compared as text, because CoNLL files cannot tell 7 from "7"."""
    by_id = {}
    for number, document in enumerate(documents, 1):
        name = " ".join(str(number if document.id is None else document.id).split())
        if name in by_id:
            raise InputError(f"the {side} has two documents with the id {name}")
        by_id[name] = document
    return by_id


def _some(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
