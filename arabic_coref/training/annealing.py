import math
from typing import Any

from allennlp.common.checks import ConfigurationError
from allennlp.training import GradientDescentTrainer, TrainerCallback


@TrainerCallback.register("annealing")
class Annealing(TrainerCallback):
    """After n of N steps, a document takes its candidates from the detector with probability n/N.

    It sets the model's `detector_share`, and n is kept in checkpoints. The run's metrics gain
    `detector_share`, and `detector_documents`: how many the model has drawn for the detector.
    """

    def __init__(self, serialization_dir: str) -> None:
        super().__init__(serialization_dir)
        self._done = 0
        self._detector_documents = 0

    def on_start(self, trainer: GradientDescentTrainer, *args: Any, **kwargs: Any) -> None:
        super().on_start(trainer, *args, **kwargs)
        if not hasattr(trainer.model, "detector_share"):
            raise ConfigurationError("annealing needs a model with a detector_share to set")
        self._set_share(trainer)

    def on_batch(
        self,
        trainer: GradientDescentTrainer,
        batch_inputs: list[dict[str, Any]],
        batch_outputs: list[dict[str, Any]],
        *args: Any,
        is_training: bool,
        **kwargs: Any,
    ) -> None:
        if is_training:
            self._done += 1
            self._detector_documents += sum(o.get("detector_documents", 0) for o in batch_outputs)
            self._set_share(trainer)

    def on_epoch(
        self, trainer: GradientDescentTrainer, metrics: dict[str, Any], *args: Any, **kwargs: Any
    ) -> None:
        metrics["detector_share"] = trainer.model.detector_share
        metrics["detector_documents"] = self._detector_documents

    def state_dict(self) -> dict[str, int]:
        return {"done": self._done, "detector_documents": self._detector_documents}

    def load_state_dict(self, state_dict: dict[str, int]) -> None:
        self._done = state_dict["done"]
        self._detector_documents = state_dict["detector_documents"]

    def _set_share(self, trainer: GradientDescentTrainer) -> None:
        per_epoch = math.ceil(len(trainer.data_loader) / trainer._num_gradient_accumulation_steps)
        trainer.model.detector_share = self._done / (per_epoch * trainer._num_epochs)
