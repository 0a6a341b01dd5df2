from typing import Any, Optional

import torch
from allennlp.common import Lazy
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn.util import get_text_field_mask

from arabic_coref.models.coreference import Candidates, CoreferenceModel, ScoredSpans
from arabic_coref.modules.frozen_transformer import FrozenTransformerEmbedder
from arabic_coref.modules.sentences import encode_sentences
from arabic_coref.runtime.decoding import source_spans
from arabic_coref.text.cues import Cue
from arabic_coref.training.mention_metric import MentionScores


@Model.register("arabic_coref_paper")
class PaperModel(CoreferenceModel):
    """The resolver of Aloraini, Yu and Poesio (2020), whose candidates may come from outside.

    They are the data's `pred_mentions` if the reader passes them on, else the detector's, else the
    model's own. In training, each document takes the outside ones with probability
    `detector_share`: 1 is a pipeline, and the `annealing` callback raises it from 0. Whoever finds
    the candidates, their mention scores are the model's own.

    # Parameters

    vocab : `Vocabulary`
    text_field_embedder : `TextFieldEmbedder`
    context_layer : `Seq2SeqEncoder`
        It reads each sentence apart, and is given its `input_dim`.
    detector : `MentionDetector`, optional
        It stays frozen. The `arabic_coref_paper` training job gives it its weights.
    max_training_sentences : `int`, optional
        A longer training document is cut to a random window of this many, anew at each step. The
        embedder and the detector still read all of it, so a frozen encoder's cache is of use.
    **kwargs
        The other parameters of the `arabic_coref` model.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        context_layer: Lazy[Seq2SeqEncoder],
        detector: Optional[Model] = None,
        max_training_sentences: Optional[int] = None,
        **kwargs: Any,
    ) -> None:
        encoder = context_layer.construct(input_dim=text_field_embedder.get_output_dim())
        super().__init__(vocab, text_field_embedder, encoder, **kwargs)
        self.detector = None if detector is None else detector.requires_grad_(False).eval()
        self.detector_share = 1.0
        self._max_training_sentences = max_training_sentences
        self._candidate_scores = MentionScores(self._dropped_subjects)

    def train(self, mode: bool = True) -> "PaperModel":
        super().train(mode)
        if self.detector is not None:
            for part in self.detector.modules():
                # A frozen encoder has no dropout, and starts to keep its output only in training.
                part.training = mode and isinstance(part, FrozenTransformerEmbedder)
        return self

    def forward(
        self,
        text: TextFieldTensors,
        cues: torch.Tensor,
        metadata: list[dict[str, Any]],
        gold: torch.Tensor | None = None,
        candidates: torch.Tensor | None = None,
    ) -> dict[str, Any]:
        """Takes the fields of the `arabic_coref` reader. Outside training, gives `document`s."""
        if self.training and gold is not None:
            return self._learn(text, cues, metadata, gold, candidates)
        scored, found = self.find_candidates(text, cues, metadata, candidates)
        if gold is not None:
            for given, spans, kept in zip(metadata, found.spans, found.mask, strict=True):
                self._candidate_scores(
                    source_spans(given["units"], spans[kept].cpu().numpy()),
                    [mention.span for mention in given["document"].mentions],
                )
        return self.link(scored, found, metadata, gold)

    def find_candidates(
        self,
        text: TextFieldTensors,
        cues: torch.Tensor,
        metadata: list[dict[str, Any]],
        candidates: torch.Tensor | None = None,
    ) -> tuple[ScoredSpans, Candidates]:
        if candidates is None and self.detector is None:
            return super().find_candidates(text, cues, metadata)
        spans = self._detect(text, cues) if candidates is None else candidates
        embeddings, mask = self.text_field_embedder(text), get_text_field_mask(text)
        return self._adopt(spans, embeddings, mask, cues, metadata)

    def contextualise(
        self, embeddings: torch.Tensor, mask: torch.Tensor, cues: torch.Tensor
    ) -> torch.Tensor:
        sentences = cues[..., int(Cue.SENTENCE)]
        return encode_sentences(self.context_layer, self.dropout(embeddings), mask, sentences)

    def _learn(
        self,
        text: TextFieldTensors,
        cues: torch.Tensor,
        metadata: list[dict[str, Any]],
        gold: torch.Tensor,
        outside: torch.Tensor | None,
    ) -> dict[str, Any]:
        """The summed loss of the documents, each with its own draw and its own window."""
        embeddings, mask = self.text_field_embedder(text), get_text_field_mask(text)
        has_outside = outside is not None or self.detector is not None
        draws = (torch.rand(len(mask)) < self.detector_share * has_outside).tolist()
        if outside is None and any(draws):
            outside = self._detect(text, cues)

        losses = []
        for row, takes_outside in enumerate(draws):
            start, end = self._draw_window(cues[row, mask[row], int(Cue.SENTENCE)])
            window = [whole[row : row + 1, start:end] for whole in (embeddings, mask, cues)]
            window.append([{**metadata[row], "units": metadata[row]["units"][start:end]}])
            if outside is not None and takes_outside:
                found = self._adopt(_within(outside[row], start, end), *window)
            else:
                found = self.propose(*window)
            losses.append(self.link(*found, [], _within(gold[row], start, end))["loss"])
        return {"loss": sum(losses), "detector_documents": sum(draws)}

    def _draw_window(self, sentences: torch.Tensor) -> tuple[int, int]:
        """The first token of a run of sentences, and the token after it."""
        edges = [0, *sentences.unique_consecutive(return_counts=True)[1].cumsum(0).tolist()]
        count = min(len(edges) - 1, self._max_training_sentences or len(edges))
        first = int(torch.randint(len(edges) - count, ()))
        return edges[first], edges[first + count]

    def _detect(self, text: TextFieldTensors, cues: torch.Tensor) -> torch.Tensor:
        """Shape: (batch, spans, 2), padded with -1"""
        assert self.detector is not None
        read = {key: text[key] for key in self.detector.text_field_embedder._token_embedders}
        found = self.detector.detect(read, cues)
        return found.spans.masked_fill(~found.mask.unsqueeze(-1), -1)

    def _adopt(
        self,
        spans: torch.Tensor,
        embeddings: torch.Tensor,
        mask: torch.Tensor,
        cues: torch.Tensor,
        metadata: list[dict[str, Any]],
    ) -> tuple[ScoredSpans, Candidates]:
        """What `propose` gives, for spans that are already chosen. They are padded with -1."""
        kept, spans = spans[..., 0] >= 0, spans.clamp(min=0)
        # Shape: (batch, units, dim)
        units = self.contextualise(embeddings, mask, cues)
        represent = self._represent(units, metadata)
        scored = ScoredSpans(spans, self.span_scorer(units, spans, kept, represent), kept)
        return scored, self._candidates(scored, represent, cues)

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        metrics = super().get_metrics(reset)
        if not self.training:
            metrics["candidate_recall"] = self._candidate_scores.get_metric(reset)["recall"]
        return metrics


def _within(rows: torch.Tensor, start: int, end: int) -> torch.Tensor:
    """The rows whose spans lie in a window, counted from its start, or else a row of padding.

    Shape: (rows, columns) -> (1, rows inside, columns)
    """
    inside = rows[(rows[:, 1] >= start) & (rows[:, 0] >= start) & (rows[:, 1] < end)]
    inside[:, :2] -= start
    return (inside if len(inside) else torch.full_like(rows[:1], -1)).unsqueeze(0)
