from functools import partial
from typing import Any, Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.modules import TokenEmbedder
from torch.nn import Linear, Module, ModuleDict, Parameter
from torch.nn.functional import linear, pad

from arabic_coref.modules.frozen_encoder import FrozenEncoder, load_frozen
from arabic_coref.modules.frozen_transformer import FrozenTransformerEmbedder
from arabic_coref.modules.spans import IMPOSSIBLE

# Windows are padded to a multiple of this, as torch compiles a kernel for each length it meets.
_LENGTH_STEP = 32


class Adapter(Module):
    """Adds `up @ down` to a linear layer's weight (Hu et al. 2022, LoRA). It starts at zero."""

    def __init__(self, layer: Linear, rank: int) -> None:
        super().__init__()
        self.down = Parameter(torch.randn(rank, layer.in_features) / layer.in_features**0.5)
        self.up = Parameter(torch.zeros(layer.out_features, rank))

    def forward(self, inputs: torch.Tensor, outputs: torch.Tensor) -> torch.Tensor:
        narrow = linear(inputs, self.down.to(inputs.dtype)).flatten(0, -2)
        return outputs.flatten(0, -2).addmm(narrow, self.up.to(inputs.dtype).T).view_as(outputs)


@TokenEmbedder.register("adapted_transformer")
class AdaptedTransformerEmbedder(FrozenTransformerEmbedder):
    """`frozen_transformer`, with low-rank adapters on each linear map of the last layers.

    The layers below are read once, and archives store the adapters alone. The encoder must be
    built like BERT.

    # Parameters

    adapted_layers : `int`
    rank : `int`, optional (default = `16`)
    bfloat16 : `bool`, optional (default = `False`)
        Train the adapted layers in 16 bits. That is several times faster on a processor with
        bfloat16 instructions, and slower on any other.
    mixed_layers : `int`, optional (default = all that are adapted)
        The other parameters are those of `frozen_transformer` too.
    """

    def __init__(
        self,
        adapted_layers: int,
        rank: int = 16,
        bfloat16: bool = False,
        mixed_layers: Optional[int] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(mixed_layers=mixed_layers or adapted_layers, **kwargs)
        folder, num_layers, mixed, _ = self.encoder
        if not mixed <= adapted_layers < num_layers:
            raise ConfigurationError(
                f"adapted_layers must be from {mixed}, as so many are mixed, to {num_layers - 1}"
            )
        self._below = FrozenEncoder(folder, num_layers - adapted_layers, 1, False)
        self._training_dtype = torch.bfloat16 if bfloat16 else torch.float32
        self._copies: dict[tuple[torch.dtype, torch.device], Module] = {}
        # Each is named as its linear map is in the encoder, with dashes for dots.
        maps = self._maps(self._adapted(torch.float32, self.scale.device))
        self.adapters = ModuleDict({name: Adapter(layer, rank) for name, layer in maps.items()})

    def _read(self, window: torch.Tensor) -> torch.Tensor:
        dtype = self._training_dtype if self.training else torch.float32
        below = self._below.read(window, keep=self._has_trained).to(dtype)
        padding = -len(window) % _LENGTH_STEP
        unseen = pad(below.new_zeros(len(window)), (0, padding), value=IMPOSSIBLE)
        # Shape: (1, pieces + padding, piece_dim)
        states = [pad(below, (0, 0, 0, padding))]
        for layer in self._adapted(dtype, window.device):
            states.append(layer(states[-1], unseen)[0])
        return torch.cat(self.encoder.layers(states))[:, : len(window)].float()

    def _adapted(self, dtype: torch.dtype, device: torch.device) -> Module:
        """A copy of the last layers, as other models may share the encoder."""
        if (dtype, device) not in self._copies:
            # On a CPU, plain attention has the faster backward pass.
            whole = load_frozen(*self.encoder[:2], attn_implementation="eager")
            layers = whole.encoder.layer[self._below.num_layers :].to(device, dtype)
            for name, layer in self._maps(layers).items():
                layer.register_forward_hook(partial(self._adapt, name))
            self._copies[dtype, device] = layers
        return self._copies[dtype, device]

    def _adapt(
        self, name: str, layer: Module, inputs: tuple[torch.Tensor], outputs: torch.Tensor
    ) -> torch.Tensor:
        return self.adapters[name](inputs[0], outputs)

    def _maps(self, layers: Module) -> dict[str, Linear]:
        return {
            f"encoder-layer-{number}-{name.replace('.', '-')}": part
            for number, layer in enumerate(layers, self._below.num_layers)
            for name, part in layer.named_modules()
            if isinstance(part, Linear)
        }
