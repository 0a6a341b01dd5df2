from pathlib import Path
from typing import Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.nn import Initializer
from safetensors.torch import load_file

from arabic_coref.runtime.stored import DEFAULT_MODEL, WEIGHTS, check_format


@Initializer.register("exported_weights")
class ExportedWeights(Initializer):
    """Starts each parameter from its value in an exported model, for fine-tuning.

    # Parameters

    folder : `str`, optional (default = the default model)
    """

    def __init__(self, folder: Optional[str] = None) -> None:
        self._weights = load_file(Path(folder or DEFAULT_MODEL, WEIGHTS))
        check_format(int(self._weights["format_version"]))

    def __call__(self, tensor: torch.Tensor, parameter_name: str, **kwargs: object) -> None:
        stored = self._weights.get(parameter_name)
        if stored is None or stored.shape != tensor.shape:
            raise ConfigurationError(f"the exported model has no {parameter_name} of this shape")
        tensor.data.copy_(stored)
