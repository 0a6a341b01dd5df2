from collections.abc import Iterable

from allennlp.training.metrics import Metric

from arabic_coref.document import Span


@Metric.register("mention_scores")
class MentionScores(Metric):
    """Precision, recall and F1 of spans, in character offsets.

    So a gold mention that is too wide, or that ends inside a unit, counts as missed.

    # Parameters

    dropped_subjects : `bool`, optional (default = `True`)
        Whether empty gold spans count.
    """

    def __init__(self, dropped_subjects: bool = True) -> None:
        self._dropped_subjects = dropped_subjects
        self.reset()

    def __call__(
        self, predictions: Iterable[Span], gold_labels: Iterable[Span], mask: None = None
    ) -> None:
        """Add one document."""
        found = set(predictions)
        gold = {(start, end) for start, end in gold_labels if start < end or self._dropped_subjects}
        self._right += len(found & gold)
        self._found += len(found)
        self._gold += len(gold)

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        metrics = {
            "precision": self._right / max(self._found, 1),
            "recall": self._right / max(self._gold, 1),
            "f1": 2 * self._right / max(self._found + self._gold, 1),
        }
        if reset:
            self.reset()
        return metrics

    def reset(self) -> None:
        self._right = self._found = self._gold = 0
