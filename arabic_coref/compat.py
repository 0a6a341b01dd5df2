"""What it takes to run on both of AllenNLP's stacks: see docs/architecture.md."""

import inspect
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.models.auto.modeling_auto import MODEL_MAPPING


def load_transformer(folder: Path, **settings: Any) -> torch.nn.Module:
    """The stock stack's transformers cannot read safetensors, so the weights are read for it."""
    config = AutoConfig.from_pretrained(folder, **settings)
    weights = folder / "model.safetensors"
    if not weights.is_file():
        return AutoModel.from_pretrained(folder, config=config).eval()
    architecture = MODEL_MAPPING[type(config)]
    return architecture.from_pretrained(None, config=config, state_dict=load_file(weights)).eval()


def read_tokenizer(folder: Path) -> str:
    """A tokenizer's JSON, without AllenNLP's wrapper, which the current stack's one rejects."""
    if (folder / "tokenizer.json").is_file():
        return (folder / "tokenizer.json").read_text(encoding="utf-8")
    return AutoTokenizer.from_pretrained(folder).backend_tokenizer.to_str()


def trace_to_onnx(module: torch.nn.Module, inputs: tuple, path: Path, **options: Any) -> None:
    """Export by tracing: the stock stack's only way, and not the current one's default."""
    if "dynamo" in inspect.signature(torch.onnx.export).parameters:
        options["dynamo"] = False
    torch.onnx.export(module, inputs, str(path), **options)
