"""Training and scoring runs that carry on where an earlier call stopped."""

import json
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.data.data_loaders import SimpleDataLoader
from allennlp.models.archival import load_archive

import arabic_coref.plugin  # noqa: F401
from arabic_coref.document import Span
from arabic_coref.scoring import Scorer, overt

ROOT = Path(__file__).resolve().parent.parent
MBERT = "google-bert/bert-base-multilingual-cased"

Batch = dict[str, Any]
Clusters = list[list[Span]]


def config(name: str, **overrides: Any) -> Params:
    return Params.from_file(ROOT / "training_config" / f"{name}.jsonnet", overrides)


def train(params: Params, folder: Path) -> float:
    """Trains in `folder`, and gives the processor minutes that it took, over all calls.

    The runs have no validation data, so their archives hold the last weights.
    """
    log = folder.with_name(f"{folder.name}.json")
    state = json.loads(log.read_text()) if log.exists() else {"minutes": 0.0, "done": False}
    if state.setdefault("config", params.duplicate().as_dict(True)) != params.as_dict(True):
        sys.exit(f"{folder} holds a run with other settings: choose another folder")
    if not state["done"]:
        torch.set_flush_denormal(True)
        started, clock = any(folder.rglob("model_state_*")), time.process_time()
        try:
            with redirect_stdout(sys.stderr):
                train_model(params, folder, started, force=not started, file_friendly_logging=True)
            state["done"] = True
        finally:
            state["minutes"] += (time.process_time() - clock) / 60
            log.write_text(json.dumps(state))
    return state["minutes"]


def our_clusters(model: Any, batch: Batch, output: Batch) -> Clusters:
    return [cluster.spans for cluster in output["document"][0].clusters]


def evaluate(
    folder: Path,
    data: Path,
    clusters_of: Callable[[Any, Batch, Batch], Clusters] | None = our_clusters,
) -> dict[str, Any]:
    """The model's own metrics on `data` and, unless `clusters_of` is None, the overt scores."""
    stored = folder / f"scores-{data.stem}.json"
    if not stored.exists():
        archive = load_archive(folder)
        model, scorer = archive.model.eval(), Scorer()
        instances = list(archive.validation_dataset_reader.read(data))
        for batch in SimpleDataLoader(instances, 1, vocab=model.vocab):
            with torch.no_grad():
                output = model(**batch)
            if clusters_of is not None:
                key = [cluster.spans for cluster in batch["metadata"][0]["document"].clusters]
                scorer.add(overt(key), overt(clusters_of(model, batch, output)))
        scores = model.get_metrics(reset=True)
        if clusters_of is not None:
            scores.update({name: score["f1"] for name, score in scorer.scores().items()})
            scores["interval"] = scorer.intervals()["conll"]
        stored.write_text(json.dumps(scores))
    return json.loads(stored.read_text())


SCORE_COLUMNS = ["MUC", "B³", "CEAFe", "CoNLL (95% interval)", "mention F1"]


def score_cells(scores: dict[str, Any]) -> list[str]:
    low, high = map(percent, scores["interval"])
    conll = f"{percent(scores['conll'])} ({low}–{high})"
    parts = [percent(scores[name]) for name in ("muc", "bcub", "ceafe")]
    return [*parts, conll, percent(scores["mentions"])]


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def print_table(header: list[str], rows: Iterable[list[str]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |")
    print()
