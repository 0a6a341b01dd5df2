import hashlib
import os
import tempfile
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Optional

import numpy as np
import torch
import transformers
from allennlp.common.checks import ConfigurationError
from allennlp.modules import TokenEmbedder
from torch.nn.functional import layer_norm
from torch.nn.utils.rnn import pad_sequence

from arabic_coref.compat import load_transformer
from arabic_coref.modules.spans import select
from arabic_coref.runtime.hub import fetch_encoder, find_weights
from arabic_coref.training.settings import encoder_name

CACHE_VARIABLE = "ARABIC_COREF_ENCODER_CACHE"


@lru_cache(maxsize=2)
def _shared_transformer(folder: Path, num_layers: int) -> torch.nn.Module:
    """Held outside any module, so that no archive, checkpoint or optimiser sees its weights."""
    verbosity = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity_error()  # it would list every layer left out on purpose
    try:
        return load_transformer(folder, num_hidden_layers=num_layers).requires_grad_(False)
    finally:
        transformers.logging.set_verbosity(verbosity)


@lru_cache(maxsize=1)
def _scratch_folder() -> tempfile.TemporaryDirectory:
    return tempfile.TemporaryDirectory(prefix="arabic-coref-")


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
        self._folder = fetch_encoder(self.model_name)
        config = transformers.AutoConfig.from_pretrained(self._folder)
        self._num_layers = num_layers or config.num_hidden_layers
        self._mixed_layers = mixed_layers or self._num_layers
        if not self._mixed_layers <= self._num_layers <= config.num_hidden_layers:
            raise ConfigurationError(
                f"cannot mix {self._mixed_layers} of {self._num_layers} layers: "
                f"{self.model_name} has {config.num_hidden_layers}"
            )
        self.piece_dim: int = config.hidden_size
        self._normalise_layers = normalise_layers
        self._last_piece = last_piece
        self._has_trained = False
        self.layer_weights = torch.nn.Parameter(torch.zeros(self._mixed_layers))
        self.scale = torch.nn.Parameter(torch.ones(1))

    def get_output_dim(self) -> int:
        return self.piece_dim * (2 if self._last_piece else 1)

    @property
    def transformer(self) -> torch.nn.Module:
        return _shared_transformer(self._folder, self._num_layers).to(self.scale.device)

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
            windows = [self.mix(self._read_once(ids[start:end])) for start, end in pairwise(edges)]
            documents.append(torch.cat(windows))
        # Shape: (batch, pieces, piece_dim)
        pieces = pad_sequence(documents, batch_first=True)
        return self.pool(pieces, first_pieces, last_pieces)

    def layers(self, hidden_states: tuple[torch.Tensor, ...]) -> list[torch.Tensor]:
        """The encoder's layers that are mixed."""
        layers = list(hidden_states[-self._mixed_layers :])
        if self._normalise_layers:
            return [layer_norm(layer, (self.piece_dim,)) for layer in layers]
        return layers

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

    def _read_once(self, window: torch.Tensor) -> torch.Tensor:
        """Shape: (pieces,) -> (layers, pieces, piece_dim)"""
        path = self._cache_path(window)
        if path is not None and path.exists():
            return torch.from_numpy(np.load(path, mmap_mode="c")).to(window.device).float()
        with torch.no_grad():
            output = self.transformer(window.unsqueeze(0), output_hidden_states=True)
        # Always rounded to the cache's precision, so that caching changes no result.
        layers = torch.cat(self.layers(output.hidden_states)).half()
        if path is not None:
            path.parent.mkdir(parents=True, exist_ok=True)
            partial = path.with_suffix(f".{os.getpid()}.npy")
            np.save(partial, layers.cpu().numpy())
            partial.replace(path)
        return layers.float()

    def _cache_path(self, window: torch.Tensor) -> Path | None:
        folder = os.environ.get(CACHE_VARIABLE) or (self._has_trained and _scratch_folder().name)
        if not folder:
            return None
        weights = (find_weights(self._folder) or self._folder).resolve()
        encoder = (str(weights), weights.stat().st_mtime_ns)
        settings = (self._num_layers, self._mixed_layers, self._normalise_layers)
        key = hashlib.sha256(repr((encoder, settings, window.tolist())).encode()).hexdigest()
        return Path(folder) / f"{key}.npy"
