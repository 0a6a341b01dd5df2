"""`arabic-coref export`"""

import argparse
from pathlib import Path

from arabic_coref.runtime.archives import export_archive


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archive", type=Path, help="model.tar.gz, of the default architecture")
    parser.add_argument("output", type=Path, help="a new folder, to pass as --model")


def run(arguments: argparse.Namespace) -> None:
    export_archive(arguments.archive, arguments.output)
