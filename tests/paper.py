"""The paper's configs, with a tiny encoder and narrow layers."""

import json

from tests import tiny

CONFIGS = tiny.ROOT / "training_config"


def narrow_detector(prefix="model"):
    return {f"{prefix}.context_layer.hidden_dim": 8, f"{prefix}.span_scorer.input_dim": 16}


NARROW_RESOLVER = {
    "model.context_layer.hidden_dim": 8,
    "model.span_extractor.input_dim": 16,
    "model.span_scorer.input_dim": 3 * 16 + 20,
    "model.span_scorer.hidden_dim": 16,
    "model.antecedent_scorer.input_dim": 3 * 16 + 20,
    "model.antecedent_scorer.hidden_dim": 16,
}
NARROW = {
    "mention_detector": narrow_detector(),
    "mbert_pre": NARROW_RESOLVER,
    "mbert_md": {**NARROW_RESOLVER, **narrow_detector("model.detector")},
}


def train(name, folder, *flags, narrow=True, **overrides):
    overrides = {**(NARROW[name] if narrow else {}), **overrides}
    config = CONFIGS / f"{name}.jsonnet"
    tiny.allennlp("train", config, "-s", folder, "-o", json.dumps(overrides, default=str), *flags)
    return folder


def build(name, folder, **overrides):
    """The job that `allennlp train` would run, with its model and its data loader."""
    from allennlp.commands.train import TrainModel
    from allennlp.common import Params

    import arabic_coref.plugin  # noqa: F401

    overrides = json.dumps({**NARROW[name], **overrides}, default=str)
    params = Params.from_file(CONFIGS / f"{name}.jsonnet", overrides)
    folder.mkdir(exist_ok=True)
    params.to_file(folder / "config.json")
    params.pop("include_in_archive", None)
    return TrainModel.from_params(params, serialization_dir=str(folder), local_rank=0)


def metrics(folder):
    return json.loads((folder / "metrics.json").read_text())
