"""Words and punctuation marks, as camel-tools parts them."""

import re
from collections.abc import Iterator

_CHUNK = re.compile(r"\S+")


def find_words(text: str) -> Iterator[tuple[int, int]]:
    """The span of each word and each mark of normalised text."""
    # camel-tools' character sets take most of a second to build.
    from camel_tools.tokenizers.word import simple_word_tokenize

    for chunk in _CHUNK.finditer(text):
        if chunk[0].isalnum():
            yield chunk.span()
            continue
        end = chunk.start()
        for word in simple_word_tokenize(chunk[0]):
            start = text.index(word, end)
            end = start + len(word)
            yield start, end
