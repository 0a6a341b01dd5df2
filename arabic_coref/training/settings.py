"""Top-level keys of a config, for components that must all agree on one.

AllenNLP applies `--overrides` after jsonnet has run, so a jsonnet variable cannot be overridden.
It does hand every component the folder that holds the final config, in training and in an archive.
"""

import json
from pathlib import Path
from typing import Any

from allennlp.common.checks import ConfigurationError


def top_level(serialization_dir: str | None, key: str) -> Any:
    """The value of `key`, or None if it is not set."""
    if serialization_dir is None or not (path := Path(serialization_dir, "config.json")).is_file():
        return None
    return json.loads(path.read_text(encoding="utf-8")).get(key)


def encoder_name(serialization_dir: str | None) -> str:
    if not (name := top_level(serialization_dir, "encoder")):
        raise ConfigurationError("no encoder is named: give model_name, or a top-level encoder")
    return name
