from copy import deepcopy

import pytest
import torch
from allennlp.common.checks import ConfigurationError

from arabic_coref.modules.adapted_transformer import AdaptedTransformerEmbedder
from arabic_coref.modules.frozen_transformer import FrozenTransformerEmbedder

IDS = torch.tensor([[2, 9, 17, 30, 3]])
EVERY = torch.arange(5)[None]
INPUTS = (IDS, torch.tensor([[5]]), EVERY, EVERY, EVERY >= 0)


def adapted(encoder, **options):
    return AdaptedTransformerEmbedder(2, 3, model_name=str(encoder), mixed_layers=1, **options)


def test_new_adapters_change_nothing(tiny_encoder):
    frozen = FrozenTransformerEmbedder(str(tiny_encoder), mixed_layers=1)
    assert torch.allclose(adapted(tiny_encoder)(*INPUTS), frozen(*INPUTS), atol=1e-2)


@pytest.mark.parametrize(("bfloat16", "tolerance"), [(False, 1e-2), (True, 0.2)])
def test_an_adapter_adds_its_product_to_a_weight_of_its_own_model(
    tiny_encoder, bfloat16, tolerance
):
    embedder = adapted(tiny_encoder, bfloat16=bfloat16)
    before = embedder.transformer(IDS)[0]
    adapter = embedder.adapters["encoder-layer-2-output-dense"]
    torch.nn.init.normal_(adapter.up)
    merged = deepcopy(embedder.transformer)
    merged.encoder.layer[2].output.dense.weight.data += adapter.up @ adapter.down

    assert torch.allclose(embedder.train()(*INPUTS), merged(IDS)[0], atol=tolerance)
    assert not torch.allclose(before, merged(IDS)[0], atol=0.5)
    assert torch.equal(embedder.transformer(IDS)[0], before)


def test_only_the_adapters_and_the_mix_are_stored(tiny_encoder):
    # Two layers of rank 3: four maps of 16 to 16, one of 16 to 32 and one back. Then the mix.
    expected = 2 * 3 * (4 * 32 + 2 * 48) + 3
    embedder = AdaptedTransformerEmbedder(2, 3, model_name=str(tiny_encoder))
    assert sum(weights.numel() for weights in embedder.state_dict().values()) == expected


def test_every_mixed_layer_must_be_adapted(tiny_encoder):
    with pytest.raises(ConfigurationError, match="adapted_layers must be from 3"):
        AdaptedTransformerEmbedder(2, model_name=str(tiny_encoder), mixed_layers=3)
