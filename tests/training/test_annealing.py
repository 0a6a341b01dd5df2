import pytest
import torch
from allennlp.data import Instance, Vocabulary
from allennlp.data.data_loaders import SimpleDataLoader
from allennlp.data.fields import TensorField
from allennlp.models import Model
from allennlp.training import Checkpointer, GradientDescentTrainer

from arabic_coref.training.annealing import Annealing
from arabic_coref.training.staircase import StaircaseDecay


class Killed(Exception):
    pass


class Recorder(Model):
    """Notes the share and the rate that each step is given."""

    def __init__(self, kill_at):
        super().__init__(Vocabulary())
        self.weight = torch.nn.Parameter(torch.zeros(1, dtype=torch.double))
        self.detector_share, self.kill_at, self.shares = 1.0, kill_at, []

    def forward(self, value):
        if len(self.shares) == self.kill_at:
            raise Killed
        self.shares.append(self.detector_share)
        return {"loss": -self.weight.sum(), "detector_documents": int(self.detector_share >= 0.5)}


def make_trainer(folder, kill_at=None, **options):
    """Four epochs of five documents."""
    model = Recorder(kill_at)
    optimizer = torch.optim.SGD(model.parameters(), lr=1.0)
    instances = [Instance({"value": TensorField(torch.zeros(1))}) for _ in range(5)]
    return GradientDescentTrainer(
        model,
        optimizer,
        SimpleDataLoader(instances, 1, vocab=model.vocab),
        num_epochs=4,
        cuda_device=-1,
        serialization_dir=str(folder),
        checkpointer=Checkpointer(folder, save_every_num_batches=1),
        callbacks=[Annealing(str(folder))],
        learning_rate_scheduler=StaircaseDecay(optimizer, factor=0.5, steps=6),
        run_confidence_checks=False,
        **options,
    )


@pytest.mark.parametrize("kill_at", [5, 7])
def test_the_share_and_the_rate_carry_on_across_a_resume(tmp_path, kill_at):
    first = make_trainer(tmp_path, kill_at)
    with pytest.raises(Killed):
        first.train()
    second = make_trainer(tmp_path)
    metrics = second.train()

    assert first.model.shares + second.model.shares == [step / 20 for step in range(20)]
    assert metrics["detector_documents"] == 10
    # Each step adds its rate to the weight.
    assert second.model.weight.item() == 6 * 1 + 6 * 0.5 + 6 * 0.25 + 2 * 0.125


def test_accumulated_batches_count_as_one_step(tmp_path):
    trainer = make_trainer(tmp_path, num_gradient_accumulation_steps=5)
    trainer.train()
    assert trainer.model.shares == [0] * 5 + [0.25] * 5 + [0.5] * 5 + [0.75] * 5
