"""From a training archive to a folder that both ONNX Runtime and AllenNLP can run."""

import json
import tempfile
import warnings
from dataclasses import asdict
from importlib.resources import files
from pathlib import Path
from typing import Any

import onnx
import torch
from allennlp.data import Batch
from allennlp.models.archival import CONFIG_NAME, Archive
from safetensors.torch import save

from arabic_coref.compat import trace_to_onnx
from arabic_coref.document import Document
from arabic_coref.errors import InputError, ModelError
from arabic_coref.predictors.archive_network import load_resolver_archive
from arabic_coref.runtime.hub import fetch_encoder
from arabic_coref.runtime.stored import GRAPHS, INPUT_RANGES, WEIGHTS, Manifest
from arabic_coref.training.graphs import EncoderGraph, LinksGraph, MentionsGraph

# Where each part of the default architecture is in a config, and what it may be.
_EMBEDDERS = "model.text_field_embedder.token_embedders"
_ARCHITECTURE = {
    "model.type": ["arabic_coref"],
    f"{_EMBEDDERS}.pieces.type": ["frozen_transformer", "adapted_transformer"],
    f"{_EMBEDDERS}.shapes.type": ["unit_shapes"],
    "model.context_layer.type": ["projected_lstm"],
    "model.span_extractor.type": ["attentive_endpoint"],
    "model.span_scorer.type": ["biaffine"],
    "model.pruner.type": ["top_spans"],
    "model.antecedent_scorer.type": ["coarse_to_fine"],
}
_DEFAULT_READER_KEYS = {"type", "token_indexers", "unpunctuated_share", "max_instances"}
_MIX = ("embedder.layer_weights", "embedder.scale")
_OUTPUTS = {
    "encoder": ("pieces",),
    "mentions": ("spans", "vectors", "scores", "cues", "kept"),
    "links": ("antecedents", "probabilities"),
}


def export(archive_path: Path, output: Path) -> None:
    """Write the model in `archive_path` to the new folder `output`, whole or not at all."""
    if output.exists():
        raise InputError(f"{output}: exists already")
    archive = load_resolver_archive(archive_path)
    config = _runnable_config(archive, archive_path)
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent) as scratch:
        folder = Path(scratch, "model")
        folder.mkdir()
        (folder / CONFIG_NAME).write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")
        archive.model.vocab.save_to_files(str(folder / "vocabulary"))
        (folder / "vocabulary" / ".lock").unlink(missing_ok=True)
        state = archive.model.state_dict()
        halved = {k: v.half() if v.is_floating_point() else v for k, v in state.items()}
        (folder / WEIGHTS).write_bytes(save(halved))
        _write_runtime(archive, folder)
        folder.rename(output)


def _runnable_config(archive: Archive, path: Path) -> dict[str, Any]:
    """The part of the config that running needs, if it is of the default architecture."""
    config, flat = archive.config.as_dict(quiet=True), archive.config.as_flat_dict()
    reader = config.get("validation_dataset_reader", config["dataset_reader"])
    odd = [
        f"{key} is not {' or '.join(kinds)}"
        for key, kinds in _ARCHITECTURE.items()
        if flat.get(key) not in kinds
    ]
    odd += [f"its reader sets {key}" for key in reader.keys() - _DEFAULT_READER_KEYS]
    if not odd and reader["token_indexers"].keys() != {"pieces", "shapes"}:
        odd.append("it has other token indexers")
    if not odd and not archive.validation_dataset_reader.token_indexers["pieces"].whole_words:
        odd.append("its encoder reads tokens apart")
    if odd:
        raise ModelError(f"{path}: only the default architecture can be exported, and {odd[0]}")
    model = {key: value for key, value in config["model"].items() if key != "initializer"}
    return {"dataset_reader": reader, "model": model, "data_loader": {"batch_size": 1}}


@torch.no_grad()
def _write_runtime(archive: Archive, folder: Path) -> None:
    model, reader = archive.model.eval(), archive.validation_dataset_reader
    embedder = model.text_field_embedder.token_embedder_pieces
    indexer = reader.token_indexers["pieces"]
    for name in ("model.safetensors", "tokenizer.json"):
        if not (fetch_encoder(embedder.model_name) / name).is_file():
            raise ModelError(f"the encoder {embedder.model_name} has no {name} to export from")
    padding_id = embedder.transformer.config.pad_token_id or 0
    Manifest(
        embedder.model_name,
        indexer.window,
        indexer.restore_spelling,
        padding_id,
        asdict(model.decoding),
    ).write(folder)

    sample = files(__package__).joinpath("calibration.txt").read_text(encoding="utf-8")
    instance = reader.text_to_instance(Document(sample))
    reader.apply_token_indexers(instance)
    batch = Batch([instance])
    batch.index_instances(model.vocab)
    tensors = batch.as_tensor_dict()
    text = {k: v[0] for part in tensors["text"].values() for k, v in part.items()}

    encoder = EncoderGraph(embedder).eval()
    window = text["piece_ids"][None, : text["window_ends"][0]]
    (folder / INPUT_RANGES).write_bytes(save(_input_ranges(encoder, window)))
    # Two rows, one of them padded, so that the trace takes no shortcut for either.
    mask = torch.ones(2, 8, dtype=torch.long)
    mask[1, -1] = 0
    _trace("encoder", encoder, (window[:, :8].repeat(2, 1), mask), folder)

    pieces = torch.randn(len(text["piece_ids"]), embedder.piece_dim)
    inputs = (pieces, text["first_pieces"], text["last_pieces"], text["shapes"], tensors["cues"][0])
    _trace("mentions", MentionsGraph(model).eval(), inputs, folder)
    _, vectors, scores, cues, _ = MentionsGraph(model)(*inputs)
    several = torch.zeros(3, dtype=torch.long)
    _trace(
        "links",
        LinksGraph(model).eval(),
        (vectors[several], scores[several], cues[several]),
        folder,
    )


def _input_ranges(encoder: EncoderGraph, window: torch.Tensor) -> dict[str, torch.Tensor]:
    """How large each input channel of each linear layer gets, by the name of the layer's weight."""
    names = {m: name for name, m in encoder.named_modules() if isinstance(m, torch.nn.Linear)}
    ranges = {}

    def note(layer: torch.nn.Module, inputs: tuple[torch.Tensor]) -> None:
        ranges[f"{names[layer]}.weight"] = inputs[0].flatten(0, -2).abs().amax(0)

    hooks = [layer.register_forward_pre_hook(note) for layer in names]
    encoder(window, torch.ones_like(window))
    for hook in hooks:
        hook.remove()
    return ranges


def _trace(name: str, module: torch.nn.Module, inputs: tuple, folder: Path) -> None:
    """Write a graph that takes as inputs the weights which are stored elsewhere."""
    path = folder / f"{name}.onnx"
    axes = (0, 1) if name == "encoder" else (0,)
    edges = (*GRAPHS[name], *_OUTPUTS[name])
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about sizes that are constant here, such as the batch's
        trace_to_onnx(
            module,
            inputs,
            path,
            input_names=list(GRAPHS[name]),
            output_names=list(_OUTPUTS[name]),
            dynamic_axes={edge: {axis: f"{edge}_{axis}" for axis in axes} for edge in edges},
            export_params=False,
            do_constant_folding=False,
            opset_version=14,
        )
    graph = onnx.load(str(path))
    # The encoder's checkpoint lacks its buffers and our mix of its layers, so the graph keeps them.
    own = dict(module.named_buffers())
    own.update((k, v) for k, v in module.named_parameters() if k in _MIX)
    for value in [value for value in graph.graph.input if value.name in own]:
        graph.graph.input.remove(value)
        array = own[value.name].detach().numpy()
        graph.graph.initializer.append(onnx.numpy_helper.from_array(array, value.name))
    for node in graph.graph.node:
        node.doc_string = ""  # a stack trace, with the paths of the machine that exported
    onnx.save(graph, str(path))
