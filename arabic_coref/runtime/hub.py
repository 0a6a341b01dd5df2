"""Finds an encoder's files, downloading them the first time."""

from contextlib import suppress
from pathlib import Path

from arabic_coref.errors import ModelError, one_line

_SETTINGS = ["config.json", "tokenizer*.json", "special_tokens_map.json", "vocab.txt", "merges.txt"]
_WEIGHTS = ("model.safetensors", "pytorch_model.bin")


def fetch_encoder(name: str) -> Path:
    """The folder of the encoder `name`, which is a folder itself or a Hugging Face model."""
    if Path(name).is_dir():
        return Path(name)
    from huggingface_hub import snapshot_download

    with suppress(OSError, ValueError):
        folder = Path(snapshot_download(name, local_files_only=True))
        # Another program may have left only the pickled weights, which an export cannot read.
        if _is_whole(folder) and (folder / _WEIGHTS[0]).is_file():
            return folder
    try:
        snapshot_download(name, allow_patterns=[*_SETTINGS, "vocab.json", "*.model"])
        for weights in _WEIGHTS:
            folder = Path(snapshot_download(name, allow_patterns=[weights]))
            if _is_whole(folder):
                return folder
        cause = "its files are not all there"
    except (OSError, ValueError) as error:
        cause = one_line(error)
    raise ModelError(f"cannot download the encoder {name} from huggingface.co ({cause})")


def find_weights(folder: Path) -> Path | None:
    return next((folder / name for name in _WEIGHTS if (folder / name).is_file()), None)


def _is_whole(folder: Path) -> bool:
    has_vocabulary = any(folder.glob("tokenizer.json")) or any(folder.glob("vocab.*"))
    return has_vocabulary and (folder / "config.json").is_file() and bool(find_weights(folder))
