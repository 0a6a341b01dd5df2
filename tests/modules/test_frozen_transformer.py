import pytest
import torch
from allennlp.data import Token

from arabic_coref.dataset_readers.piece_indexer import WindowedPiecesIndexer
from arabic_coref.modules.frozen_encoder import CACHE_VARIABLE
from arabic_coref.modules.frozen_transformer import FrozenTransformerEmbedder


@pytest.fixture
def inputs(tiny_encoder, monkeypatch):
    """Three windows."""
    monkeypatch.delenv(CACHE_VARIABLE, raising=False)
    indexer = WindowedPiecesIndexer(str(tiny_encoder), window=6)
    indices = indexer.tokens_to_indices([Token(word) for word in ("زرقط", "شمسظ", "غيثذ")], None)
    return {key: torch.tensor([value]) for key, value in indices.items()}


def count_windows_read(embedder, inputs):
    calls = []
    hook = embedder.transformer.register_forward_hook(lambda *_: calls.append(1))
    first, second = embedder(**inputs), embedder(**inputs)
    hook.remove()
    assert torch.equal(first, second)
    return len(calls)


def test_training_reads_each_window_once_and_prediction_keeps_nothing(tiny_encoder, inputs):
    embedder = FrozenTransformerEmbedder(str(tiny_encoder), num_layers=3)
    assert count_windows_read(embedder.eval(), inputs) == 6
    assert count_windows_read(embedder.train(), inputs) == 3


def test_a_token_is_the_mean_of_the_mixed_layers_at_its_first_piece(tiny_encoder, inputs):
    embedder = FrozenTransformerEmbedder(str(tiny_encoder), mixed_layers=2).eval()
    states = embedder.transformer(inputs["piece_ids"][:, 6:12], output_hidden_states=True)
    expected = (states.hidden_states[-1] + states.hidden_states[-2])[0, 1] / 2
    assert torch.allclose(embedder(**inputs)[0, 1], expected, atol=5e-3)


def test_only_the_mix_is_stored(tiny_encoder):
    embedder = FrozenTransformerEmbedder(str(tiny_encoder))
    assert embedder.transformer is not None
    assert set(embedder.state_dict()) == {"layer_weights", "scale"}
