"""`arabic-coref convert`: a corpus from one format to another."""

import argparse

from arabic_coref.formats import FORMATS, detection, read_documents, write_documents
from arabic_coref.formats.files import open_output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a file, a folder, or - for stdin")
    parser.add_argument(
        "--format", choices=FORMATS, help="what to write (default: by --output's name, or jsonl)"
    )
    parser.add_argument(
        "--input-format", choices=FORMATS, help="what to read (default: by each name and content)"
    )
    parser.add_argument("--encoding", default="utf-8", help="of the input (default: utf-8)")
    parser.add_argument("--output", metavar="PATH", help="a file to write (default: stdout)")


def run(arguments: argparse.Namespace) -> None:
    format = arguments.format or detection.by_name(arguments.output or "") or "jsonl"
    documents = (
        document
        for path in arguments.files
        for document in read_documents(path, arguments.input_format, arguments.encoding)
    )
    with open_output(arguments.output) as stream:
        write_documents(documents, stream, format)
