"""The `arabic-coref` command. Each subcommand is a module with `configure` and `run`."""

import argparse
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from arabic_coref.errors import ArabicCorefError

_SUBCOMMANDS = {
    "resolve": "find the coreference clusters of Arabic text",
    "batch": "resolve a large archive on Ray Data, resuming where it stopped",
    "score": "score a response against a key",
    "errors": "say what a response gets wrong, with examples",
    "compare": "write an HTML page that sets a key beside a response",
    "convert": "convert a corpus between formats",
    "heads": "train, evaluate and apply mention-head detectors",
    "export": "turn a training archive into a fast model",
    "model-path": "print where the default model is, for `allennlp predict`",
}


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="arabic-coref", description="Coreference for Arabic.")
    parser.add_argument("--version", action="version", version=version("arabic-coref"))
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in _SUBCOMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if name in argv[:1]:  # a command pays only for its own imports
            module = import_module(f"{__name__}.{name.replace('-', '_')}")
            module.configure(subparser)
            subparser.set_defaults(run=module.run)
    return parser.parse_args(argv)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parse(sys.argv[1:] if argv is None else argv)
    logging.basicConfig(format="arabic-coref: %(message)s")
    sys.stdout.reconfigure(encoding="utf-8", newline="")  # type: ignore[union-attr]
    try:
        return arguments.run(arguments) or 0
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants. Keep Python from flushing to it at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except ArabicCorefError as error:
        cause = str(error)
    print(f"arabic-coref: {cause}", file=sys.stderr)
    return 1
