from zipfile import is_zipfile

from allennlp.training import Checkpointer
from allennlp.training.trainer import TrainerCheckpoint


@Checkpointer.register("whole_files")
class WholeFilesCheckpointer(Checkpointer):
    """Recovers from the last checkpoint that is whole, as a kill may leave one half written."""

    def load_checkpoint(self) -> TrainerCheckpoint | None:
        for moment in self._find_all_checkpoints():
            paths = self._model_state_path(*moment), self._training_state_path(*moment)
            # torch writes zip files, whose index comes last.
            if not all(map(is_zipfile, paths)):
                self._remove_checkpoint(*moment)
        return super().load_checkpoint()
