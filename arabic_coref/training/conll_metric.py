from collections.abc import Sequence

from allennlp.training.metrics import Metric

from arabic_coref.document import Span
from arabic_coref.scoring import Scorer, overt

Clusters = Sequence[Sequence[Span]]


@Metric.register("conll_scores")
class ConllScores(Metric):
    """The scores of `arabic-coref score`, by the same code, over clusters of character offsets.

    `conll_f1` counts all mentions. `overt_conll_f1` leaves out dropped subjects, then singletons.
    """

    def __init__(self) -> None:
        self.reset()

    def __call__(self, predictions: Clusters, gold_labels: Clusters, mask: None = None) -> None:
        """Add one document."""
        self._all.add(gold_labels, predictions)
        self._overt.add(overt(gold_labels), overt(predictions))

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        scores = self._all.scores()
        metrics = {
            "conll_f1": scores["conll"]["f1"],
            "overt_conll_f1": self._overt.scores()["conll"]["f1"],
            "mention_f1": scores["mentions"]["f1"],
            **{f"{name}_f1": scores[name]["f1"] for name in ("muc", "bcub", "ceafe")},
        }
        if reset:
            self.reset()
        return metrics

    def reset(self) -> None:
        self._all, self._overt = Scorer(), Scorer()
