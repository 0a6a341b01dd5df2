from typing import Any, Optional

import torch
from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn import InitializerApplicator
from allennlp.nn.util import get_text_field_mask

from arabic_coref.models.coreference import ScoredSpans, mention_loss
from arabic_coref.models.stored_model import StoredModel
from arabic_coref.modules.pruners.top_spans import TopSpansPruner
from arabic_coref.modules.sentences import encode_sentences
from arabic_coref.modules.span_scorers.span_scorer import SpanScorer
from arabic_coref.modules.spans import enumerate_spans, select
from arabic_coref.runtime.decoding import source_spans
from arabic_coref.text.cues import Cue
from arabic_coref.training.mention_metric import MentionScores


@Model.register("mention_detector")
class MentionDetector(StoredModel):
    """Scores every span of each sentence (Yu, Bohnet and Poesio 2020).

    Its metrics are the precision, recall and F1 of both modes, such as `high_recall_recall`.

    # Parameters

    vocab : `Vocabulary`
    text_field_embedder : `TextFieldEmbedder`
    context_layer : `Seq2SeqEncoder`
        It reads each sentence apart, and is given its `input_dim`.
    span_scorer : `SpanScorer`
    mode : `str`, optional (default = `"high_recall"`)
        Which spans it outputs: those of `"high_recall"` or of `"high_f1"`.
    spans_per_token : `float`, optional (default = `0.4`)
        High recall keeps this many of the best spans for each token.
    min_probability : `float`, optional (default = `0.5`)
        High F1 keeps the spans above this.
    dropped_subjects : `bool`, optional (default = `False`)
        Whether the empty span after each token may be a mention.
    embedding_dropout : `float`, optional (default = `0.0`)
    initializer : `InitializerApplicator`, optional
    """

    default_predictor = "mention_detector"

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        context_layer: Lazy[Seq2SeqEncoder],
        span_scorer: SpanScorer,
        mode: str = "high_recall",
        spans_per_token: float = 0.4,
        min_probability: float = 0.5,
        dropped_subjects: bool = False,
        embedding_dropout: float = 0.0,
        initializer: Optional[InitializerApplicator] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.text_field_embedder = text_field_embedder
        self.dropout = torch.nn.Dropout(embedding_dropout)
        self.context_layer = context_layer.construct(input_dim=text_field_embedder.get_output_dim())
        self.span_scorer = span_scorer
        self._pruners = {
            "high_recall": TopSpansPruner(spans_per_token=spans_per_token),
            "high_f1": TopSpansPruner(min_probability=min_probability),
        }
        if mode not in self._pruners:
            raise ConfigurationError(f"mode is {mode!r}, not one of {', '.join(self._pruners)}")
        self._mode = mode
        self._dropped_subjects = dropped_subjects
        self._metrics = {name: MentionScores(dropped_subjects) for name in self._pruners}
        if initializer is not None:
            initializer(self)

    def forward(
        self,
        text: TextFieldTensors,
        cues: torch.Tensor,
        metadata: list[dict[str, Any]],
        gold: torch.Tensor | None = None,
    ) -> dict[str, Any]:
        """Takes the fields of the `arabic_coref` reader.

        Outside training, gives each document's `mentions`, as offsets, and their `probabilities`.
        """
        scored = self.score(text, cues)
        output: dict[str, Any] = {} if gold is None else {"loss": mention_loss(scored, gold)}
        if self.training:
            return output
        for mode, metric in self._metrics.items():
            best = self._prune(scored, get_text_field_mask(text), mode)
            mentions = [
                source_spans(given["units"], spans[kept].cpu().numpy())
                for given, spans, kept in zip(metadata, best.spans, best.mask, strict=True)
            ]
            if gold is not None:
                for found, given in zip(mentions, metadata, strict=True):
                    metric(found, [mention.span for mention in given["document"].mentions])
            if mode == self._mode:
                output["mentions"] = mentions
                output["probabilities"] = [
                    scores[kept].sigmoid().tolist()
                    for scores, kept in zip(best.scores, best.mask, strict=True)
                ]
        return output

    def score(self, text: TextFieldTensors, cues: torch.Tensor) -> ScoredSpans:
        """Every span of every sentence, with its logit."""
        mask, sentences = get_text_field_mask(text), cues[..., int(Cue.SENTENCE)]
        embeddings = self.dropout(self.text_field_embedder(text))
        # Shape: (batch, tokens, dim)
        tokens = encode_sentences(self.context_layer, embeddings, mask, sentences)
        longest = max(
            int(row[kept].bincount().max()) for row, kept in zip(sentences, mask, strict=True)
        )
        spans, valid = enumerate_spans(sentences, mask, longest, self._dropped_subjects)
        return ScoredSpans(spans, self.span_scorer(tokens, spans, valid), valid)

    def detect(self, text: TextFieldTensors, cues: torch.Tensor) -> ScoredSpans:
        """The spans that its mode keeps, in text order."""
        return self._prune(self.score(text, cues), get_text_field_mask(text), self._mode)

    def _prune(self, scored: ScoredSpans, mask: torch.Tensor, mode: str) -> ScoredSpans:
        indices, kept = self._pruners[mode](scored.scores, scored.spans, scored.mask, mask.sum(1))
        return ScoredSpans(select(scored.spans, indices), scored.scores.gather(1, indices), kept)

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        if self.training:
            return {}
        return {
            f"{mode}_{name}": value
            for mode, metric in self._metrics.items()
            for name, value in metric.get_metric(reset).items()
        }
