"""Turns the encoder's graph into one that multiplies in 8 bits.

ONNX Runtime's own dynamic quantisation takes one scale from a whole input tensor, so a document's
result would depend on its batch, and an encoder's few huge channels would drown the rest. Here each
piece has its own scale, and the channels are first evened out (Xiao et al. 2023, SmoothQuant).
"""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
import onnx
from onnx import TensorProto
from onnx.helper import make_node, make_opsetid

# Without VNNI, x86 adds pairs of products in 16 bits: 2 * 255 * 64 is the most that always fits.
_LARGEST_WEIGHT = 64
_LARGEST_INPUT = 127
_TINY = 1e-5


def quantise(
    model: onnx.ModelProto, weights: dict[str, np.ndarray], ranges: Mapping[str, np.ndarray]
) -> None:
    """Rewrite `model` and its `weights` in place.

    `ranges` has, for the weight of each linear layer, how large each input channel gets.
    """
    nodes = list(model.graph.node)
    transposed = {
        node.output[0]: node.input[0]
        for node in nodes
        if node.op_type == "Transpose" and node.input[0] in ranges
    }
    readers = defaultdict(list)
    for node in nodes:
        if node.op_type == "MatMul" and node.input[1] in transposed:
            readers[node.input[0]].append(transposed[node.input[1]])

    weights["int8.one"] = np.array(1, np.float32)
    weights["int8.zero"] = np.array(128, np.uint8)
    weights["int8.tiny"] = np.array(_TINY, np.float32)
    weights["int8.step"] = np.array(1 / _LARGEST_INPUT, np.float32)
    rewritten = []
    for node in nodes:
        if node.output[0] in transposed:
            continue
        if node.op_type == "MatMul" and node.input[1] in transposed:
            source = node.input[0]
            if source in readers:  # queries, keys and values share one input
                _quantise_weights(source, readers.pop(source), weights, ranges)
                rewritten += _quantise_input(source)
            rewritten += _multiply(source, transposed[node.input[1]], node.output[0])
        elif node.op_type == "Gather" and node.input[0].endswith("word_embeddings.weight"):
            # By far the largest tensor, and only ever looked up.
            weights[node.input[0]] = weights[node.input[0]].astype(np.float16)
            half = f"{node.output[0]}.half"
            rewritten.append(make_node("Gather", node.input, [half]))
            rewritten.append(make_node("Cast", [half], node.output, to=TensorProto.FLOAT))
        else:
            rewritten.append(node)
    model.graph.ClearField("node")
    model.graph.node.extend(rewritten)
    model.opset_import.append(make_opsetid("com.microsoft", 1))


def _quantise_weights(
    source: str, names: list[str], weights: dict[str, np.ndarray], ranges: Mapping[str, np.ndarray]
) -> None:
    largest = np.max([np.abs(weights[name]).max(axis=0) for name in names], axis=0)
    smoothing = np.sqrt(ranges[names[0]].clip(0.1) / largest.clip(_TINY))
    weights[f"{source}.smoothing"] = 1 / smoothing
    for name in names:
        # Shape: (inputs, outputs)
        matrix = (weights[name] * smoothing).T
        scale = np.abs(matrix).max(axis=0).clip(_TINY) / _LARGEST_WEIGHT
        weights[name] = np.round(matrix / scale).astype(np.int8)
        weights[f"{name}.scale"] = scale


def _quantise_input(x: str) -> list[onnx.NodeProto]:
    return [
        make_node("Mul", [x, f"{x}.smoothing"], [f"{x}.even"]),
        make_node("Abs", [f"{x}.even"], [f"{x}.size"]),
        make_node("ReduceMax", [f"{x}.size"], [f"{x}.top"], axes=[-1]),
        make_node("Max", [f"{x}.top", "int8.tiny"], [f"{x}.range"]),
        make_node("Mul", [f"{x}.range", "int8.step"], [f"{x}.scale"]),
        make_node("Div", [f"{x}.even", f"{x}.scale"], [f"{x}.steps"]),
        make_node("QuantizeLinear", [f"{x}.steps", "int8.one", "int8.zero"], [f"{x}.bytes"]),
    ]


def _multiply(x: str, weight: str, y: str) -> list[onnx.NodeProto]:
    operands = [f"{x}.bytes", weight, "int8.one", f"{weight}.scale", "int8.zero"]
    return [
        make_node("MatMulIntegerToFloat", operands, [f"{y}.steps"], domain="com.microsoft"),
        make_node("Mul", [f"{y}.steps", f"{x}.scale"], [y]),
    ]
