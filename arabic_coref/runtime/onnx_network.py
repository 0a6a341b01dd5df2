"""An exported model on ONNX Runtime."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import numpy as np

from arabic_coref.document import Document
from arabic_coref.errors import InputError, ModelError, one_line
from arabic_coref.runtime.cache import TOKENIZER, assembled
from arabic_coref.runtime.decoding import Decoding
from arabic_coref.runtime.network import NO_CANDIDATES, Candidates, Passage
from arabic_coref.runtime.onnx_encoder import OnnxEncoder, open_session
from arabic_coref.runtime.stored import GRAPHS, Manifest
from arabic_coref.runtime.streams import batches, one_ahead
from arabic_coref.text.cues import unit_cues
from arabic_coref.text.pieces import PieceCutter, Pieces
from arabic_coref.text.shapes import unit_shapes
from arabic_coref.text.units import cut_document


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class OnnxNetwork:
    def __init__(self, model: Path, threads: int | None = None) -> None:
        if threads is not None and threads < 1:
            raise InputError(f"threads must be at least 1, not {threads}")
        self._threads = threads or available_cores()
        manifest = Manifest.read(model)
        # The errors of ONNX, ONNX Runtime, safetensors and tokenizers have no narrower base.
        try:
            self.decoding = Decoding(**manifest.decoding)
            folder = assembled(model, manifest)
        except ModelError:
            raise
        except Exception as error:
            raise ModelError(f"{model}: cannot be prepared ({one_line(error)})") from error
        try:
            window = manifest.window
            self.encoder = OnnxEncoder(folder / "encoder.onnx", window, manifest.padding_id)
            self._mentions = open_session(folder / "mentions.onnx")
            self._links = open_session(folder / "links.onnx")
            self._cutter = PieceCutter((folder / TOKENIZER).read_text("utf-8"), window)
        except Exception as error:
            raise ModelError(
                f"{folder}: cannot be loaded; delete it to have it made again ({one_line(error)})"
            ) from error

    def cut(self, document: Document) -> Passage:
        units = cut_document(document)
        return Passage(document, units, unit_cues(units))

    def pieces(self, passage: Passage) -> Pieces:
        return self._cutter.cut(
            [unit.form for unit in passage.units],
            [not unit.gap for unit in passage.units],
            [unit.sentence for unit in passage.units],
        )

    def find_candidates(self, passages: Iterable[Passage]) -> Iterator[Candidates]:
        pool = ThreadPoolExecutor(self._threads)
        try:
            # The cores work on the next batch while the caller links this one and cuts another.
            for started in one_ahead(self._start(batch, pool) for batch in batches(passages)):
                for future in started:
                    yield future.result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _start(self, passages: Sequence[Passage], pool: Executor) -> list[Future[Candidates]]:
        """Windows go first, so a passage only ever waits for those that a core has in hand."""
        pieces = [self.pieces(passage) for passage in passages]
        outputs = iter(self.encoder.submit([w for cut in pieces for w in cut.windows], pool))
        return [
            pool.submit(self._find, passage, cut, list(islice(outputs, len(cut.windows))))
            for passage, cut in zip(passages, pieces, strict=True)
        ]

    def _find(
        self, passage: Passage, pieces: Pieces, windows: list[Callable[[], np.ndarray]]
    ) -> Candidates:
        if not passage.units:
            return NO_CANDIDATES
        shapes = unit_shapes(passage.units)
        encoded = np.concatenate([wait() for wait in windows])
        arrays = (encoded, pieces.first, pieces.last, shapes, passage.cues)
        outputs = self._mentions.run(None, dict(zip(GRAPHS["mentions"], arrays, strict=True)))
        *rows, kept = outputs
        return Candidates(*(array[kept] for array in rows))

    def link(self, candidates: Candidates) -> tuple[np.ndarray, np.ndarray]:
        inputs = {value.name: getattr(candidates, value.name) for value in self._links.get_inputs()}
        antecedents, probabilities = self._links.run(None, inputs)
        return antecedents, probabilities
