"""Where an exported model is kept once it has been joined to its encoder."""

import hashlib
import os
import shutil
from pathlib import Path

from platformdirs import user_cache_path

from arabic_coref.errors import ModelError
from arabic_coref.runtime.stored import GRAPHS, INPUT_RANGES, WEIGHTS, Manifest

CACHE_VARIABLE = "ARABIC_COREF_CACHE"
TOKENIZER = "tokenizer.json"

# Raise this when `assemble` would write something else for the same model.
_ASSEMBLY_VERSION = 1


def assembled(model: Path, manifest: Manifest) -> Path:
    """The folder of runnable graphs and the tokenizer, which the first call makes.

    It appears whole or not at all, so a second process waits, and a killed one leaves no harm.
    """
    digest = hashlib.sha256(
        repr((_ASSEMBLY_VERSION, manifest.encoder, manifest.restore_spelling)).encode()
    )
    for name in (WEIGHTS, INPUT_RANGES, *(f"{graph}.onnx" for graph in GRAPHS)):
        digest.update((model / name).read_bytes())
    root = Path(os.environ.get(CACHE_VARIABLE) or user_cache_path("arabic-coref"))
    folder = root / digest.hexdigest()[:16]
    if not folder.is_dir():
        from filelock import FileLock

        from arabic_coref.runtime.assembly import assemble

        lock = FileLock(folder.with_suffix(".lock"))
        try:
            root.mkdir(parents=True, exist_ok=True)
            turn = lock.acquire()
        except OSError as error:
            raise ModelError(
                f"{root}: {error.strerror}; set {CACHE_VARIABLE} to a folder that can be written"
            ) from error
        with turn:
            if not folder.is_dir():
                partial = folder.with_suffix(".partial")
                shutil.rmtree(partial, ignore_errors=True)
                partial.mkdir()
                assemble(model, manifest, partial)
                for file in partial.iterdir():  # onnx lets only their owner read its weights
                    file.chmod((partial / TOKENIZER).stat().st_mode)
                partial.rename(folder)
    return folder
