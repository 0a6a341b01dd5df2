"""`arabic-coref score`: the coreference metrics of a response."""

import argparse
import json
from collections import defaultdict
from typing import Any

from arabic_coref.document import Document
from arabic_coref.errors import InputError
from arabic_coref.formats import read_documents
from arabic_coref.scoring import Scorer, overt, pair_documents
from arabic_coref.scoring.matching import match_heads
from arabic_coref.scoring.tables import percent, percent_range, table

_NO_GENRE = "unknown"


def add_files(parser: argparse.ArgumentParser) -> None:
    """The arguments that `score`, `errors` and `compare` share."""
    parser.add_argument("key", metavar="KEY", help="the gold clusters: a file or a folder")
    parser.add_argument("response", metavar="RESPONSE", help="the predicted ones, or - for stdin")
    parser.add_argument("--encoding", default="utf-8", help="of both files (default: utf-8)")


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, with shares from 0 to 1")


def read_pairs(arguments: argparse.Namespace) -> list[tuple[Document, Document]]:
    if arguments.key == arguments.response == "-":
        raise InputError("only one of KEY and RESPONSE can be standard input")
    return pair_documents(
        read_documents(arguments.key, encoding=arguments.encoding),
        read_documents(arguments.response, encoding=arguments.encoding),
    )


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    add_json(parser)
    parser.add_argument(
        "--overt", action="store_true", help="leave out dropped subjects, and then singletons"
    )
    parser.add_argument(
        "--match",
        choices=("exact", "head"),
        default="exact",
        help="what two mentions must share to be one: their span (default) or their heads",
    )
    parser.add_argument("--by-genre", action="store_true", help="also score each genre of the key")
    parser.add_argument(
        "--intervals", action="store_true", help="add 95%% bootstrap intervals of F1"
    )


def run(arguments: argparse.Namespace) -> None:
    whole = Scorer()
    genres: dict[str, Scorer] = defaultdict(Scorer)
    for key, response in read_pairs(arguments):
        gold = [cluster.spans for cluster in key.clusters]
        predicted = [cluster.spans for cluster in response.clusters]
        if arguments.match == "head":
            predicted = match_heads(key, response)
        if arguments.overt:
            gold, predicted = overt(gold), overt(predicted)
        whole.add(gold, predicted)
        if arguments.by_genre:
            genres[key.genre or _NO_GENRE].add(gold, predicted)

    scores = _figures(whole, arguments.intervals)
    by_genre = {genre: _figures(genres[genre], arguments.intervals) for genre in sorted(genres)}
    if arguments.json:
        for genre, figures in by_genre.items():
            for metric, score in scores.items():
                score.setdefault("by_genre", {})[genre] = figures[metric]
        print(json.dumps(scores, ensure_ascii=False))
    else:
        sections = [("all genres" if by_genre else "", scores), *by_genre.items()]
        print("\n\n".join(_table(*section) for section in sections))


def _figures(scorer: Scorer, intervals: bool) -> dict[str, dict[str, Any]]:
    scores: dict[str, dict[str, Any]] = dict(scorer.scores())
    if intervals:
        for metric, interval in scorer.intervals().items():
            scores[metric]["f1_interval"] = interval
    return scores


def _table(title: str, scores: dict[str, dict[str, Any]]) -> str:
    rows = [[title, "recall", "precision", "F1"]]
    if "f1_interval" in scores["conll"]:
        rows[0].append("95% of F1")
    for metric, score in scores.items():
        rows.append([metric, *(percent(score[name]) for name in ("recall", "precision", "f1"))])
        if "f1_interval" in score:
            rows[-1].append(percent_range(score["f1_interval"]))
    return table(rows)
