"""Chooses the files of a folder tree to read."""

import logging
import os
import re
from pathlib import Path

from arabic_coref.errors import InputError
from arabic_coref.formats import detection

logger = logging.getLogger(__name__)

# OntoNotes has each document several times: x.v4_gold_conll, x.v4_auto_conll, x.v9_auto_conll.
_COPY = re.compile(r"(.+)\.(?:v\d+_)?((?:gold|auto)\w*)_conll")


def find_files(folder: Path, format: str | None) -> list[Path]:
    """The files whose names show a format, or this format, in order. Hidden ones are left out."""
    entries = sorted(_walk(folder))
    named = {path: detection.by_name(path.name) for path in entries if path.is_file()}
    if format is None:
        files = [path for path in named if named[path]]
    else:
        family = "jsonl" if format.endswith("jsonl") else format
        files = [path for path in named if named[path] == family]
        files = files or [path for path in named if not named[path]]
    if not files:
        example = f" (it has {entries[0].relative_to(folder)})" if entries else ""
        raise InputError(f"{folder}: the folder has no text, JSON Lines or CoNLL file{example}")
    if skipped := sorted(set(entries) - set(files)):
        names = ", ".join(str(path.relative_to(folder)) for path in skipped[:3])
        more = f" and {len(skipped) - 3} more" if len(skipped) > 3 else ""
        logger.warning("%s: skipped %s%s, not named as a format to read", folder, names, more)
    return _without_copies(files)


def _walk(folder: Path) -> list[Path]:
    entries = []
    with os.scandir(folder) as listing:
        for entry in listing:
            if not entry.name.startswith("."):
                path = Path(entry.path)
                entries += _walk(path) if entry.is_dir(follow_symlinks=False) else [path]
    return entries


def _without_copies(files: list[Path]) -> list[Path]:
    """Keeps the best copy of each OntoNotes document: gold before automatic."""
    ranks = {}
    best: dict[str, tuple[bool, bool, str]] = {}
    for path in files:
        if match := _COPY.fullmatch(path.name):
            stem, source = match.groups()
            rank = (source != "gold", source.startswith("auto"), path.suffix)
            ranks[path] = stem, rank
            best[stem] = min(rank, best.get(stem, rank))
    return [path for path in files if path not in ranks or ranks[path] in best.items()]
