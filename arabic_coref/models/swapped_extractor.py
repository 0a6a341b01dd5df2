import torch
from allennlp.common.checks import ConfigurationError
from allennlp.models import Model
from allennlp.modules.span_extractors import SpanExtractor


@Model.register("coref_with_span_extractor", constructor="swap")
class SwappedExtractor(Model):
    """allennlp-models' `coref` with any span extractor, for which it has no config key itself."""

    default_predictor = "coreference_resolution"

    @classmethod
    def swap(cls, coref: Model, span_extractor: SpanExtractor) -> Model:
        """Gives `coref` itself, with `span_extractor` in place of its own two.

        # Parameters

        coref : `Model`
            Of the type `coref`. Its feed-forward networks must fit the new span vectors.
        span_extractor : `SpanExtractor`
            It reads the output of the context layer.
        """
        if not hasattr(coref, "_endpoint_span_extractor"):
            raise ConfigurationError(f"coref is a {type(coref).__name__}, not a `coref` model")
        coref._endpoint_span_extractor = span_extractor
        coref._attentive_span_extractor = _NoColumns()
        return coref


class _NoColumns(torch.nn.Module):
    def forward(self, tokens: torch.Tensor, spans: torch.Tensor) -> torch.Tensor:
        return tokens.new_zeros(*spans.shape[:2], 0)
