"""The plain layer's one way into the AllenNLP layer, imported only when it is taken."""

from importlib.util import find_spec
from pathlib import Path

from arabic_coref.errors import ModelError
from arabic_coref.runtime.network import Network


def require_allennlp(purpose: str) -> None:
    if find_spec("allennlp") is None:
        raise ModelError(f"{purpose} needs AllenNLP: the README says how to install it")


def open_archive(path: Path, cuda_device: int) -> Network:
    require_allennlp(f"{path} is not an exported model, and running it")
    from arabic_coref.predictors.archive_network import ArchiveNetwork

    return ArchiveNetwork.load(path, cuda_device)


def export_archive(path: Path, output: Path) -> None:
    require_allennlp("exporting")
    from arabic_coref.training.export import export

    export(path, output)
