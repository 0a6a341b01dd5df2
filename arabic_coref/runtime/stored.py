"""What a stored model consists of."""

from pathlib import Path

from arabic_coref.errors import ModelError

# Raise this when a change would make older code misread a stored model, and migrate the older ones.
FORMAT_VERSION = 1

DEFAULT_MODEL = Path(__file__).parent.parent / "pretrained" / "default"

# The files of an exported model, besides AllenNLP's config.json and vocabulary/.
WEIGHTS = "weights.safetensors"
MANIFEST = "runtime.json"
GRAPHS = ("encoder", "mentions", "links")


def check_format(version: int) -> None:
    if version > FORMAT_VERSION:
        raise ModelError(
            f"the model has format version {version}, and this arabic-coref reads up to "
            f"{FORMAT_VERSION}: upgrade arabic-coref"
        )
