import logging
from copy import deepcopy
from pathlib import Path
from tarfile import TarError
from typing import Any

import torch
from allennlp.commands.train import TrainModel, train_model
from allennlp.common import Params
from allennlp.common import logging as allennlp_logging
from allennlp.common.checks import ConfigurationError
from allennlp.models.archival import load_archive

from arabic_coref.errors import ModelError, one_line
from arabic_coref.models.mention_detector import MentionDetector
from arabic_coref.runtime.hub import fetch_encoder

logger = logging.getLogger(__name__)

Config = dict[str, Any]

_NAME = "arabic_coref_paper"
_STEP_KEYS = ("steps", "detector_steps", "paper_steps", "trial_steps")
_OWN_KEYS = ("encoder", "vectors", "detector", "trial_data_path", *_STEP_KEYS)
_ANNEALING = ("annealing", {"type": "annealing"})
_EPOCHS = 10
_LONGEST_EPOCH = 5000
_FEWEST_DETECTOR_STEPS = 1000


@TrainModel.register(_NAME, constructor="from_partial_objects")
class PaperJob(TrainModel):
    """What `allennlp train` does with the paper's configs: the detector first, then the resolver.

    It reads these top-level keys besides AllenNLP's, so that each thing is set in one place.

    # Parameters

    encoder : `str`
        A Hugging Face model or a folder, for every indexer and embedder that names none.
    vectors : `str`, optional
        The file of the `word_vectors` embedder.
    steps : `int`, optional
        Updates in all, which are divided into equal epochs. Give this or `trainer.num_epochs`.
    detector : `str`, optional
        The archive of a trained detector. Without it, one is trained in the folder `detector`.
    detector_steps : `int`, optional
        By default a tenth of `steps`, but not fewer than 1,000 unless `steps` is.
    paper_steps : `int`
        The default of `steps` where there is a `train_data_path`.
    trial_data_path : `str`
    trial_steps : `int`
        The data, and the default of `steps`, where there is none.
    """

    _detector_config: Config | None = None
    _notice = ""

    @classmethod
    def from_params(cls, params: Params, **arguments: Any) -> "PaperJob":
        config = deepcopy(params.as_dict(quiet=True))
        _check(config)
        notice = _fill_in_defaults(config)
        logger.warning(notice)
        job = super().from_params(Params(_for_allennlp(config)), **arguments)
        job._notice = notice
        if config.get("detector"):
            job._load_detector(config["detector"], config)
        elif config["model"].get("detector"):
            job._detector_config = _detector_config(config)
        return job

    def run(self) -> dict[str, Any]:
        if self._detector_config is not None:
            self._train_detector(self._detector_config)
        return super().run()

    def finish(self, metrics: dict[str, Any]) -> None:
        super().finish(metrics)
        logger.warning(self._notice)  # the first is thousands of lines back by now

    def _train_detector(self, config: Config) -> None:
        folder = Path(self.serialization_dir, "detector")
        # A finished run writes this last but for its archive, which an interrupted one has too.
        if not (folder / "metrics.json").is_file():
            logger.warning("Training the mention detector first, in %s", folder)
            started = any(folder.glob("model_state_*"))
            friendly = allennlp_logging.FILE_FRIENDLY_LOGGING
            train_model(
                Params(config), folder, started, force=not started, file_friendly_logging=friendly
            )
            allennlp_logging.prepare_global_logging(self.serialization_dir)
        self.model.detector.load_state_dict(torch.load(folder / "best.th", map_location="cpu"))

    def _load_detector(self, path: str, config: Config) -> None:
        try:
            archive = load_archive(path)
        except (EOFError, OSError, TarError) as error:
            raise ConfigurationError(f"{path} is not a model archive ({one_line(error)})") from None
        if not isinstance(archive.model, MentionDetector):
            raise ConfigurationError(f"{path} is not the archive of a mention detector")
        theirs = _shared_settings(archive.config.as_dict(quiet=True))
        ours = _shared_settings(_detector_config(config))
        for key in ours:
            if theirs[key] != ours[key]:
                raise ConfigurationError(
                    f"{path} was trained with the {key} {theirs[key]}, and this run has {ours[key]}"
                )
        try:
            self.model.detector.load_state_dict(archive.model.state_dict())
        except RuntimeError as error:
            raise ConfigurationError(f"{path} does not fit model.detector: {error}") from None


def _check(config: Config) -> None:
    for key in _STEP_KEYS:
        if config.get(key) is not None and (type(config[key]) is not int or config[key] < 1):
            raise ConfigurationError(f"{key} must be a whole number above 0, not {config[key]!r}")
    if config.get("steps") and "num_epochs" in config["trainer"]:
        raise ConfigurationError("give steps or trainer.num_epochs, not both")
    if not config["model"].get("detector"):
        for key in ("detector", "detector_steps"):
            if config.get(key):
                raise ConfigurationError(f"{key} is set, but this config's model takes no detector")
        anneals = any(callback in _ANNEALING for callback in config["trainer"].get("callbacks", []))
        if anneals and not config["dataset_reader"].get("use_candidates"):
            raise ConfigurationError("annealing needs a detector or dataset_reader.use_candidates")
    try:
        fetch_encoder(config["encoder"])
    except ModelError as error:
        raise ConfigurationError(
            f"{error}. To use a copy of it, or another encoder, run again with: "
            """--force -o '{encoder: "FOLDER_OR_NAME"}'"""
        ) from None


def _fill_in_defaults(config: Config) -> str:
    """Sets the data and the steps, and says what the run is."""
    is_trial = not config.get("train_data_path")
    if is_trial:
        config["train_data_path"] = config["trial_data_path"]
    if "num_epochs" in config["trainer"]:
        length = f"{config['trainer']['num_epochs']} epochs"
    else:
        config["steps"] = (
            config.get("steps") or config["trial_steps" if is_trial else "paper_steps"]
        )
        length = f"{config['steps']:,} steps"
    notice = f"This run trains on {config['train_data_path']} for {length}"
    embedders = config["model"]["text_field_embedder"]["token_embedders"].values()
    if not config.get("vectors") and any(e.get("type") == "word_vectors" for e in embedders):
        notice += ", without fastText vectors"
    if is_trial:
        notice += (
            ". That is the project's own small corpus, as no train_data_path is set:"
            " docs/papers.md has the commands for the paper's setting"
        )
    return notice + "."


def _for_allennlp(config: Config) -> Config:
    """The config without our keys, and with `steps` as epochs."""
    plain = {key: deepcopy(value) for key, value in config.items() if key not in _OWN_KEYS}
    if steps := config.get("steps"):
        most = max(_EPOCHS, steps // _LONGEST_EPOCH)
        epochs = next(count for count in range(most, 0, -1) if steps % count == 0)
        batches_a_step = plain["trainer"].get("num_gradient_accumulation_steps", 1)
        plain["trainer"]["num_epochs"] = epochs
        plain["data_loader"]["batches_per_epoch"] = steps // epochs * batches_a_step
    return plain


def _detector_config(config: Config) -> Config:
    """The same job for the model's detector alone."""
    config = deepcopy(config)
    config.update(type=_NAME, model=config["model"]["detector"], vectors=None)
    if steps := config.pop("detector_steps", None):
        config["steps"] = steps
        config["trainer"].pop("num_epochs", None)
    elif steps := config.get("steps"):
        config["steps"] = max(steps // 10, min(steps, _FEWEST_DETECTOR_STEPS))
    embedded = config["model"]["text_field_embedder"]["token_embedders"]
    for reader in filter(None, map(config.get, ("dataset_reader", "validation_dataset_reader"))):
        reader["token_indexers"] = {key: reader["token_indexers"][key] for key in embedded}
        reader.pop("use_candidates", None)
    trainer = config["trainer"]
    trainer["validation_metric"] = "+high_recall_recall"
    trainer["callbacks"] = [one for one in trainer.get("callbacks", []) if one not in _ANNEALING]
    return config


def _shared_settings(config: Config) -> dict[str, Any]:
    """What a detector's weights were fitted to, but their shapes do not show."""
    reader = config["dataset_reader"]
    return {
        "encoder": config.get("encoder") and fetch_encoder(config["encoder"]).resolve(),
        **{key: reader.get(key) for key in ("spelling", "clitics")},
        "dropped_subjects": config["model"].get("dropped_subjects", False),
    }
