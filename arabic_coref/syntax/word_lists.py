"""The word lists in `lists/`: one entry a line, after comment lines that say what they are."""

from functools import cache
from pathlib import Path

from arabic_coref.text.normalise import bare


@cache
def word_list(name: str) -> frozenset[str]:
    """The entries of a list, spelt like `Word.form`."""
    text = (Path(__file__).parent / "lists" / f"{name}.txt").read_text(encoding="utf-8")
    return frozenset(line for line in bare(text).lower().splitlines() if not line.startswith("#"))
