"""The quantised encoder, run on batches of windows of one length."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from functools import partial
from pathlib import Path

import numpy as np
from onnxruntime import InferenceSession, SessionOptions

# A window is padded to a multiple of this, whatever its batch, so that its sums never change.
_LENGTH_STEP = 8
_BATCH_PIECES = 512


def open_session(path: Path) -> InferenceSession:
    """On one thread: separate batches share the cores better than one batch's operations do."""
    options = SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # a plan is kept for every shape met, without bound
    options.log_severity_level = 4  # its errors are raised too
    return InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


class OnnxEncoder:
    def __init__(self, path: Path, window: int, padding_id: int) -> None:
        self._session = open_session(path)
        self._window = window
        self._padding_id = padding_id

    def submit(
        self, windows: Sequence[list[int]], pool: Executor
    ) -> list[Callable[[], np.ndarray]]:
        """Start on the windows. Each function waits for one's output. Shape: (pieces, dim)"""
        batches: list[tuple[int, list[int]]] = []
        filling: dict[int, list[int]] = defaultdict(list)
        for index, window in enumerate(windows):
            length = min(len(window) + -len(window) % _LENGTH_STEP, self._window)
            if not filling[length]:
                batches.append((length, filling[length]))
            filling[length].append(index)
            if (len(filling[length]) + 1) * length > _BATCH_PIECES:
                del filling[length]

        outputs = {}
        for length, indices in batches:
            future = pool.submit(self._run, [windows[index] for index in indices], length)
            for row, index in enumerate(indices):
                outputs[index] = partial(_row, future, row, len(windows[index]))
        return [outputs[index] for index in range(len(windows))]

    def _run(self, windows: list[list[int]], length: int) -> np.ndarray:
        ids = np.full((len(windows), length), self._padding_id, dtype=np.int64)
        mask = np.zeros_like(ids)
        for row, window in enumerate(windows):
            ids[row, : len(window)] = window
            mask[row, : len(window)] = 1
        return self._session.run(None, {"piece_ids": ids, "piece_mask": mask})[0]


def _row(batch: Future[np.ndarray], row: int, length: int) -> np.ndarray:
    return batch.result()[row, :length]
