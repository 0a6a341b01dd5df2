"""Running a pretrained encoder that is never trained, and keeping its output on disk."""

import hashlib
import os
import tempfile
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
import transformers
from torch.nn.functional import layer_norm

from arabic_coref.compat import load_transformer
from arabic_coref.runtime.hub import find_weights

CACHE_VARIABLE = "ARABIC_COREF_ENCODER_CACHE"


def load_frozen(folder: Path, num_layers: int, **settings: str) -> torch.nn.Module:
    verbosity = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity_error()  # it would list every layer left out on purpose
    try:
        transformer = load_transformer(folder, num_hidden_layers=num_layers, **settings)
        return transformer.requires_grad_(False)
    finally:
        transformers.logging.set_verbosity(verbosity)


_shared_transformer = lru_cache(maxsize=2)(load_frozen)


@lru_cache(maxsize=1)
def _scratch_folder() -> tempfile.TemporaryDirectory:
    return tempfile.TemporaryDirectory(prefix="arabic-coref-")


class FrozenEncoder(NamedTuple):
    """The last `kept_layers` of an encoder's first `num_layers`.

    It is no torch module, so that no archive, checkpoint or optimiser sees its weights.
    """

    folder: Path
    num_layers: int
    kept_layers: int
    normalise: bool

    def transformer(self, device: torch.device) -> torch.nn.Module:
        return _shared_transformer(self.folder, self.num_layers).to(device)

    def layers(self, hidden_states: Sequence[torch.Tensor]) -> list[torch.Tensor]:
        kept = hidden_states[-self.kept_layers :]
        dim = int(kept[0].size(-1))  # a traced size could not be exported
        return [layer_norm(one, (dim,)) if self.normalise else one for one in kept]

    def read(self, window: torch.Tensor, keep: bool) -> torch.Tensor:
        """Shape: (pieces,) -> (layers, pieces, dim). With `keep`, a window is read only once."""
        path = self._cache_path(window, keep)
        if path is not None and path.exists():
            return torch.from_numpy(np.load(path, mmap_mode="c")).to(window.device).float()
        with torch.no_grad():
            output = self.transformer(window.device)(window[None], output_hidden_states=True)
        # Always rounded to the cache's precision, so that caching changes no result.
        layers = torch.cat(self.layers(output.hidden_states)).half()
        if path is not None:
            path.parent.mkdir(parents=True, exist_ok=True)
            partial = path.with_suffix(f".{os.getpid()}.npy")
            np.save(partial, layers.cpu().numpy())
            partial.replace(path)
        return layers.float()

    def _cache_path(self, window: torch.Tensor, keep: bool) -> Path | None:
        folder = os.environ.get(CACHE_VARIABLE) or (keep and _scratch_folder().name)
        if not folder:
            return None
        weights = (find_weights(self.folder) or self.folder).resolve()
        encoder = (str(weights), weights.stat().st_mtime_ns)
        settings = (self.num_layers, self.kept_layers, self.normalise)
        key = hashlib.sha256(repr((encoder, settings, window.tolist())).encode()).hexdigest()
        return Path(folder) / f"{key}.npy"
