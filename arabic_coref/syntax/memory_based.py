"""The paper's learner: one yes/no decision a token, from 14 features."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np

from arabic_coref.errors import ModelError
from arabic_coref.syntax.detector import Detector
from arabic_coref.syntax.heuristic import first_or_last_nominal
from arabic_coref.syntax.memory import Instance, Memory
from arabic_coref.syntax.parses import embedded
from arabic_coref.syntax.phrase import NOMINALS, NOUNS, Example, Heads, Phrase
from arabic_coref.text.pronouns import ATTACHED_PRONOUNS

_NO_TAG = "NONE"


class MemoryBased(Detector):
    """Classifies each token by its nearest neighbours. Where none is a head, the heuristic's is."""

    method = "memory_based"
    _memory: Memory | None = None

    def fit(self, examples: Sequence[Example]) -> None:
        instances = [instance for phrase, _ in examples for instance in self.instances(phrase)]
        labels = [index in heads for phrase, heads in examples for index in range(len(phrase))]
        self._memory = Memory.of(instances, labels)

    def detect(self, phrases: Sequence[Phrase]) -> list[Heads]:
        instances = [instance for phrase in phrases for instance in self.instances(phrase)]
        decisions = iter(self._trained().classify(instances))
        return [
            tuple(index for index, yes in enumerate(islice(decisions, len(phrase))) if yes)
            or (first_or_last_nominal(phrase, self.language == "zh"),)
            for phrase in phrases
        ]

    def instances(self, phrase: Phrase) -> list[Instance]:
        """The 14 features of each token, in the paper's order."""
        tags, last = phrase.tags, len(phrase) - 1
        inside = embedded(phrase, head_final=self.language == "zh")
        last_noun = max((i for i, tag in enumerate(tags) if tag in NOUNS), default=-1)
        last_pronoun = max((i for i, tag in enumerate(tags) if tag == "PRON"), default=-1)
        ends_possessive = tags[last] == "POSS" or (
            tags[last] == "PRON" and phrase.words[last].form in ATTACHED_PRONOUNS
        )
        instances: list[Instance] = []
        for index, (form, tag, *_) in enumerate(phrase.words):
            before = tags[index - 1] if index else _NO_TAG
            after = tags[index + 1] if index < last else _NO_TAG
            answers = (
                last == 0,
                not inside[index],
                index == 0,
                index == last,
                tag in NOUNS,
                tag == "PRON",
                tag in NOMINALS,
                index < last_noun,
                index < last_pronoun,
                index + 1 == last and ends_possessive,
            )
            instances.append((form, tag, before, after, *("NY"[answer] for answer in answers)))
        return instances

    def state(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        memory = self._trained()
        return {"values": memory.values}, {"instances": memory.instances, "votes": memory.votes}

    def restore(self, header: dict[str, Any], arrays: dict[str, np.ndarray]) -> None:
        self._memory = Memory(header["values"], arrays["instances"], arrays["votes"])

    def _trained(self) -> Memory:
        if self._memory is None:
            raise ModelError("the memory_based head detector has not been trained")
        return self._memory
