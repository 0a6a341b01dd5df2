"""The words and mentions around a pronoun, which show whether a name can take its place."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from arabic_coref.document import Document, Kind, Mention
from arabic_coref.render.hosts import Host, classify
from arabic_coref.render.lexicon import find, listed, readings
from arabic_coref.render.names import is_definite
from arabic_coref.render.spelling import letters
from arabic_coref.render.verbs import has_conjunction, is_present
from arabic_coref.text.clitics import Place
from arabic_coref.text.letters import ARTICLE, BEH, LAM, MEEM, SEEN, WAW, YEH
from arabic_coref.text.normalise import bare
from arabic_coref.text.pronouns import ATTACHED_PRONOUNS, INDEPENDENT_PRONOUNS
from arabic_coref.text.units import cut_text

_QUOTATION_MARKS = frozenset('"«»“”„')
_COMMAS = (",", "\N{ARABIC COMMA}")


@dataclass(frozen=True, eq=False)
class Link:
    """A mention, the indices of its chain and its first and last word, and the mention before."""

    mention: Mention
    chain: int
    first: int
    last: int
    previous: "Link | None" = field(repr=False)

    @property
    def person(self) -> str:
        """As in `text.pronouns`. A noun is "3", and a dropped subject is unknown."""
        table = {Kind.ATTACHED_PRONOUN: ATTACHED_PRONOUNS, Kind.PRONOUN: INDEPENDENT_PRONOUNS}
        if self.mention.kind in table:
            return table[self.mention.kind].get(bare(self.mention.text), "")
        return "3" if self.mention.text else ""


class Context:
    """A document as whole words, without diacritics. Quotation marks are not among them."""

    def __init__(self, document: Document) -> None:
        self.text = document.text
        units = cut_text(self.text, lambda word: ((word, Place.WHOLE),))
        self.units = [unit for unit in units if unit.form not in _QUOTATION_MARKS]
        self.words = ["".join(letters(self.text[u.start : u.end]).split()) for u in self.units]
        self.links: list[Link] = []
        self.starting: dict[int, list[Link]] = defaultdict(list)
        self.ending: dict[int, list[Link]] = defaultdict(list)
        self._persons: dict[tuple[int, int], set[str]] = defaultdict(set)
        self._starts = [unit.start for unit in self.units]
        self._ends = [unit.end for unit in self.units]
        for chain, cluster in enumerate(document.clusters):
            link = None
            for mention in cluster:
                words = self.words_of(mention)
                if words[0] >= 0:
                    link = Link(mention, chain, words[0], words[-1], link)
                    self._index(link)

    def words_of(self, mention: Mention) -> range:
        """The indices of a mention's words. A dropped subject's word is the one before it."""
        last = bisect_left(self._starts, mention.end) - 1
        return range(min(last, bisect_right(self._ends, mention.start)), last + 1)

    def _index(self, link: Link) -> None:
        self.links.append(link)
        self.starting[link.first].append(link)
        self.ending[link.last].append(link)
        if not find(self.before(link.first), "particles.vocative"):
            self._persons[link.chain, self.units[link.first].speaker].add(link.person[:1])

    def before(self, index: int) -> str:
        """The word before, or nothing at the start of a clause."""
        return self._beside(index, index - 1)

    def after(self, index: int) -> str:
        """The word after, or nothing at the end of a clause."""
        return self._beside(index, index + 1)

    def _beside(self, index: int, other: int) -> str:
        if not 0 <= other < len(self.units):
            return ""
        here, there = self.units[index], self.units[other]
        joined = here.sentence == there.sentence and there.form[:1].isalnum()
        return self.words[other] if joined else ""

    def _clause_before(self, index: int) -> range:
        """The words from the last punctuation mark up to this one."""
        start = index
        while self.before(start):
            start -= 1
        return range(start, index)

    def is_third_person(self, link: Link) -> bool:
        """Whether the voice that speaks here names the entity, and never calls it "I" or "you"."""
        persons = self._persons[link.chain, self.units[link.first].speaker]
        speech = self.words[link.first - 1] == ":"  # even without quotation marks
        return "3" in persons and not persons & {"1", "2"} and not speech

    def phrases_after(self, index: int) -> list[Link]:
        """The mentions that start the next word of the clause, with no proclitic before them."""
        links = self.starting[index + 1] if self.after(index) else []
        return [link for link in links if link.mention.start <= self.units[index + 1].start]

    def may_be_speaker(self, link: Link) -> bool:
        """Whether the entity could be "I" or "you" here."""
        speaker = self.units[link.first].speaker
        return speaker != 0 or bool(self._persons[link.chain, speaker] & {"1", "2"})

    def verb_group(self, index: int) -> tuple[int, bool]:
        """Where a verb starts with its particles, and whether a conjunction is there."""
        if has_conjunction(self.words[index]):
            return index, True
        while particle := find(self.before(index), "particles.before_verbs"):
            index -= 1
            if particle != self.words[index]:
                return index, True
        return index, False

    def opens_clause(self, index: int) -> bool:
        """Whether the verb at this word comes first in its clause, so that a subject follows it."""
        start, conjunction = self.verb_group(index)
        word = self.before(start)
        return (
            conjunction or not word or bool(find(word, "particles.openers", "particles.infinitive"))
        )

    def can_take_subject(self, link: Link) -> bool:
        """Whether a dropped subject can be written without giving its verb a second one."""
        if any(other.chain == link.chain for other in self.phrases_after(link.last)):
            return False
        if find(self.host(link), "verbs.impersonal", proclitics=SEEN):
            return False
        start, conjunction = self.verb_group(link.first)
        word, clause = self.before(start), self._clause_before(start)
        earlier = list(self._earlier_in_sentence(link))
        if any(find(self.before(other.first), "particles.as_for") for other in earlier):
            return False
        for index in clause:
            relative = find(self.words[index], "particles.relatives")
            if relative and any(other.chain == link.chain for other in self._described(index)):
                return False
        if find(word, "particles.relatives"):
            return True
        nearby = bool(earlier) and earlier[0].last in clause
        if conjunction:
            # Present verbs in a row share a subject, and often an auxiliary.
            verb = self.host(link)
            in_row = nearby or any(_starts_alike(self.words[index], verb) for index in clause)
            return not (in_row and start == link.first and is_present(verb))
        if find(word, "particles.infinitive"):
            return not nearby
        if not word:  # an aside may lie between a subject and its verb
            return not any(other.mention.text for other in earlier) or self.words[start - 1] == ":"
        return bool(find(word, "particles.openers"))

    def _earlier_in_sentence(self, link: Link) -> Iterator[Link]:
        """The chain's earlier mentions in this sentence, the nearest first."""
        sentence, other = self.units[link.first].sentence, link.previous
        while other and self.units[other.last].sentence == sentence:
            yield other
            other = other.previous

    def is_masculine(self, link: Link) -> bool:
        """Whether a word that agrees with a noun phrase shows it to be masculine singular."""
        if self.after(link.last) in listed("particles.which"):
            return link.first == link.last  # a longer phrase has other nouns to describe
        verb, index = self.before(link.first), link.first - 1
        if not verb or self.host(link) or self.ending[index] or not self.opens_clause(index):
            return False
        return bool(find(verb, "verbs.past")) or is_present(verb) and YEH in verb[:2]

    def _described(self, relative: int) -> list[Link]:
        """The mentions that end just before a relative pronoun."""
        return self.ending[relative - (1 if self.before(relative) else 2)]

    def is_resumptive(self, link: Link) -> bool:
        """Whether a pronoun is what ties its clause to an earlier noun, as "which" does."""
        clause = self._clause_before(link.first)
        for index in clause:
            relative = find(self.words[index], "particles.relatives", proclitics=LAM)
            if relative and listed("particles.relatives")[relative] == link.person:
                return True
            if relative and relative.startswith(BEH) and index == link.first - 1:
                return True  # "including", whose pronoun agrees with the whole
        previous = link.previous
        if previous and self._gives_examples(link, previous):
            return True
        if previous is None or previous.last not in clause or not previous.mention.text:
            return False
        between = self.words[previous.last + 1 : link.first + 1]
        if any(word.startswith(WAW) or word in listed("particles.openers") for word in between):
            return False
        if self.is_indefinite(previous) or self._is_topic(previous):
            return True
        adjacent = self.verb_group(link.first)[0] == previous.last + 1
        fronted = (
            not self.before(previous.first) and previous.mention.kind is not Kind.ATTACHED_PRONOUN
        )
        # A passive participle, as in "the plan agreed on it".
        participle = len(between) <= 2 and self.before(link.first).startswith(ARTICLE + MEEM)
        return (
            adjacent
            and fronted
            or participle
            and bool(find(self.host(link), "particles.prepositions"))
        )

    def _gives_examples(self, link: Link, previous: Link) -> bool:
        """Whether a pronoun follows its noun as in "the ministers, among them"."""
        between = self.words[previous.last + 1 : link.first]
        joining = all(word in _COMMAS or word in listed("particles.who") for word in between)
        nominal = previous.mention.kind in (Kind.NAME, Kind.NOUN_PHRASE)
        return nominal and joining and self.host(link) in listed("particles.partitives")

    def host(self, link: Link) -> str:
        """What comes before a mention in its word."""
        return "".join(
            letters(self.text[self.units[link.first].start : link.mention.start]).split()
        )

    def _is_topic(self, link: Link) -> bool:
        attached = link.mention.kind is Kind.ATTACHED_PRONOUN
        word = self.host(link) if attached else self.before(link.first)
        return bool(find(word, "particles.inna", "particles.as_for"))

    def is_indefinite(self, link: Link) -> bool:
        if link.mention.kind is not Kind.NOUN_PHRASE:
            return False
        possessed = any(
            other.mention.kind in (Kind.ATTACHED_PRONOUN, Kind.NAME)
            for index in range(link.first, link.last + 1)
            for other in self.ending[index]
        )
        words = self.words[link.first : link.last + 1]
        definite = any(r.startswith((ARTICLE, LAM + LAM)) for r in readings(words[0], BEH))
        return not (possessed or definite or is_definite(words))


def _starts_alike(word: str, verb: str) -> bool:
    """Whether a word seems a present verb with the prefix that `verb` has after its conjunction."""
    return is_present(word) and word[0] == verb[1:2] and classify(word) is not Host.NOUN
