import tempfile
from os import PathLike
from pathlib import Path

import torch
from allennlp.common import Params
from allennlp.data import Vocabulary
from allennlp.models import Model
from safetensors.torch import load_file

from arabic_coref.runtime.stored import FORMAT_VERSION, WEIGHTS, check_format


class StoredModel(Model):
    """A model whose weights carry a format version, and that loads from an exported folder too."""

    def __init__(self, vocab: Vocabulary, **kwargs: object) -> None:
        super().__init__(vocab, **kwargs)
        self.register_buffer("format_version", torch.tensor(FORMAT_VERSION))

    @classmethod
    def _load(
        cls,
        config: Params,
        serialization_dir: str | PathLike,
        weights_file: str | PathLike | None = None,
        cuda_device: int = -1,
    ) -> Model:
        weights = Path(weights_file or Path(serialization_dir, "best.th"))
        exported = Path(serialization_dir, WEIGHTS)
        if not weights.exists() and exported.exists():
            state = load_file(exported)
        else:
            state = torch.load(weights, map_location="cpu")
        # Before the config is read, as a newer one may have keys that this code would refuse.
        check_format(int(state["format_version"]))
        with tempfile.TemporaryDirectory() as scratch:
            torch.save(state, Path(scratch, "weights.th"))  # the only form that AllenNLP loads
            return super()._load(
                config, serialization_dir, Path(scratch, "weights.th"), cuda_device
            )
