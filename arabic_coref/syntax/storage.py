"""A stored model is one safetensors file: arrays, and a compressed JSON header among them."""

import json
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from safetensors import SafetensorError

from arabic_coref.errors import ModelError

FORMAT_VERSION = 1


def save(path: str | Path, kind: str, header: dict[str, Any], **arrays: np.ndarray) -> None:
    text = json.dumps({"format": FORMAT_VERSION, "kind": kind, **header}, ensure_ascii=False)
    packed = np.frombuffer(zlib.compress(text.encode(), 9), dtype=np.uint8)
    arrays = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    Path(path).write_bytes(safetensors.numpy.save({"header": packed, **arrays}))


def load(path: str | Path, *kinds: str) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """The header and the arrays of a model of one of these kinds."""
    try:
        arrays = safetensors.numpy.load(Path(path).read_bytes())
        header = json.loads(zlib.decompress(arrays.pop("header").tobytes()))
    except (SafetensorError, KeyError, ValueError, zlib.error) as error:
        raise ModelError(f"{path}: not a model written by `arabic-coref heads`") from error
    if header["format"] != FORMAT_VERSION:
        raise ModelError(
            f"{path}: stored in format {header['format']}, and this release reads {FORMAT_VERSION}"
        )
    if header["kind"] not in kinds:
        raise ModelError(f"{path}: holds a {header['kind']} model, not {' or '.join(kinds)}")
    return header, arrays
