"""`arabic-coref compare`: a page that sets the key beside the response."""

import argparse

from arabic_coref.cli.score import add_files, read_pairs
from arabic_coref.formats.files import open_output
from arabic_coref.render import comparison_page


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument("--output", metavar="PATH", help="a file to write (default: stdout)")


def run(arguments: argparse.Namespace) -> None:
    pairs = read_pairs(arguments)
    with open_output(arguments.output) as stream:
        stream.writelines(comparison_page(pairs))
