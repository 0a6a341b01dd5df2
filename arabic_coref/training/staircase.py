import torch
from allennlp.training.learning_rate_schedulers import LearningRateScheduler


@LearningRateScheduler.register("staircase")
class StaircaseDecay(LearningRateScheduler):
    """Multiplies the rate by `factor` after every so many steps. AllenNLP's `step` counts epochs.

    # Parameters

    optimizer : `torch.optim.Optimizer`
    factor : `float`, optional (default = `0.999`)
    steps : `int`, optional (default = `100`)
    """

    def __init__(
        self, optimizer: torch.optim.Optimizer, factor: float = 0.999, steps: int = 100
    ) -> None:
        super().__init__(optimizer)
        self._factor = factor
        self._steps = steps
        self._done = 0

    def get_values(self) -> list[float]:
        return [rate * self._factor ** (self._done // self._steps) for rate in self.base_values]

    def step_batch(self, batch_num_total: int) -> None:
        """The trainer calls this before each update, counting from 1."""
        self._done = batch_num_total - 1
        for group, rate in zip(self.optimizer.param_groups, self.get_values(), strict=True):
            group["lr"] = rate
