"""What a stored model consists of."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from arabic_coref.errors import ModelError

# Raise this when a change would make older code misread a stored model, and migrate the older ones.
FORMAT_VERSION = 1

DEFAULT_MODEL = Path(__file__).parent.parent / "pretrained" / "default"

# The files of an exported model, besides AllenNLP's config.json and vocabulary/.
WEIGHTS = "weights.safetensors"
MANIFEST = "runtime.json"
INPUT_RANGES = "input_ranges.safetensors"
# Each graph's inputs. Whatever else it asks for is a weight, which the stored graphs leave out.
GRAPHS = {
    "encoder": ("piece_ids", "piece_mask"),
    "mentions": ("pieces", "first_pieces", "last_pieces", "shapes", "unit_cues"),
    "links": ("vectors", "scores", "cues"),
}


@dataclass(frozen=True)
class Manifest:
    """What the runtime must know of an exported model, besides its graphs and weights."""

    encoder: str
    window: int
    restore_spelling: bool
    padding_id: int
    decoding: dict[str, Any]
    format_version: int = FORMAT_VERSION

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        try:
            fields = json.loads((folder / MANIFEST).read_bytes())
            check_format(fields["format_version"])
            return cls(**fields)
        except (KeyError, TypeError, ValueError) as error:
            raise ModelError(f"{folder / MANIFEST}: is damaged ({error})") from error

    def write(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")


def check_format(version: int) -> None:
    if version > FORMAT_VERSION:
        raise ModelError(
            f"the model has format version {version}, and this arabic-coref reads up to "
            f"{FORMAT_VERSION}: upgrade arabic-coref"
        )
