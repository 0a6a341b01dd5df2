"""Chooses the files that a job reads."""

import logging
from collections.abc import Sequence

from arabic_coref.batch.shards import is_parquet
from arabic_coref.batch.storage import absolute, list_files
from arabic_coref.errors import InputError
from arabic_coref.formats import detection

logger = logging.getLogger(__name__)


def input_sizes(inputs: Sequence[str], output: str) -> dict[str, int]:
    """The size of each JSON Lines or Parquet file. `output` is absolute, and may be inside."""
    sizes = {}
    for location in map(absolute, inputs):
        if f"{location}/".startswith(f"{output}/"):
            raise InputError(f"{location}: is in the output folder; name another --output")
        files = {
            path: size
            for path, size in sorted(list_files(location).items())
            if not path.startswith(f"{output}/") and not _is_hidden(path.removeprefix(location))
        }
        found = [path for path in files if is_parquet(path) or detection.by_name(path) == "jsonl"]
        if not found:
            raise InputError(f"{location}: no .jsonl or .parquet file is there")
        if skipped := sorted(files.keys() - found):
            more = f" and {len(skipped) - 1} more" if len(skipped) > 1 else ""
            logger.warning("skipped %s%s, not named as JSON Lines or Parquet", skipped[0], more)
        sizes.update({path: files[path] for path in found})
    return sizes


def _is_hidden(path: str) -> bool:
    """Spark and its like start the names of their logs and unfinished work with an underscore."""
    return "/." in path or "/_" in path
