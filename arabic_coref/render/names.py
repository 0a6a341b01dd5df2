"""Chooses what to call an entity, and puts that name in the case that its new place needs."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from arabic_coref.document import Cluster, Kind, Mention
from arabic_coref.render.lexicon import find, listed
from arabic_coref.render.spelling import letters, respell, without_endings, word_at
from arabic_coref.text.letters import (
    ALEF,
    ARTICLE,
    FATHA,
    FATHATAN,
    KASRA,
    LAM,
    NOON,
    TATWEEL,
    TEH,
    TEH_MARBUTA,
    WAW,
    YEH,
    is_arabic,
)
from arabic_coref.text.normalise import as_written

NOMINATIVE, ACCUSATIVE, GENITIVE = WAW, ALEF, YEH  # the long vowel that marks each case

_LONGEST_NAME = 8  # words
_SHORT_NAME = 3
_ASIDE = re.compile("[,;:\N{ARABIC COMMA}\N{ARABIC SEMICOLON}]\\s")


@dataclass(frozen=True)
class Name:
    """`text` can stand alone. It is `definite` if, said again, it means the same entity."""

    mention: Mention
    text: str
    definite: bool

    def suits(self, person: str) -> bool:
        """Whether its form allows it to be what a pronoun of this gender and number means."""
        head, *rest = letters(self.text).split()
        if person == "3mp" and _is_nominative_dual([head, *rest]):
            return False  # writers do call two "they", but the name would keep its case
        if person != "3d":
            return not (self.feminine and person in ("3ms", "3mp"))
        construct = head.endswith((ALEF, YEH)) and self.mention.kind is not Kind.NAME
        joined = any(word.startswith(WAW) for word in rest)
        return construct or joined or any(word.endswith(NOON) for word in (head, *rest))

    @property
    def feminine(self) -> bool:
        """Whether its first noun has a feminine ending. A man's given name may have one too."""
        words = [
            w for w in letters(self.text).split() if w not in listed("particles.demonstratives")
        ]
        head = words[0]
        common = self.mention.kind is not Kind.NAME or head.startswith(ARTICLE)
        marked = head.endswith((TEH_MARBUTA, ALEF + TEH))
        return common and marked and head not in listed("nouns.masculine")


def _is_joined(words: list[str]) -> bool:
    """Whether a name is a coordination, and not a noun whose genitive starts with waw."""
    head, *rest = words
    if any(word.startswith(WAW + ARTICLE) and word not in listed("nouns.waw") for word in rest):
        return True
    noun = head.startswith(ARTICLE) or head.rstrip(ALEF + YEH) in listed("nouns.plain")
    return bool(rest) and rest[0].startswith(WAW) and not noun


def _is_nominative_dual(words: list[str]) -> bool:
    head = words[0]
    if _is_joined(words) or head in listed("nouns.invariable"):
        return False
    if head.startswith(ARTICLE):
        return head.endswith(ALEF + NOON)
    return len(words) > 1 and head.endswith(ALEF) and not head.endswith(YEH + ALEF)


def find_names(text: str, cluster: Cluster, vocabulary: Container[str]) -> list[Name]:
    """The different names that a chain offers, the best first. `vocabulary` is the text's words."""
    names = list(_names(text, cluster, vocabulary))
    # The surname that ends a name is one too, whatever the tagger made of it alone.
    surnames = {letters(name.text).split()[-1] for name in names if name.mention.kind is Kind.NAME}

    def rank(name: Name) -> tuple[bool, ...]:
        words = letters(name.text).split()
        return (
            not name.definite,
            not (name.mention.kind is Kind.NAME or len(words) == 1 and words[0] in surnames),
            words[0] in listed("particles.demonstratives"),
            len(words) > _SHORT_NAME,
        )

    different: dict[str, Name] = {}
    for name in sorted(names, key=rank):
        different.setdefault(name.text, name)
    return list(different.values())


def _names(text: str, cluster: Cluster, vocabulary: Container[str]) -> Iterator[Name]:
    for index, mention in enumerate(cluster):
        if mention.kind not in (Kind.NAME, Kind.NOUN_PHRASE):
            continue
        if letters(text[mention.end : word_at(text, mention.end)[1]]):
            continue  # only the start of a word
        phrase = _with_article(text, mention)
        words = letters(phrase).split()
        if not words or len(words) == 1 and words[0] in listed("particles.demonstratives"):
            continue
        stem = words[0].removesuffix(ALEF)
        if mention.kind is Kind.NAME and words == [stem + ALEF] and stem in vocabulary:
            phrase = without_endings(respell(phrase, stem))  # a man's name in the accusative
        # A headline and a first sentence may each bring an entity in. Later phrases refer back.
        refers_back = index > 1 and not any(word.endswith(ALEF) for word in words)
        proper = (mention.kind is Kind.NAME or refers_back) and FATHATAN not in phrase
        usable = (proper or is_definite(words)) and len(words) <= _LONGEST_NAME
        usable = usable and words[0] not in listed("particles.relatives") and _is_closed(phrase)
        yield Name(mention, " ".join(phrase.split()), usable)


def _is_closed(phrase: str) -> bool:
    """Whether a phrase leaves no aside, bracket or quotation open for the words after it."""
    paired = all(phrase.count(left) == phrase.count(right) for left, right in ("()", "«»", "“”"))
    return paired and phrase.count('"') % 2 == 0 and not _ASIDE.search(phrase)


def is_definite(words: list[str]) -> bool:
    """Whether a phrase has the article before any preposition, or is in another script."""
    for word in words:
        if word.startswith(ARTICLE) or not is_arabic(word[0]) and word[0].isalpha():
            return True
        if word in listed("particles.prepositions") or word in listed("particles.before_nouns"):
            return False
    return False


def _with_article(text: str, mention: Mention) -> str:
    """The mention, with the article that the preposition lam took from it. Empty if unknown."""
    proclitics = letters(text[word_at(text, mention.start)[0] : mention.start])
    words = letters(mention.text).split()
    if not (proclitics.endswith(LAM) and words and words[0].startswith(LAM)):
        return mention.text
    if words[0] in listed("nouns.lam_names"):
        return mention.text
    if words[0] in listed("nouns.lam"):
        # Before another word, it may as well be the first of a genitive, which has no article.
        return ARTICLE + mention.text if len(words) == 1 else ""
    if mention.kind is Kind.NAME and (len(words) == 1 or mention.heads[:1] == mention.heads[-1:]):
        return ""
    return ALEF + mention.text


def inflect(name: str, case: str, person: str) -> str:
    """The name in a case. `person` is that of the pronoun, which tells a dual from a plural."""
    words = without_endings(name).split()
    forms = [letters(word) or word for word in words]
    joined = _is_joined(forms)
    duals = person == "3d" and not joined and all(form.endswith(NOON) for form in forms)
    agreeing = True  # with the first noun, and not a genitive that depends on it
    for index, form in enumerate(forms):
        article = form.removeprefix(WAW).startswith(ARTICLE) and form not in listed("nouns.waw")
        changed = form
        if index == 0 and len(forms) > 1 and not (article or duals):
            changed = _construct(form, forms[1], case, "" if joined else person)
            agreeing = form in listed("particles.demonstratives")
        elif index + 1 < len(forms) and _is_one_of_five(form, agreeing):
            bare = form.removeprefix(WAW)
            changed = form.removesuffix(bare) + _construct(bare, forms[index + 1], case, "")
            agreeing = False
        elif duals or article and (agreeing or form.endswith(WAW + NOON)):
            changed = _absolute(form, case, person)
        elif not article:
            agreeing = False
        words[index] = respell(words[index], changed)
    return " ".join(words)


def _is_one_of_five(word: str, agreeing: bool) -> bool:
    """Whether a later word of a name takes its case: "and the father of", or "possessor of"."""
    if word.startswith(WAW):
        return word[1:-1] in listed("nouns.five")
    return agreeing and len(word) == 2 and word[0] in listed("nouns.five")


def _long_vowel(case: str, person: str) -> str:
    return YEH if case != NOMINATIVE else ALEF if person == "3d" else WAW


def _absolute(word: str, case: str, person: str) -> str:
    """A dual or a sound plural that keeps its noon."""
    vowels = {"3d": ALEF + YEH, "3mp": WAW + YEH}.get(person, "")
    if (
        len(word) < 4
        or word[-1] != NOON
        or word[-2] not in vowels
        or find(word, "nouns.invariable")
    ):
        return word
    return word[:-2] + _long_vowel(case, person) + NOON


def _construct(word: str, following: str, case: str, person: str) -> str:
    """The first word of a phrase, which has no article."""
    stem, last = word[:-1], word[-1]
    if stem in listed("nouns.five") and last in WAW + ALEF + YEH:
        return word if following in listed("nouns.frozen") else stem + case
    vowels = {"3d": ALEF + YEH, "3mp": WAW + YEH}.get(person, "")
    if len(word) < 4 or last not in vowels or word in listed("nouns.invariable"):
        return word
    return stem + _long_vowel(case, person)


def attach(preposition: str, name: str) -> str:
    """A one-letter preposition, with any conjunction before it, joined to a name."""
    first = letters(name).split()[0]
    if preposition.endswith(FATHA):
        preposition = preposition[:-1] + KASRA  # lam has a fatha only before a pronoun
    if not is_arabic(first[0]):
        return preposition.rstrip(TATWEEL) + TATWEEL + name
    has_article = first.startswith(ARTICLE) and first not in listed("nouns.no_article")
    if letters(preposition).endswith(LAM) and has_article:
        name = as_written(name)
        lam = name.index(LAM)
        name = name[name.index(LAM, lam + 1) if first.startswith(ARTICLE + LAM) else lam :]
    return preposition + name
