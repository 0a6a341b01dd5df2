"""The word lists of `words.ini`."""

from configparser import ConfigParser
from functools import cache
from importlib.resources import files

from arabic_coref.text.letters import ALEF, ALEF_HAMZA_ABOVE, ALEF_HAMZA_BELOW, CONJUNCTIONS


@cache
def _lists() -> dict[str, list[str]]:
    parser = ConfigParser(delimiters="=")
    parser.read_string(files(__package__).joinpath("words.ini").read_text("utf-8"))
    return {
        f"{section}.{key}": value.split()
        for section in parser.sections()
        for key, value in parser[section].items()
    }


def _as_typed(word: str) -> str:
    """Many writers leave the hamza off a word's first alef."""
    return ALEF + word[1:] if word[0] in ALEF_HAMZA_ABOVE + ALEF_HAMZA_BELOW else word


@cache
def listed(name: str) -> dict[str, str]:
    """Each word of the list `section.key`, with what follows its colon, or else with itself."""
    entries = [entry.partition(":") for entry in _lists()[name]]
    return {
        **{_as_typed(word): _as_typed(value or word) for word, _, value in entries},
        **{word: value or word for word, _, value in entries},
    }


def readings(word: str, proclitics: str = "") -> list[str]:
    """The word, then what is left without a conjunction, and without one of `proclitics`."""
    found = [word]
    for letters in (CONJUNCTIONS, proclitics):
        if len(found[-1]) > 1 and found[-1][0] in letters:
            found.append(found[-1][1:])
    return found


def find(word: str, *names: str, proclitics: str = "") -> str | None:
    """The longest reading of the word that is in one of these lists."""
    stems = readings(word, proclitics)
    return next((stem for stem in stems if any(stem in listed(name) for name in names)), None)
