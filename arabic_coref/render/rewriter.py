"""Decides, word by word, which pronouns give way to a name, and how the word then reads."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from os.path import commonprefix
from typing import NamedTuple

from arabic_coref.document import Document, Kind, Span
from arabic_coref.render import verbs
from arabic_coref.render.context import Context, Link
from arabic_coref.render.hosts import Host, classify, free_form
from arabic_coref.render.lexicon import find, listed
from arabic_coref.render.names import (
    ACCUSATIVE,
    GENITIVE,
    NOMINATIVE,
    Name,
    attach,
    find_names,
    inflect,
)
from arabic_coref.render.spelling import before, letters, respell
from arabic_coref.text.letters import (
    ARTICLE,
    BEH,
    CONJUNCTIONS,
    DAMMA,
    FATHA,
    HEH,
    KASRA,
    LAM,
    PREPOSITIONS,
    TEH,
    TEH_MARBUTA,
    WAW,
    YEH,
)
from arabic_coref.text.pronouns import INDEPENDENT_PRONOUNS

_SINGULAR = ("3ms", "3fs")


class Edit(NamedTuple):
    """`text` takes the place of the source from `start` to `end`, and stands for `origin`."""

    start: int
    end: int
    text: str
    origin: Span


class Rewriter:
    def __init__(self, document: Document) -> None:
        self._text = document.text
        self._context = Context(document)
        self._pronouns: dict[int, list[Link]] = defaultdict(list)
        persons: dict[int, Counter[str]] = defaultdict(Counter)
        for link in sorted(self._context.links, key=lambda link: link.mention.span):
            if link.mention.kind not in (Kind.NAME, Kind.NOUN_PHRASE):
                self._pronouns[link.first].append(link)
                persons[link.chain][link.person] += 1
        self._gender = {
            chain: max(_SINGULAR, key=counts.__getitem__)
            for chain, counts in persons.items()
            if counts["3ms"] != counts["3fs"]
        }
        vocabulary = set(self._context.words)
        self._names = [find_names(self._text, cluster, vocabulary) for cluster in document.clusters]
        self._masculine = {
            (link.chain, link.mention.text)
            for link in self._context.links
            if link.person == "3" and self._context.is_masculine(link)
        }

    def glosses(self) -> Iterator[Edit]:
        """A name in brackets after each word that holds a pronoun."""
        for index, links in self._pronouns.items():
            end = self._context.units[index].end
            for link in links:
                names = (name for name in self._names[link.chain] if not _inside(link, name))
                if name := next(names, None):
                    yield Edit(end, end, f" [{name.text}]", link.mention.span)

    def replacements(self) -> Iterator[Edit]:
        # From the end, so that an object moved behind a subject also follows that one's new name.
        for links in reversed(self._pronouns.values()):
            yield from self._rewrite_word(links)

    def _rewrite_word(self, links: list[Link]) -> list[Edit]:
        kinds = [link.mention.kind for link in links]
        end, word_end = links[-1].mention.end, self._context.units[links[-1].first].end
        if kinds == [Kind.DROPPED_SUBJECT] and end <= word_end:  # its object may be in no chain
            return self._verb(links[0], None)
        if end != word_end:
            return []
        if kinds == [Kind.PRONOUN]:
            return self._independent(links[0])
        if kinds == [Kind.ATTACHED_PRONOUN]:
            return self._attached(links[0])
        if kinds == [Kind.DROPPED_SUBJECT, Kind.ATTACHED_PRONOUN]:
            return self._verb(*links) if links[0].mention.end == links[1].mention.start else []
        return []

    # Names

    def _name(self, link: Link, person: str, case: str, nested: bool = False) -> str | None:
        """The best name of a pronoun's chain that agrees with it, or None."""
        if not person.startswith("3"):
            return None
        if person in _SINGULAR and self._gender.get(link.chain, person) != person:
            return None  # the chain mixes genders, and its name is likelier to have the other
        # A name with a pronoun of its own is the last resort, as that must be resolved too.
        possessed = []
        for name in self._names[link.chain]:
            if _inside(link, name):
                continue
            # After a masculine verb, a noun with a feminine ending is its object.
            masculine = (link.chain, name.mention.text) in self._masculine and not name.feminine
            if masculine and person == "3fs":
                continue
            inner = [
                other
                for index in self._context.words_of(name.mention)
                for other in self._pronouns.get(index, ())
                if _inside(other, name)
            ]
            if name.definite and not inner and name.suits(person):
                return inflect(name.text, case, person)
            if len(inner) == 1 and inner[0].chain != link.chain and not nested:
                possessed.append((name, inner[0]))
        spelled = (self._spell_out(name, owner) for name, owner in possessed)
        suited = (name for name in spelled if name and name.suits(person))
        return next((inflect(name.text, case, person) for name in suited), None)

    def _spell_out(self, name: Name, owner: Link) -> Name | None:
        """A name with its owner written out: "the wife of Ahmad" for "his wife"."""
        start, end = name.mention.span
        host = self._text[start : owner.mention.start]
        if owner.mention.kind is not Kind.ATTACHED_PRONOUN or not letters(host).isalpha():
            return None
        free = free_form(letters(host), Host.NOUN)
        owner_name = self._name(owner, owner.person, GENITIVE, nested=True)
        rest = self._text[owner.mention.end : end]
        if not (free and owner_name) or self._is_idiom(owner) or rest and self._misleads(owner):
            return None
        return replace(name, text=f"{respell(host, free)} {owner_name}{rest}")

    # Independent pronouns

    def _independent(self, link: Link) -> list[Edit]:
        """Only at the start of a sentence. Elsewhere one is emphasis, a copula or "while"."""
        context, index = self._context, link.first
        opens = index == 0 or context.units[index - 1].sentence != context.units[index].sentence
        opens = opens or context.words[index - 1] == ":"
        following = context.after(index)
        # "He is the one who" and "he is the president" would become mere noun phrases.
        if not (opens and following) or self._would_describe(link):
            return []
        if following in listed("particles.who") or following.startswith(WAW):
            return []
        name = self._name(link, link.person, NOMINATIVE)
        if not name or _breaks_agreement(link, name):
            return []
        return [Edit(*link.mention.span, name, link.mention.span)]

    def _would_describe(self, link: Link) -> bool:
        """Whether the predicate after a subject pronoun would be read as part of a name."""
        phrases = self._context.phrases_after(link.first)
        same = any(other.chain == link.chain for other in phrases)
        following = self._context.after(link.first)
        adverb = following in listed("particles.not_subjects") or verbs.is_past(following)
        return same or following.startswith(ARTICLE) and not adverb

    # Attached pronouns

    def _attached(self, link: Link) -> list[Edit]:
        host = self._context.host(link)
        if not host.isalpha() or self._stays(link):
            return []
        kind = self._classify(link, host)
        if kind is Host.INNA and self._would_describe(link):
            return []
        if kind is Host.NOUN and self._misleads(link):
            return []
        free = free_form(host, kind)
        case = GENITIVE if kind in (Host.NOUN, Host.PREPOSITION) else ACCUSATIVE
        name = self._name(link, link.person, case)
        if not (free and name) or kind is Host.INNA and _breaks_agreement(link, name):
            return []
        if kind is Host.NOUN and self._parts_adjective(link, name):
            return []
        if kind is not Host.INNA and self._is_emphasised(link):
            return []
        place = link.mention.end
        if kind in (Host.VERB, Host.NOUN_OR_VERB):
            if not (after := self._place_for_object(link, kind)):
                return []
            place = after
        start, (middle, end) = self._context.units[link.first].start, link.mention.span
        word = respell(self._text[start:middle], free)
        if kind is Host.PREPOSITION and find(host, "particles.prepositions") in (BEH, LAM):
            joined = attach(word, name)
            return [
                *self._respelled(start, middle, joined[: len(word)]),
                Edit(middle, end, joined[len(word) :], link.mention.span),
            ]
        vowel = FATHA if find(host, "particles.who") else KASRA  # "from" is spelled like "who"
        return [
            *self._respelled(start, middle, before(word, name, vowel)),
            Edit(middle, end, "", link.mention.span),
            Edit(place, place, f" {name}", link.mention.span),
        ]

    def _classify(self, link: Link, host: str) -> Host:
        """The host's class, from its letters and from the word before it."""
        context, index = self._context, link.first
        kind = classify(host)
        if kind in (Host.PREPOSITION, Host.INNA):
            return kind
        word = context.before(index)
        if any(other.mention.text and other is not link for other in context.ending[index]) or any(
            other.mention.start < link.mention.start for other in context.starting[index]
        ):
            return Host.NOUN  # it is part of a noun phrase
        if (
            find(word, "particles.before_verbs", "particles.relatives")
            and host[0] not in CONJUNCTIONS
        ):
            return Host.VERB if kind is not Host.NOUN or host.endswith(TEH) else Host.NOUN_OR_VERB
        governed = find(word, "particles.prepositions", "particles.before_nouns")
        return Host.NOUN if governed and host[0] not in CONJUNCTIONS else kind

    def _stays(self, link: Link) -> bool:
        context, host = self._context, self._context.host(link)
        miscut = find(host + HEH, "idioms.own_heh", proclitics=PREPOSITIONS + YEH + TEH)
        ambiguous = host in listed("idioms.homographs") and context.before(link.first)
        return bool(miscut or ambiguous) or self._is_idiom(link) or context.is_resumptive(link)

    def _is_emphasised(self, link: Link) -> bool:
        """Whether the independent pronoun repeats an attached one, and is no copula."""
        context, index = self._context, link.first
        if INDEPENDENT_PRONOUNS.get(context.after(index)) != link.person:
            return False
        return context.after(index + 1)[:1] in ("", WAW)

    def _parts_adjective(self, link: Link, name: str) -> bool:
        """Whether a name would put a clause or a preposition between a noun and its adjective."""
        lists = ("particles.relatives", "particles.prepositions", "particles.before_nouns")
        long = any(word in listed(key) for word in letters(name).split()[1:] for key in lists)
        return long and self._context.after(link.first).startswith(ARTICLE)

    def _is_idiom(self, link: Link) -> bool:
        context, index = self._context, link.first
        host, word = context.host(link), context.before(index)
        if find(host, "idioms.totals", proclitics=PREPOSITIONS):
            return bool(word) and not find(word, "particles.prepositions", "particles.inna")
        return bool(
            find(host, "idioms.hosts", proclitics=BEH + LAM)
            or (find(host, "idioms.after_from") and find(word, "particles.who"))
            or {word, context.after(index)} & listed("idioms.blessings").keys()
        )

    def _misleads(self, link: Link) -> bool:
        """Whether what follows a possessed noun would seem to belong to the possessor's name."""
        context, index = self._context, link.first
        host, following = context.host(link), context.after(index)
        if not following:
            return False
        phrases = [other for other in context.starting[index] if other.last > index]
        if find(host, "idioms.relations", proclitics=PREPOSITIONS):
            if phrases and not (
                following.startswith((ARTICLE, WAW)) or _cannot_be_subject(following)
            ):
                return True
            phrases += context.phrases_after(index)
        named = any(other.mention.kind is Kind.NAME for other in phrases)
        return named or bool(find(host, "idioms.counterparts", proclitics=PREPOSITIONS))

    def _place_for_object(self, link: Link, kind: Host) -> int | None:
        """Where the object of a verb with a written subject can go, and not seem its subject."""
        context, index = self._context, link.first
        following = context.after(index)
        if not following:
            return link.mention.end
        if not context.opens_clause(index):
            return link.mention.end if _cannot_be_subject(following) else None
        subjects = [other for other in context.phrases_after(index) if other.chain != link.chain]
        if kind is not Host.VERB or not subjects:
            return None
        subject = max(subjects, key=lambda other: other.mention.end)
        if any(other.chain == link.chain for other in context.ending[subject.last]):
            return None  # "his father asked him" would end in the same name twice
        if context.is_indefinite(subject):
            return None  # the name would be read as its genitive
        rest = context.after(subject.last)
        agrees = _agrees(context.host(link), subject.mention.text)
        whole = subject.mention.end == context.units[subject.last].end
        ends = not rest or _cannot_be_subject(rest) and not rest.startswith(WAW + ARTICLE)
        quoted = self._text[link.mention.end : subject.mention.start].strip()
        return subject.mention.end if agrees and whole and ends and not quoted else None

    # Dropped subjects

    def _verb(self, subject: Link, target: Link | None) -> list[Edit]:
        """A verb with a dropped subject, and perhaps an object pronoun."""
        context, index = self._context, subject.first
        start, end = context.units[index].start, context.units[index].end
        middle, host = subject.mention.end, context.host(subject)
        free = (verbs.free_verb(host) if middle < end else host) if host.isalpha() else None
        if not free:
            return []
        jussive = bool(find(context.before(index), "particles.jussive"))
        form = verbs.agreement(free, jussive)
        # The ending of "I did" and "you did" differs from that of "she did" only in its vowel.
        vowelled = self._text[start:middle].endswith((TEH + DAMMA, TEH + FATHA))
        if vowelled or not context.can_take_subject(subject):
            form = None
        if form and find(form.singular, "verbs.copulas") and self._would_describe(subject):
            form = None
        doer = None
        if form and (form.certain or context.is_third_person(subject)):
            doer = self._name(subject, form.person, NOMINATIVE)
            if doer and form.person == "3d" and not _agrees(form.singular, doer):
                doer = None  # a masculine dual may be a pair that starts with a woman
        done_to = None
        if target and target.chain != subject.chain and not self._stays(target):
            # Alone after a singular verb, the object's name would be read as the subject.
            third = form and (form.certain or not context.may_be_speaker(subject))
            hidden = form and third and form.singular == free and not doer
            done_to = None if hidden else self._name(target, target.person, ACCUSATIVE)
        if not (doer or done_to):
            return []

        spelling = form.singular if form and doer else free
        edits = []
        if target and done_to:
            edits.append(Edit(middle, end, "", target.mention.span))
        elif middle < end:
            spelling = verbs.bound_verb(spelling)
        word = respell(self._text[start:middle], spelling)
        if done_to or middle == end:
            word = before(word, doer or done_to or "")
        if doer:
            edits.append(Edit(end, end, f" {doer}", subject.mention.span))
        if target and done_to:
            edits.append(Edit(end, end, f" {done_to}", target.mention.span))
        return [*self._respelled(start, middle, word), *edits]

    def _respelled(self, start: int, end: int, word: str) -> list[Edit]:
        """An edit of only the end of a word that has changed."""
        old = self._text[start:end]
        same = len(commonprefix([old, word]))
        origin = (min(start + same, end - 1), end)
        return [] if old == word else [Edit(start + same, end, word[same:], origin)]


def _inside(link: Link, name: Name) -> bool:
    return name.mention.start <= link.mention.start and link.mention.end <= name.mention.end


def _agrees(verb: str, subject: str) -> bool:
    """Whether a singular verb is feminine, if the first noun of its subject looks so."""
    feminine = letters(subject).partition(" ")[0].endswith(TEH_MARBUTA)
    return not feminine or TEH in (verb[-1], *verb[:2])


def _breaks_agreement(subject: Link, name: str) -> bool:
    """Whether "they" stands for one proper name, such as a club's, which takes a singular verb."""
    words = letters(name).split()
    return subject.person == "3mp" and not any(w.startswith((ARTICLE, WAW)) for w in words)


def _cannot_be_subject(word: str) -> bool:
    lists = ("prepositions", "before_verbs", "openers", "infinitive", "inna", "not_subjects")
    return bool(
        find(word, *(f"particles.{name}" for name in lists))
        or word in listed("particles.prepositions").values()
        or word.startswith((WAW + ARTICLE, BEH + ARTICLE, LAM + LAM))
        or word.startswith(WAW)
        and verbs.is_past(word[1:])
    )
