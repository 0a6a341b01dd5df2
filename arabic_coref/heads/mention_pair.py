"""The paper's second experiment: a resolver that sees each mention only through its head."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from arabic_coref.document import Document, Kind, Span
from arabic_coref.syntax.annotation import phrase_source
from arabic_coref.syntax.memory import Instance, Memory
from arabic_coref.syntax.phrase import Word
from arabic_coref.text.letters import ARTICLE, TEH, TEH_MARBUTA
from arabic_coref.text.normalise import bare
from arabic_coref.text.units import cut_document

_WINDOW = 15
_DISTANCES = (1, 2, 4, 8)
_PRONOUN_KINDS = (Kind.PRONOUN, Kind.ATTACHED_PRONOUN)


class Headed(NamedTuple):
    """A written mention: its first head, whether it has more, and its gold cluster."""

    span: Span
    head: Word
    coordinated: bool
    sentence: int
    cluster: int

    @property
    def key(self) -> str:
        return self.head.form.removeprefix(ARTICLE)

    @property
    def shape(self) -> str:
        """A pronoun itself, or the ending by which another word may show gender or number."""
        if self.head.tag == "PRON":
            return self.head.form
        if self.coordinated:
            return "several"
        endings = (TEH_MARBUTA, TEH, "s")
        return next((ending for ending in endings if self.head.form.endswith(ending)), "other")


def headed_mentions(document: Document, language: str) -> list[Headed]:
    """The written mentions, in text order, of a document whose mentions have heads."""
    units = cut_document(document)
    starts = [unit.start for unit in units]
    source = phrase_source(document, language, units=units)
    found = {}
    for number, cluster in enumerate(document.clusters):
        for mention in filter(lambda mention: mention.heads, cluster):
            start, end = mention.heads[0]
            phrase = None if mention.kind in _PRONOUN_KINDS else source.phrase(mention.span)
            words = (word for word in phrase.words if word.span[1] > start) if phrase else iter(())
            head = next(words, Word(bare(document.text[start:end]), "PRON"))
            sentence = units[min(bisect_left(starts, start), len(units) - 1)].sentence
            found[mention.span] = Headed(
                mention.span, head, len(mention.heads) > 1, sentence, number
            )
    return [found[span] for span in sorted(found)]


class MentionPairResolver:
    """Links each given mention to the closest earlier one that the memory says it corefers with.

    It learns from each mention's closest antecedent and the candidates between the two. The
    candidates are the last few mentions, and the last one with the same head.
    """

    def __init__(self, documents: Iterable[Document], language: str) -> None:
        self._language = language
        instances, labels = [], []
        for document in documents:
            mentions = headed_mentions(document, language)
            for index, candidates in enumerate(_candidates(mentions)):
                for candidate in candidates:
                    instances.append(_instance(mentions, candidate, index))
                    labels.append(mentions[candidate].cluster == mentions[index].cluster)
                    if labels[-1]:
                        break
        self._memory = Memory.of(instances, labels)

    def resolve(self, documents: Sequence[Document]) -> list[Document]:
        """The documents with their written mentions clustered anew. One left alone is dropped."""
        headed = [headed_mentions(document, self._language) for document in documents]
        instances = [
            _instance(mentions, candidate, index)
            for mentions in headed
            for index, candidates in enumerate(_candidates(mentions))
            for candidate in candidates
        ]
        decisions = iter(self._memory.classify(instances))
        resolved = []
        for document, mentions in zip(documents, headed, strict=True):
            roots: list[int] = []
            chains: dict[int, list[Span]] = {}
            for index, candidates in enumerate(_candidates(mentions)):
                answers = list(islice(decisions, len(candidates)))
                roots.append(roots[candidates[answers.index(True)]] if any(answers) else index)
                chains.setdefault(roots[-1], []).append(mentions[index].span)
            linked = [chain for chain in chains.values() if len(chain) > 1]
            clusters = Document.from_spans(document.text, linked).clusters
            resolved.append(replace(document, clusters=clusters))
        return resolved


def _candidates(mentions: Sequence[Headed]) -> Iterator[list[int]]:
    """For each mention, the indices of its candidates, the closest first."""
    last: dict[str, int] = {}
    for index, mention in enumerate(mentions):
        candidates = list(range(index - 1, max(index - _WINDOW, 0) - 1, -1))
        if last.get(mention.key, index) < index - _WINDOW:
            candidates.append(last[mention.key])
        last[mention.key] = index
        yield candidates


def _instance(mentions: Sequence[Headed], earlier: int, later: int) -> Instance:
    antecedent, anaphor = mentions[earlier], mentions[later]
    features = (
        antecedent.head.tag,
        anaphor.head.tag,
        antecedent.shape,
        anaphor.shape,
        antecedent.key == anaphor.key,
        antecedent.key in anaphor.key or anaphor.key in antecedent.key,
        min(anaphor.sentence - antecedent.sentence, 2),
        bisect_left(_DISTANCES, later - earlier),
        anaphor.span[0] < antecedent.span[1],
    )
    return tuple(map(str, features))
