"""First use: download, adapt and quantise the encoder, and put the weights into the graphs."""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import onnx
from onnx.numpy_helper import from_array
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file
from tqdm import tqdm

from arabic_coref.errors import ModelError
from arabic_coref.runtime.cache import TOKENIZER
from arabic_coref.runtime.hub import fetch_encoder
from arabic_coref.runtime.quantise import quantise
from arabic_coref.runtime.stored import GRAPHS, INPUT_RANGES, WEIGHTS, Manifest
from arabic_coref.text.pieces import accept_bare_spelling


def assemble(model: Path, manifest: Manifest, output: Path) -> None:
    encoder = fetch_encoder(manifest.encoder)
    tokenizer = (encoder / TOKENIZER).read_text(encoding="utf-8")
    if manifest.restore_spelling:
        tokenizer = accept_bare_spelling(tokenizer)
    (output / TOKENIZER).write_text(tokenizer, encoding="utf-8")

    for name, inputs in tqdm(GRAPHS.items(), "Preparing the model (once)", unit="graph"):
        graph = onnx.load(str(model / f"{name}.onnx"))
        given = [value for value in graph.graph.input if value.name in inputs]
        missing = [value.name for value in graph.graph.input if value.name not in inputs]
        if name == "encoder":
            weights = _read_weights(encoder / "model.safetensors", missing)
            _merge_adapters(weights, load_file(model / WEIGHTS))
            quantise(graph, weights, load_file(model / INPUT_RANGES))
        else:
            weights = _read_weights(model / WEIGHTS, missing)
        graph.graph.ClearField("input")
        graph.graph.input.extend(given)
        graph.graph.initializer.extend(from_array(array, key) for key, array in weights.items())
        # Weights in a file of their own are mapped into memory, not read.
        path = output / f"{name}.onnx"
        onnx.save(graph, str(path), save_as_external_data=True, location=f"{name}.weights")


def _merge_adapters(weights: dict[str, np.ndarray], trained: dict[str, np.ndarray]) -> None:
    for key, up in trained.items():
        if found := re.fullmatch(r"(.*\.adapters\.(.*))\.up", key):
            name = f"transformer.{found[2].replace('-', '.')}.weight"
            weights[name] = weights[name] + np.matmul(up, trained[f"{found[1]}.down"], dtype="f4")


def _read_weights(path: Path, names: Iterable[str]) -> dict[str, np.ndarray]:
    """Weights by their name in a graph, whose first part only names the module that was traced."""
    try:
        with safe_open(path, "numpy") as file:
            stored = {}
            for key in file.keys():  # noqa: SIM118
                # Checkpoints may add the architecture's name, and old ones say gamma and beta.
                name = key.replace("LayerNorm.gamma", "LayerNorm.weight")
                name = name.replace("LayerNorm.beta", "LayerNorm.bias")
                stored[name] = key
                stored.setdefault(name.partition(".")[2], key)
            return {
                name: file.get_tensor(stored[name.partition(".")[2]]).astype(np.float32, copy=False)
                for name in names
            }
    except (KeyError, SafetensorError) as error:
        raise ModelError(f"{path}: does not hold this model's weights ({error})") from error
