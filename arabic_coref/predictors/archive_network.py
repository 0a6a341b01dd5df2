import threading
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from tarfile import TarError

import numpy as np
import torch
from allennlp.common.checks import ConfigurationError, check_for_gpu
from allennlp.data import Batch
from allennlp.models.archival import Archive, load_archive
from allennlp.nn.util import move_to_device

from arabic_coref.dataset_readers.coref_reader import CorefReader
from arabic_coref.document import Document
from arabic_coref.errors import ModelError, one_line
from arabic_coref.models.coreference import CoreferenceModel
from arabic_coref.runtime.network import NO_CANDIDATES, Candidates, Passage


def load_resolver_archive(path: Path, cuda_device: int = -1) -> Archive:
    """`load_archive`, with our components registered and its failures in one line."""
    import_module("arabic_coref.plugin")
    try:
        check_for_gpu(cuda_device)
        archive = load_archive(path, cuda_device)
    except (ConfigurationError, EOFError, KeyError, OSError, RuntimeError, TarError) as error:
        cause = one_line(error)
        raise ModelError(f"{path}: cannot be loaded as a model archive ({cause})") from error
    if not isinstance(archive.model, CoreferenceModel):
        raise ModelError(f"{path}: holds a {type(archive.model).__name__}, not a resolver of ours")
    return archive


class ArchiveNetwork:
    """Runs any of our AllenNLP resolvers for a `Resolver`."""

    def __init__(self, model: CoreferenceModel, reader: CorefReader) -> None:
        self.decoding = model.decoding
        self._model = model.eval()
        self._reader = reader
        self._device = next(model.parameters()).device
        self._lock = threading.Lock()  # AllenNLP's modules make no promise about threads

    @classmethod
    def load(cls, path: Path, cuda_device: int = -1) -> "ArchiveNetwork":
        archive = load_resolver_archive(path, cuda_device)
        return cls(archive.model, archive.validation_dataset_reader)

    def cut(self, document: Document) -> Passage:
        units = self._reader.cut(document)
        return Passage(document, units, self._reader.cues(document, units))

    def find_candidates(self, passages: Iterable[Passage]) -> Iterator[Candidates]:
        return (self._find(passage) if passage.units else NO_CANDIDATES for passage in passages)

    def _find(self, passage: Passage) -> Candidates:
        instance = self._reader.text_to_instance(*passage)
        self._reader.apply_token_indexers(instance)
        batch = Batch([instance])
        with self._lock, torch.no_grad():
            batch.index_instances(self._model.vocab)
            inputs = batch.as_tensor_dict()
            metadata = inputs.pop("metadata")
            inputs = move_to_device(inputs, self._device)
            _, found = self._model.find_candidates(**inputs, metadata=metadata)
        rows = (found.spans, found.vectors, found.scores, found.cues)
        return Candidates(*(tensor[found.mask].cpu().numpy() for tensor in rows))

    def link(self, candidates: Candidates) -> tuple[np.ndarray, np.ndarray]:
        _, vectors, scores, cues = (torch.tensor(a[None], device=self._device) for a in candidates)
        with self._lock, torch.no_grad():
            mask = torch.ones_like(scores, dtype=torch.bool)
            antecedents = self._model.antecedent_scorer(vectors, scores, mask, cues)
            probabilities = antecedents.log_probabilities().exp()
        return antecedents.indices[0].cpu().numpy(), probabilities[0].cpu().numpy()
