from itertools import pairwise
from typing import Optional

import torch
import transformers
from allennlp.common.checks import ConfigurationError
from allennlp.modules import TokenEmbedder
from torch.nn.utils.rnn import pad_sequence

from arabic_coref.modules.frozen_encoder import FrozenEncoder
from arabic_coref.modules.spans import select
from arabic_coref.runtime.hub import fetch_encoder
from arabic_coref.training.settings import encoder_name


@TokenEmbedder.register("frozen_transformer")
class FrozenTransformerEmbedder(TokenEmbedder):
    """A learned mix of a frozen encoder's layers. Use it with the `windowed_pieces` indexer.

    Archives store the mix and the encoder's name, not its weights. While training, the encoder
    reads each window once, and its output is kept in a temporary folder. To keep it between runs,
    name a folder in the environment variable `ARABIC_COREF_ENCODER_CACHE`.

    # Parameters

    model_name : `str`, optional (default = the config's top-level `encoder`)
        A Hugging Face model or a folder.
    num_layers : `int`, optional (default = all)
        Run only this many of its first layers.
    mixed_layers : `int`, optional (default = all that run)
        Mix only this many of the last.
    normalise_layers : `bool`, optional (default = `False`)
        Bring each layer's output to zero mean and unit variance before mixing.
    last_piece : `bool`, optional (default = `False`)
        Give each token's last piece as well as its first.
    """

    def __init__(
        self,
        model_name: Optional[str] = None,
        num_layers: Optional[int] = None,
        mixed_layers: Optional[int] = None,
        normalise_layers: bool = False,
        last_piece: bool = False,
        serialization_dir: Optional[str] = None,
    ) -> None:
        super().__init__()
        self.model_name = model_name or encoder_name(serialization_dir)
        folder = fetch_encoder(self.model_name)
        config = transformers.AutoConfig.from_pretrained(folder)
        num_layers = num_layers or config.num_hidden_layers
        mixed_layers = mixed_layers or num_layers
        if not mixed_layers <= num_layers <= config.num_hidden_layers:
            raise ConfigurationError(
                f"cannot mix {mixed_layers} of {num_layers} layers: "
                f"{self.model_name} has {config.num_hidden_layers}"
            )
        self.piece_dim: int = config.hidden_size
        self.encoder = FrozenEncoder(folder, num_layers, mixed_layers, normalise_layers)
        self._last_piece = last_piece
        self._has_trained = False
        self.layer_weights = torch.nn.Parameter(torch.zeros(mixed_layers))
        self.scale = torch.nn.Parameter(torch.ones(1))

    def get_output_dim(self) -> int:
        return self.piece_dim * (2 if self._last_piece else 1)

    @property
    def transformer(self) -> torch.nn.Module:
        return self.encoder.transformer(self.scale.device)

    def forward(
        self,
        piece_ids: torch.Tensor,
        window_ends: torch.Tensor,
        first_pieces: torch.Tensor,
        last_pieces: torch.Tensor,
        mask: torch.Tensor,
    ) -> torch.Tensor:
        self._has_trained |= self.training
        documents = []
        for ids, ends in zip(piece_ids, window_ends, strict=True):
            edges = [0, *ends[ends > 0].tolist()]
            windows = [self.mix(self._read(ids[start:end])) for start, end in pairwise(edges)]
            documents.append(torch.cat(windows))
        # Shape: (batch, pieces, piece_dim)
        pieces = pad_sequence(documents, batch_first=True)
        return self.pool(pieces, first_pieces, last_pieces)

    def mix(self, layers: torch.Tensor) -> torch.Tensor:
        """Shape: (layers, ...) -> (...)"""
        weights = self.scale * self.layer_weights.softmax(0)
        return (weights.unsqueeze(0) @ layers.flatten(1)).reshape(layers.shape[1:])

    def pool(
        self, pieces: torch.Tensor, first_pieces: torch.Tensor, last_pieces: torch.Tensor
    ) -> torch.Tensor:
        """Shape: (batch, pieces, piece_dim) -> (batch, tokens, output_dim)"""
        first = select(pieces, first_pieces)
        return torch.cat([first, select(pieces, last_pieces)], -1) if self._last_piece else first

    def _read(self, window: torch.Tensor) -> torch.Tensor:
        """Shape: (pieces,) -> (layers, pieces, piece_dim)"""
        return self.encoder.read(window, keep=self._has_trained)
