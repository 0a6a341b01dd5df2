from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, Optional

import torch
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import FeedForward, Seq2SeqEncoder, TextFieldEmbedder
from allennlp.modules.span_extractors import SpanExtractor
from allennlp.nn import InitializerApplicator
from allennlp.nn.util import get_text_field_mask
from torch.nn.functional import binary_cross_entropy_with_logits, logsigmoid

from arabic_coref.document import Document
from arabic_coref.heads.span_extractor import DetectedHeadSpanExtractor
from arabic_coref.models.stored_model import StoredModel
from arabic_coref.modules.antecedent_scorers.antecedent_scorer import Antecedents, AntecedentScorer
from arabic_coref.modules.pair_features.pair_feature import span_cues
from arabic_coref.modules.pruners.pruner import Pruner
from arabic_coref.modules.span_scorers.span_scorer import Represent, SpanScorer
from arabic_coref.modules.spans import enumerate_spans, gold_clusters, select
from arabic_coref.runtime.decoding import Chains, Decoding, source_spans
from arabic_coref.text.cues import Cue
from arabic_coref.training.conll_metric import ConllScores


class ScoredSpans(NamedTuple):
    """Shape: (batch, spans, 2), (batch, spans), (batch, spans)"""

    spans: torch.Tensor
    scores: torch.Tensor
    mask: torch.Tensor


class Candidates(NamedTuple):
    """The spans to be linked, and the arguments of an `AntecedentScorer` for them."""

    spans: torch.Tensor
    vectors: torch.Tensor
    scores: torch.Tensor
    mask: torch.Tensor
    cues: torch.Tensor


@Model.register("arabic_coref")
class CoreferenceModel(StoredModel):
    """Embeds units, scores and prunes spans, and links each to an antecedent.

    # Parameters

    vocab : `Vocabulary`
    text_field_embedder : `TextFieldEmbedder`
    context_layer : `Seq2SeqEncoder`
    span_extractor : `SpanExtractor`
    span_scorer : `SpanScorer`
    pruner : `Pruner`
    antecedent_scorer : `AntecedentScorer`
    max_span_width : `int`
        In units. No span crosses the end of a sentence.
    span_projection : `FeedForward`, optional
        Applied to the span extractor's vectors.
    dropped_subjects : `bool`, optional (default = `True`)
        Whether the empty span after each unit may be a mention.
    mention_loss_weight : `float`, optional (default = `0.0`)
        Above 0, every span's score is also trained by binary cross-entropy. It is then a
        probability, and enters the antecedent scores as its logarithm.
    embedding_dropout : `float`, optional (default = `0.0`)
    decoding : `Dict[str, Any]`, optional
        The arguments of `runtime.decoding.Decoding`.
    initializer : `InitializerApplicator`, optional
    """

    default_predictor = "arabic_coref"

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        context_layer: Seq2SeqEncoder,
        span_extractor: SpanExtractor,
        span_scorer: SpanScorer,
        pruner: Pruner,
        antecedent_scorer: AntecedentScorer,
        max_span_width: int,
        span_projection: Optional[FeedForward] = None,
        dropped_subjects: bool = True,
        mention_loss_weight: float = 0.0,
        embedding_dropout: float = 0.0,
        decoding: Optional[dict[str, Any]] = None,
        initializer: Optional[InitializerApplicator] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.text_field_embedder = text_field_embedder
        self.dropout = torch.nn.Dropout(embedding_dropout)
        self.context_layer = context_layer
        self.span_extractor = span_extractor
        self._reads_words = isinstance(span_extractor, DetectedHeadSpanExtractor)
        self.span_projection = span_projection or torch.nn.Identity()
        self.span_scorer = span_scorer
        self.pruner = pruner
        self.antecedent_scorer = antecedent_scorer
        self.decoding = Decoding(**(decoding or {}))
        self._max_span_width = max_span_width
        self._dropped_subjects = dropped_subjects
        self._mention_loss_weight = mention_loss_weight
        self._conll = ConllScores()
        if initializer is not None:
            initializer(self)

    def forward(
        self,
        text: TextFieldTensors,
        cues: torch.Tensor,
        metadata: list[dict[str, Any]],
        gold: torch.Tensor | None = None,
    ) -> dict[str, Any]:
        """Takes the fields of the `arabic_coref` reader. Outside training, gives `document`s."""
        return self.link(*self.find_candidates(text, cues, metadata), metadata, gold)

    def link(
        self,
        scored: ScoredSpans,
        candidates: Candidates,
        metadata: list[dict[str, Any]],
        gold: torch.Tensor | None,
    ) -> dict[str, Any]:
        antecedents = self.antecedent_scorer(*candidates[1:])

        output: dict[str, Any] = {}
        if gold is not None:
            output["loss"] = antecedents.loss(
                gold_clusters(candidates.spans, gold), candidates.mask
            )
            if self._mention_loss_weight:
                output["loss"] += self._mention_loss_weight * mention_loss(scored, gold)
        if not self.training:
            output["document"] = self._decode(candidates, antecedents, metadata)
            if gold is not None:
                for predicted, given in zip(output["document"], metadata, strict=True):
                    key = [cluster.spans for cluster in given["document"].clusters]
                    self._conll([cluster.spans for cluster in predicted.clusters], key)
        return output

    def find_candidates(
        self,
        text: TextFieldTensors,
        cues: torch.Tensor,
        metadata: list[dict[str, Any]],
    ) -> tuple[ScoredSpans, Candidates]:
        embeddings, mask = self.text_field_embedder(text), get_text_field_mask(text)
        return self.propose(embeddings, mask, cues, metadata)

    def propose(
        self,
        embeddings: torch.Tensor,
        mask: torch.Tensor,
        cues: torch.Tensor,
        metadata: list[dict[str, Any]] | None = None,
    ) -> tuple[ScoredSpans, Candidates]:
        """Every span with its score, and those that survive pruning."""
        # Shape: (batch, units, dim)
        units = self.contextualise(embeddings, mask, cues)
        represent = self._represent(units, metadata)
        spans, valid = enumerate_spans(
            cues[..., int(Cue.SENTENCE)], mask, self._max_span_width, self._dropped_subjects
        )
        # Shape: (batch, spans)
        scores = self.span_scorer(units, spans, valid, represent)
        # Shape: (batch, candidates)
        indices, kept = self.pruner(scores.detach(), spans, valid, mask.long().sum(1))
        best = ScoredSpans(select(spans, indices), scores.gather(1, indices), kept)
        return ScoredSpans(spans, scores, valid), self._candidates(best, represent, cues)

    def _represent(self, units: torch.Tensor, metadata: list[dict[str, Any]] | None) -> Represent:
        extractor = self.span_extractor
        if self._reads_words:
            extractor = partial(extractor, metadata=metadata)
        return Represent(units, extractor, self.span_projection)

    def _candidates(
        self, kept: ScoredSpans, represent: Represent, cues: torch.Tensor
    ) -> Candidates:
        spans, logits, mask = kept
        scores = logsigmoid(logits) if self._mention_loss_weight else logits
        return Candidates(spans, represent(spans), scores, mask, span_cues(cues, spans))

    def contextualise(
        self, embeddings: torch.Tensor, mask: torch.Tensor, cues: torch.Tensor
    ) -> torch.Tensor:
        return self.context_layer(self.dropout(embeddings), mask)

    def _decode(
        self, candidates: Candidates, antecedents: Antecedents, metadata: list[dict[str, Any]]
    ) -> list[Document]:
        probabilities = antecedents.log_probabilities().detach().exp()
        documents = []
        for row, (given, kept) in enumerate(zip(metadata, candidates.mask, strict=True)):
            spans, indices, chances = (
                tensor[row, kept].cpu().numpy()
                for tensor in (candidates.spans, antecedents.indices, probabilities)
            )
            chains = Chains(self.decoding)
            chains.extend(source_spans(given["units"], spans), indices, chances)
            document = given["document"]
            documents.append(replace(document, clusters=chains.clusters(document.text)))
        return documents

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        return {} if self.training else self._conll.get_metric(reset)


def mention_loss(scored: ScoredSpans, gold: torch.Tensor) -> torch.Tensor:
    """Sigmoid cross-entropy, summed over all spans."""
    is_mention = gold_clusters(scored.spans, gold)[scored.mask] > 0
    scores = scored.scores[scored.mask]
    return binary_cross_entropy_with_logits(scores, is_mention.float(), reduction="sum")
