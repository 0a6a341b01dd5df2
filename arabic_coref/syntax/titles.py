"""Tells a title from other nouns."""

from arabic_coref.syntax.word_lists import word_list
from arabic_coref.text.letters import ARTICLE


def is_title(form: str) -> bool:
    return form.removeprefix(ARTICLE) in word_list("titles")


def is_chinese_title(form: str, name: str) -> bool:
    """Whether `form` is a title after a person's name. Places are told by their last character."""
    return form in word_list("titles") and name[-1:] not in word_list("place_endings")
