"""`arabic-coref compare`: a page that sets the key beside the response."""

import argparse

from arabic_coref.cli.score import read_pairs
from arabic_coref.formats.files import open_output
from arabic_coref.render import comparison_page


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("key", metavar="KEY", help="the gold clusters: a file or a folder")
    parser.add_argument("response", metavar="RESPONSE", help="the predicted ones, or - for stdin")
    parser.add_argument("--encoding", default="utf-8", help="of both files (default: utf-8)")
    parser.add_argument("--output", metavar="PATH", help="a file to write (default: stdout)")


def run(arguments: argparse.Namespace) -> None:
    pairs = read_pairs(arguments)
    with open_output(arguments.output) as stream:
        stream.writelines(comparison_page(pairs))
