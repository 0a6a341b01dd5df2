"""The paper's rules: one head a conjunct, and a name rather than its title."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from arabic_coref.syntax.detector import Detector, check_language
from arabic_coref.syntax.heuristic import first_or_last_nominal
from arabic_coref.syntax.parses import embedded
from arabic_coref.syntax.phrase import COMMAS, NOMINALS, NOUNS, Heads, Phrase, Word
from arabic_coref.syntax.titles import is_chinese_title, is_title
from arabic_coref.text.letters import ARTICLE

_ASIDES = COMMAS | frozenset("([:\N{EN DASH}\N{EM DASH}")


class Rules(Detector):
    """Parts a mention into conjuncts, and finds the head of each by its language's word order."""

    method = "rules"

    def __init__(self, language: str) -> None:
        super().__init__(check_language(language, self.method))

    def detect(self, phrases: Sequence[Phrase]) -> list[Heads]:
        return [self._heads(phrase) for phrase in phrases]

    def _heads(self, phrase: Phrase) -> Heads:
        head_final = self.language == "zh"
        words = phrase.words
        inside = embedded(phrase, head_final)
        outer = [index for index in _outside_brackets(words) if not inside[index]]
        if head_final:  # what comes before the last linking particle only modifies
            linker = max((i for i in outer[:-1] if words[i].tag == "POSS"), default=-1)
            outer = [index for index in outer if index > linker]
        heads = []
        for conjunct in _conjuncts(words, outer):
            if not head_final:
                conjunct = list(takewhile(lambda i: words[i].form not in _ASIDES, conjunct))
            if any(words[index].tag in NOMINALS for index in conjunct):
                heads.append(conjunct[_HEAD_OF[self.language]([words[i] for i in conjunct])])
        return tuple(heads) or (first_or_last_nominal(phrase, head_final),)


def _outside_brackets(words: Sequence[Word]) -> list[int]:
    outside, depth = [], 0
    for index, word in enumerate(words):
        depth += word.form == "("
        if not depth:
            outside.append(index)
        depth -= word.form == ")" and depth > 0
    return outside


def _conjuncts(words: Sequence[Word], indices: Sequence[int]) -> list[list[int]]:
    """The words between conjunctions, and between the commas before the last conjunction."""
    last = max((index for index in indices if words[index].tag == "CCONJ"), default=-1)
    conjuncts: list[list[int]] = [[]]
    for index in indices:
        if words[index].tag == "CCONJ" or (index < last and words[index].form in COMMAS):
            conjuncts.append([])
        else:
            conjuncts[-1].append(index)
    return conjuncts


def _nominals(words: Sequence[Word]) -> list[int]:
    return [index for index, word in enumerate(words) if word.tag in NOMINALS]


def _arabic_head(words: Sequence[Word]) -> int:
    """The first noun. If that is a title, complete with its article or genitive, the name."""
    first, *others = _nominals(words)
    if is_title(words[first].form):
        complete = words[first].form.startswith(ARTICLE)
        for index in others:
            word = words[index]
            if complete and word.tag == "PROPN" and not is_title(word.form):
                return index
            complete |= word.form.startswith(ARTICLE) or word.tag != "NOUN"
    return first


def _english_head(words: Sequence[Word]) -> int:
    """The last noun before any preposition or clause, which also passes over a title."""
    nominals = _nominals(words)
    for index in nominals:
        # A determiner or a pronoun after a noun opens a clause that has no relative word.
        following = words[index + 1].tag if index + 1 < len(words) else ""
        if words[index].tag in NOUNS and following in ("DET", "PRON"):
            return index
    return nominals[-1]


def _chinese_head(words: Sequence[Word]) -> int:
    """The last noun. If that is a title, the name before it."""
    last = _nominals(words)[-1]
    before = words[last - 1]
    titled = last > 0 and before.tag == "PROPN" and is_chinese_title(words[last].form, before.form)
    return last - titled


_HEAD_OF: dict[str, Callable[[Sequence[Word]], int]] = {
    "ar": _arabic_head,
    "en": _english_head,
    "zh": _chinese_head,
}
