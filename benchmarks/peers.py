"""Other resolvers on XLM-R base, with their own default settings.

Neither has Arabic weights, so their heads are untrained. That changes what they say, not how much
they compute: both keep a fixed share of spans.
"""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest.mock import patch

from arabic_coref.runtime.hub import fetch_encoder

ENCODER = "FacebookAI/xlm-roberta-base"

Run = Callable[[list[str]], object]


def _tokeniser() -> Any:
    import spacy

    nlp = spacy.blank("ar")
    nlp.add_pipe("sentencizer")
    return nlp


def allennlp_models() -> Run:
    """The settings of its one released model, `coref_spanbert_large`."""
    from allennlp.common import Params
    from allennlp.data import DatasetReader, Vocabulary
    from allennlp.models import Model
    from allennlp_models.coref.predictors import coref
    from transformers import AutoTokenizer

    folder = str(fetch_encoder(ENCODER))
    pieces = {"type": "pretrained_transformer_mismatched", "model_name": folder, "max_length": 512}
    span_dim = 3 * 768 + 20
    layers = {"num_layers": 2, "hidden_dims": 1500, "activations": "relu"}
    reader = {"type": "coref", "token_indexers": {"tokens": {**pieces}}, "max_span_width": 30}
    model = {
        "type": "coref",
        "text_field_embedder": {"token_embedders": {"tokens": {**pieces}}},
        "context_layer": {"type": "pass_through", "input_dim": 768},
        "mention_feedforward": {"input_dim": span_dim, **layers},
        "antecedent_feedforward": {"input_dim": 3 * span_dim + 20, **layers},
        "feature_size": 20,
        "max_span_width": 30,
        "spans_per_word": 0.4,
        "max_antecedents": 50,
        "coarse_to_fine": True,
        "inference_order": 2,
    }
    # AllenNLP makes its tokenizer with an argument that the current transformers rejects.
    tokenizer = AutoTokenizer.from_pretrained(folder)
    with (
        patch("allennlp.common.cached_transformers.get_tokenizer", return_value=tokenizer),
        patch.object(coref, "get_spacy_model", return_value=_tokeniser()),
    ):
        predictor = coref.CorefPredictor(
            Model.from_params(Params(model), vocab=Vocabulary()),
            DatasetReader.from_params(Params(reader)),
        )
    return lambda texts: [predictor.predict(" ".join(text.split())) for text in texts]


def fastcoref() -> Run:
    """`FCoref`, with the head that its trainer makes by default."""
    from fastcoref import FCoref
    from transformers import AutoConfig

    encoder = fetch_encoder(ENCODER)
    config = AutoConfig.from_pretrained(encoder)
    config.coref_head = {
        "max_span_length": 30,
        "top_lambda": 0.4,
        "ffnn_size": 1024,
        "dropout_prob": 0.3,
        "max_segment_len": 512,
    }
    with tempfile.TemporaryDirectory() as folder:
        config.save_pretrained(folder)
        for name in ("model.safetensors", "tokenizer.json"):
            Path(folder, name).symlink_to(encoder / name)
        return FCoref(folder, device="cpu", nlp=_tokeniser(), enable_progress_bar=False).predict
