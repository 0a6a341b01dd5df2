"""What unlabelled text says about a word: how common it is, and which affixes it takes."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from arabic_coref.syntax.word_lists import word_list
from arabic_coref.text.letters import ALEF, ARTICLE, LAM, is_arabic
from arabic_coref.text.normalise import bare
from arabic_coref.text.words import find_words

_HIGHEST_LEVEL = 7


class Lexicon:
    """Bare words by level of frequency: level `n` has those met 2ⁿ⁻¹ to 2ⁿ - 1 times."""

    def __init__(self, levels: list[list[str]]) -> None:
        self.levels = levels
        self.level = {word: n for n, words in enumerate(levels, start=1) for word in words}
        self.names = word_list("names")
        self.is_common = lru_cache(maxsize=1 << 15)(self._is_common)

    @classmethod
    def count(cls, texts: Iterable[str]) -> "Lexicon":
        counts = Counter(
            text[start:end] for text in map(bare, texts) for start, end in find_words(text)
        )
        levels: list[list[str]] = [[] for _ in range(_HIGHEST_LEVEL)]
        for word, count in sorted(counts.items()):
            if is_arabic(word[0]):
                levels[min(count.bit_length(), _HIGHEST_LEVEL) - 1].append(word)
        return cls(levels)

    def with_whole_article(self, word: str) -> str:
        """The word, with the alef that its article loses after the preposition lam."""
        return ALEF + word if word[:1] == LAM and ALEF + word in self.level else word

    def _is_common(self, word: str) -> bool:
        """Whether the word is met both with the article and without, which a name seldom is."""
        word = self.with_whole_article(word)
        if word in self.names:
            return False
        if word.startswith(ARTICLE):
            return word[2:] in self.level
        # A final alef may be the accusative's.
        return self.frames(word, [ARTICLE]) + self.frames(word.removesuffix(ALEF), [ARTICLE]) > 0

    def frames(self, stem: str, prefixes: Iterable[str] = (), suffixes: Iterable[str] = ()) -> int:
        """How many of these affixes the stem was met with."""
        words = [prefix + stem for prefix in prefixes] + [stem + suffix for suffix in suffixes]
        return sum(word in self.level for word in words)
