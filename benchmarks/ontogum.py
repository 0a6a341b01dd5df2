"""Compares the paper's system with allennlp-models' `coref` on OntoGUM. Run it again to carry on.

python benchmarks/ontogum.py DATA/ontogum/train DATA/ontogum/test runs/ontogum
"""

import argparse
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import allennlp_models.coref  # noqa: F401
from allennlp.common import Params
from allennlp.data import DatasetReader, Instance
from allennlp.data.fields import MetadataField, TensorField
from runs import (
    MBERT,
    SCORE_COLUMNS,
    Batch,
    Clusters,
    config,
    evaluate,
    our_clusters,
    print_table,
    score_cells,
    train,
)

from arabic_coref.dataset_readers.coref_reader import CorefReader
from arabic_coref.formats import read_documents
from arabic_coref.formats.tokens_jsonl import to_record
from arabic_coref.modules.frozen_encoder import CACHE_VARIABLE
from arabic_coref.modules.frozen_transformer import FrozenTransformerEmbedder
from arabic_coref.modules.spans import enumerate_spans, gold_clusters
from arabic_coref.text.cues import Cue

# Both systems learn from parts of documents, which gives more steps in the same time.
PART_TOKENS = 200
# Their model holds every token of every span, so its time and memory grow with this squared.
THEIR_MAX_WIDTH = 10


@DatasetReader.register("ontogum_spans")
class SpanReader(CorefReader):
    """Our reader's tokens, so the same encoder output, with the fields that `coref` takes."""

    def _read(self, file_path: str) -> Iterator[Instance]:
        for instance in super()._read(file_path):
            sentences = instance["cues"].tensor[None, :, Cue.SENTENCE]
            spans, valid = enumerate_spans(sentences, sentences >= 0, THEIR_MAX_WIDTH, False)
            gold = instance["gold"].tensor
            clusters: dict[int, list[tuple[int, int]]] = {}
            for first, last, cluster in gold[gold[:, 2] > 0].tolist():
                clusters.setdefault(cluster, []).append((first, last))
            theirs = {"original_text": [], "clusters": list(clusters.values())}
            yield Instance(
                {
                    "text": instance["text"],
                    "spans": TensorField(spans[valid]),
                    "span_labels": TensorField(gold_clusters(spans, gold[None])[valid] - 1),
                    "metadata": MetadataField({**instance["metadata"].metadata, **theirs}),
                }
            )


def their_config(ours: Params, encoder_dim: int) -> Params:
    """Our job, with its data, encoder, optimiser and steps, around their model."""
    job = ours.as_dict(quiet=True)
    reader = job["dataset_reader"]
    reader.update(
        type="ontogum_spans", token_indexers={"pieces": reader["token_indexers"]["pieces"]}
    )
    span_dim = 2 * 400 + encoder_dim + 20
    ffnn = {"num_layers": 2, "hidden_dims": 150, "activations": "relu", "dropout": 0.2}
    job["model"] = {
        "type": "coref",
        "text_field_embedder": {
            "token_embedders": {
                "pieces": job["model"]["text_field_embedder"]["token_embedders"]["pieces"]
            }
        },
        "context_layer": {
            "type": "lstm",
            "input_size": encoder_dim,
            "hidden_size": 200,
            "bidirectional": True,
        },
        "mention_feedforward": {"input_dim": span_dim, **ffnn},
        "antecedent_feedforward": {"input_dim": 3 * span_dim + 20, **ffnn},
        "initializer": {
            "regexes": [
                [
                    "linear_layers.*weight|scorer.*weight|embedding.weight",
                    {"type": "xavier_normal"},
                ],
                ["weight_ih", {"type": "xavier_normal"}],
                ["weight_hh", {"type": "orthogonal"}],
            ]
        },
        "lexical_dropout": 0.5,
        "feature_size": 20,
        "max_span_width": THEIR_MAX_WIDTH,
        "spans_per_word": 0.4,
        "max_antecedents": 50,
        "coarse_to_fine": True,
    }
    return Params(job)


def their_clusters(model: Any, batch: Batch, output: Batch) -> Clusters:
    units = batch["metadata"][0]["units"]
    [clusters] = model.make_output_human_readable(output)["clusters"]
    return [[(units[first].start, units[last].end) for first, last in c] for c in clusters]


def parts(record: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Runs of sentences that have just reached `PART_TOKENS`, with the clusters inside them."""
    sentences, start = [], 0
    for count, sentence in enumerate(record["sentences"], 1):
        sentences.append(sentence)
        end = start + sum(map(len, sentences))
        if end - start >= PART_TOKENS or count == len(record["sentences"]):
            clusters = (
                [[first - start, last - start] for first, last in c if start <= first <= last < end]
                for c in record["clusters"]
            )
            yield {
                "doc_key": f"{record['doc_key']}:{start}",
                "sentences": sentences,
                "clusters": [cluster for cluster in clusters if len(cluster) > 1],
            }
            sentences, start = [], end


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("folder", type=Path, help="where the runs are kept")
    parser.add_argument("--steps", type=int, default=2000, help="in all, for each system")
    parser.add_argument("--encoder", default=MBERT)
    args = parser.parse_args()
    folder = args.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    os.environ.setdefault(CACHE_VARIABLE, str(folder / "encoder"))

    data = folder / "train.jsonl"
    records = (
        part for document in read_documents(args.train) for part in parts(to_record(document))
    )
    data.write_text("".join(json.dumps(record) + "\n" for record in records))

    shared = {
        "encoder": args.encoder,
        "train_data_path": str(data),
        "dataset_reader.spelling": "as_written",
    }
    detector_steps = args.steps // 2
    encoder_dim = FrozenTransformerEmbedder(args.encoder).get_output_dim()
    runs = {
        "mbert_md": config(
            "mbert_md", **shared, detector_steps=detector_steps, steps=args.steps - detector_steps
        ),
        "coref": their_config(config("mbert", **shared, steps=args.steps), encoder_dim),
    }
    rows = []
    for name, params in runs.items():
        minutes = train(params, folder / name)
        scores = evaluate(
            folder / name, args.test, their_clusters if name == "coref" else our_clusters
        )
        rows.append([f"`{name}`", *score_cells(scores), f"{minutes:.1f}"])
    print_table(["system", *SCORE_COLUMNS, "processor minutes"], rows)
    print(f"{args.steps} steps each; {detector_steps} of mbert_md's are its detector's.")


if __name__ == "__main__":
    main()
