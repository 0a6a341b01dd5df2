from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import accumulate
from typing import Any, Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.modules.span_extractors import SpanExtractor
from torch.nn.functional import embedding_bag

from arabic_coref.heads.arabic_tagger import ArabicTagger
from arabic_coref.heads.head_detector import HeadDetector
from arabic_coref.modules.spans import edges, select, widths
from arabic_coref.syntax.annotation import phrase_source


@SpanExtractor.register("detected_head")
class DetectedHeadSpanExtractor(SpanExtractor):
    """M = [first token, last token, mean of the heads, width embedding].

    It is `attentive_endpoint` with a detector's heads in place of attention. The detector reads
    words, so `forward` also needs the `metadata` of our dataset reader.

    # Parameters

    input_dim : `int`
    detector : `HeadDetector`
        One that learns must be `stored`.
    tagger : `ArabicTagger`, optional
        By default a corpus's own tags, and the package's tagger where there are none.
    max_width : `int`, optional (default = `30`)
        Wider spans share this width's embedding.
    width_dim : `int`, optional (default = `20`)
    """

    def __init__(
        self,
        input_dim: int,
        detector: HeadDetector,
        tagger: Optional[ArabicTagger] = None,
        max_width: int = 30,
        width_dim: int = 20,
    ) -> None:
        super().__init__()
        self.width_embedding = torch.nn.Embedding(max_width + 1, width_dim)
        self._input_dim = input_dim
        self._detector = detector
        self._tagger = tagger

    def get_input_dim(self) -> int:
        return self._input_dim

    def get_output_dim(self) -> int:
        return 3 * self._input_dim + self.width_embedding.embedding_dim

    def forward(
        self,
        sequence_tensor: torch.Tensor,
        span_indices: torch.Tensor,
        metadata: list[dict[str, Any]] | None = None,
    ) -> torch.Tensor:
        if not isinstance(metadata, list):
            raise ConfigurationError(
                "the detected_head span extractor reads words, which only our own resolvers "
                "give it, and only in AllenNLP: it cannot be exported"
            )
        spans = span_indices.clamp(min=0)  # AllenNLP pads spans with -1
        first, last = edges(spans)
        bags = [
            [row * sequence_tensor.size(1) + unit for unit in heads]
            for row, given in enumerate(metadata)
            for heads in self._head_units(given, first[row].tolist(), last[row].tolist())
        ]
        indices = spans.new_tensor([index for bag in bags for index in bag])
        offsets = spans.new_tensor([0, *accumulate(map(len, bags))][:-1])
        # Shape: (batch * spans, input_dim)
        heads = embedding_bag(indices, sequence_tensor.flatten(0, 1), offsets, mode="mean")
        parts = [
            select(sequence_tensor, first),
            select(sequence_tensor, last),
            heads.view(*first.shape, self._input_dim),
            self.width_embedding(widths(spans).clamp(max=self.width_embedding.num_embeddings - 1)),
        ]
        # Shape: (batch, spans, 3 * input_dim + width_dim)
        return torch.cat(parts, -1)

    def _head_units(
        self, given: dict[str, Any], firsts: list[int], lasts: list[int]
    ) -> list[tuple[int, ...]]:
        """The units of each span's heads. They stay in the metadata, for the next epoch."""
        units = given["units"]
        # The units may be a window of the document, from whose start spans are then counted.
        known = given.setdefault("head_units", {}).setdefault(units[0].start if units else 0, {})
        spans = list(zip(firsts, lasts, strict=True))
        if new := {(first, last) for first, last in spans if first < last} - known.keys():
            # Gold mentions would help to cut the words, and there are none when predicting.
            unlabelled = replace(given["document"], clusters=[])
            source = phrase_source(unlabelled, self._detector.language, self._tagger, units=units)
            found = {
                span: source.phrase((units[span[0]].start, units[span[1]].end)) for span in new
            }
            phrases = {span: phrase for span, phrase in found.items() if phrase}
            starts, ends = [unit.start for unit in units], [unit.end for unit in units]
            detected = self._detector.detect(list(phrases.values()))
            for (span, phrase), heads in zip(phrases.items(), detected, strict=True):
                known[span] = tuple(
                    unit
                    for start, end in (phrase.words[head].span for head in heads)
                    for unit in range(bisect_right(ends, start), bisect_left(starts, end))
                )
        return [known.get(span) or span[1:] for span in spans]
