"""`arabic-coref errors`: what a response gets wrong, by kind of mention."""

import argparse
import json
from collections.abc import Iterator
from typing import Any

from arabic_coref.cli.score import add_files, add_json, read_pairs
from arabic_coref.scoring import error_report
from arabic_coref.scoring.tables import percent_range, table

_OTHER = {
    "wrong_boundary": "the response has",
    "split": "not linked to",
    "merged": "wrongly linked to",
}


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    add_json(parser)
    parser.add_argument(
        "--examples", type=int, default=3, metavar="N", help="of each error and kind (default: 3)"
    )


def run(arguments: argparse.Namespace) -> None:
    report = error_report(read_pairs(arguments), arguments.examples)
    if arguments.json:
        print(json.dumps(report, ensure_ascii=False))
        return
    sections = [_errors(report["errors"]), _kinds(report["kinds"])]
    if report["confidence"]:
        sections.append(_confidence(report["confidence"]))
    print("\n\n".join([*sections, *_examples(report["errors"])]))


def _words(name: str) -> str:
    return name.replace("_", " ")


def _estimate(estimate: dict[str, Any] | None) -> str:
    if estimate is None:
        return "-"
    return f"{100 * estimate['value']:.1f} ({percent_range(estimate['interval'])})"


def _errors(errors: dict[str, Any]) -> str:
    rows: list[list[object]] = [["errors", *map(_words, errors["missed"]), "all"]]
    for category, kinds in errors.items():
        counts = [summary["count"] for summary in kinds.values()]
        rows.append([_words(category), *counts, sum(counts)])
    return table(rows)


def _kinds(kinds: dict[str, Any]) -> str:
    rows = [["mentions", "in key", "recall", "precision", "F1", "anaphors", "rightly linked"]]
    for kind, row in kinds.items():
        found = [_estimate(row[name]) for name in ("recall", "precision", "f1")]
        rows.append([_words(kind), row["key"], *found, row["anaphors"], _estimate(row["linked"])])
    return table(rows)


def _confidence(bands: list[dict[str, Any]]) -> str:
    rows = [
        [f"{band['above']} to {band['up_to']}", band["links"], _estimate(band["precision"])]
        for band in bands
    ]
    return table([["confidence", "links", "precision"], *rows])


def _examples(errors: dict[str, Any]) -> Iterator[str]:
    """Arabic gets lines of its own, because a terminal scrambles lines of mixed direction."""
    for category, kinds in errors.items():
        for kind, summary in kinds.items():
            lines = []
            for example in summary["examples"]:
                lines += [f"  {example['document']} {example['span']}", f"    {example['context']}"]
                if other := example.get("other"):
                    lines += [f"  {_OTHER[category]} {other['span']}", f"    {other['context']}"]
            if lines:
                title = f"{_words(category)}: {_words(kind)} ({summary['count']})"
                yield "\n".join([title, *lines])
