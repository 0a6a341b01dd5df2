"""`arabic-coref batch`"""

import argparse
import sys
from importlib.util import find_spec

from arabic_coref.cli.resolve import add_model_options
from arabic_coref.errors import ArabicCorefError, InputError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="+", metavar="INPUT", help="a .jsonl or .parquet file, or a folder of them"
    )
    parser.add_argument("--output", required=True, metavar="FOLDER", help="where the parts go")
    parser.add_argument("--format", choices=("jsonl", "parquet"), default="jsonl", help="to write")
    add_model_options(parser)
    parser.add_argument("--workers", type=int, metavar="N", help="default: one for each core")
    parser.add_argument(
        "--shard-bytes", type=int, default=1 << 20, metavar="N", help="of input for each part"
    )


def run(arguments: argparse.Namespace) -> None:
    if find_spec("ray") is None:
        raise ArabicCorefError("batch needs Ray Data: install arabic-coref with its `ray` extra")
    if arguments.shard_bytes < 1 or (arguments.workers is not None and arguments.workers < 1):
        raise InputError("--workers and --shard-bytes must be at least 1")
    from arabic_coref.batch.job import run_job
    from arabic_coref.batch.worker import REFUSED

    summary = run_job(
        arguments.inputs,
        arguments.output,
        arguments.format,
        arguments.model,
        arguments.min_confidence,
        arguments.shard_bytes,
        arguments.workers,
    )
    lines = [*summary.first_refusals, f"{summary.done} parts written, {summary.skipped} skipped"]
    if summary.refused:
        lines.append(f"{summary.refused} records refused: see {arguments.output}/{REFUSED}")
    print(*(f"arabic-coref: {line}" for line in lines), sep="\n", file=sys.stderr)
