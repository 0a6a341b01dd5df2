"""`arabic-coref convert`: a corpus from one format to another."""

import argparse
from collections.abc import Iterable

from arabic_coref.document import Document
from arabic_coref.formats import FORMATS, detection, read_documents, write_documents
from arabic_coref.formats.files import open_output


def add_output(parser: argparse.ArgumentParser) -> None:
    """The arguments that `write_output` reads."""
    parser.add_argument(
        "--format", choices=FORMATS, help="what to write (default: by --output's name, or jsonl)"
    )
    parser.add_argument("--output", metavar="PATH", help="a file to write (default: stdout)")


def write_output(documents: Iterable[Document], arguments: argparse.Namespace) -> None:
    format = arguments.format or detection.by_name(arguments.output or "") or "jsonl"
    with open_output(arguments.output) as stream:
        write_documents(documents, stream, format)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a file, a folder, or - for stdin")
    add_output(parser)
    parser.add_argument(
        "--input-format", choices=FORMATS, help="what to read (default: by each name and content)"
    )
    parser.add_argument("--encoding", default="utf-8", help="of the input (default: utf-8)")


def run(arguments: argparse.Namespace) -> None:
    documents = (
        document
        for path in arguments.files
        for document in read_documents(path, arguments.input_format, arguments.encoding)
    )
    write_output(documents, arguments)
