"""Prints the two tables of Aloraini et al. (2020) for our data. Run it again to carry on.

python benchmarks/paper_tables.py DATA/dev.jsonl DATA/ar_padt-2016-dev.conllu runs/paper
"""

import argparse
import os
from pathlib import Path

from runs import (
    MBERT,
    ROOT,
    SCORE_COLUMNS,
    config,
    evaluate,
    percent,
    print_table,
    score_cells,
    train,
)
from vocalise import read_lexicon, vocalise, vocalised_share

from arabic_coref.formats import read_documents, write_documents
from arabic_coref.modules.frozen_encoder import CACHE_VARIABLE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("dev", type=Path, help="labelled text to score on")
    parser.add_argument("treebank", type=Path, help="vocalised CoNLL-U, to vocalise that text by")
    parser.add_argument("folder", type=Path, help="where the runs are kept")
    parser.add_argument("--train", type=Path, default=ROOT / "fixtures" / "written.jsonl")
    parser.add_argument("--steps", type=int, default=1000, help="for each resolver and detector")
    parser.add_argument("--encoder", default=MBERT)
    args = parser.parse_args()
    folder = args.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    os.environ.setdefault(CACHE_VARIABLE, str(folder / "encoder"))

    lexicon = read_lexicon(args.treebank)
    vocalised = [vocalise(document, lexicon) for document in read_documents(args.dev)]
    texts = {"plain": args.dev, "vocalised": folder / "vocalised.jsonl"}
    with texts["vocalised"].open("w", encoding="utf-8") as stream:
        write_documents(vocalised, stream, "jsonl")

    shared = {
        "encoder": args.encoder,
        "train_data_path": str(args.train.resolve()),
        "steps": args.steps,
    }
    detector = str(folder / "detector_pre" / "model.tar.gz")
    runs = {
        "detector_pre": config("mention_detector", **shared),
        "mbert_pre": config("mbert_pre", **shared),
        "annealed": config("mbert_md", **shared, detector=detector),
        "pipeline": config("mbert_md", **shared, detector=detector, **{"trainer.callbacks": []}),
        "detector": config(
            "mention_detector", **shared, **{"dataset_reader.spelling": "as_written"}
        ),
        "mbert": config("mbert", **shared),
    }
    minutes, plain = {}, {}
    for name, params in runs.items():
        minutes[name] = f"{train(params, folder / name):.1f}"
        plain[name] = _score(folder / name, args.dev)

    def first_row(title: str, resolver: str, detector: str, text: str) -> list[str]:
        joint, separate = (_score(folder / name, texts[text]) for name in (resolver, detector))
        recalls = percent(joint["candidate_recall"]), percent(separate["high_recall_recall"])
        return [title, text, *score_cells(joint), " / ".join(recalls)]

    print_table(
        ["config", "text", *SCORE_COLUMNS, "candidate recall, joint / separate"],
        [
            first_row(*row, text)
            for text in texts
            for row in [
                ("mBERT", "mbert", "detector"),
                ("mBERT + pre-processing", "mbert_pre", "detector_pre"),
            ]
        ],
    )
    print_table(
        ["training", *SCORE_COLUMNS, "candidate recall"],
        [
            [title, *score_cells(plain[name]), percent(plain[name]["candidate_recall"])]
            for title, name in [
                ("end-to-end", "mbert_pre"),
                ("pipeline", "pipeline"),
                ("annealed", "annealed"),
            ]
        ],
    )
    print_table(
        ["detector's mode", "precision", "recall", "F1"],
        [
            [
                mode,
                *(
                    percent(plain["detector_pre"][f"{mode}_{figure}"])
                    for figure in ("precision", "recall", "f1")
                ),
            ]
            for mode in ("high_recall", "high_f1")
        ],
    )
    print(f"{percent(vocalised_share(vocalised))}% of the vocalised text's tokens have marks.")
    spent = ", ".join(f"{name} {value}" for name, value in minutes.items())
    print(f"{args.steps} steps a run. Processor minutes: {spent}.")


def _score(run: Path, data: Path) -> dict:
    return evaluate(run, data, None) if run.name.startswith("detector") else evaluate(run, data)


if __name__ == "__main__":
    main()
