"""`arabic-coref resolve`"""

import argparse
import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from tqdm import tqdm

from arabic_coref import render
from arabic_coref.document import Document
from arabic_coref.formats import FORMATS, detection, read_documents, write_documents
from arabic_coref.formats.files import open_output
from arabic_coref.runtime.resolver import Resolver

_FORMATS = ("jsonl", "chains", "text", "html", "conll", "conllu")


def add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", metavar="PATH", help="an archive or an exported model")
    parser.add_argument(
        "--min-confidence",
        type=float,
        default=0.0,
        metavar="P",
        help="leave out links less sure than this, from 0 to 1: more precision, less recall",
    )


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a file, a folder, or - for stdin")
    add_model_options(parser)
    parser.add_argument(
        "--format",
        choices=_FORMATS,
        help="what to write (default: by --output's name; chains on a terminal; else jsonl)",
    )
    parser.add_argument(
        "--style",
        choices=("replace", "brackets"),
        default="replace",
        help="how --format text writes names in (default: replace)",
    )
    parser.add_argument("--output", metavar="PATH", help="a file to write (default: stdout)")
    parser.add_argument(
        "--input-format", choices=FORMATS, help="what to read (default: by each name and content)"
    )
    parser.add_argument("--encoding", default="utf-8", help="of the input (default: utf-8)")
    parser.add_argument("--threads", type=int, metavar="N", help="cores to use (default: all)")
    parser.add_argument(
        "--cuda-device", type=int, default=-1, metavar="N", help="run through AllenNLP on this GPU"
    )


def run(arguments: argparse.Namespace) -> None:
    with open_output(arguments.output) as stream:
        format = arguments.format or _default_format(arguments.output, stream)
        _write(_resolved(arguments), stream, format, arguments.style)


def _default_format(output: str | None, stream: TextIO) -> str:
    if output is None:
        return "chains" if stream.isatty() else "jsonl"
    if Path(output).suffix.lower() in (".html", ".htm"):
        return "html"
    return detection.by_name(output) or "jsonl"


def _resolved(arguments: argparse.Namespace) -> Iterator[Document]:
    documents = (
        document
        for path in arguments.files
        for document in read_documents(path, arguments.input_format, arguments.encoding)
    )
    # Read before loading, so that a mistyped name does not wait for the encoder to download.
    first = list(islice(documents, 1))
    resolver = Resolver.load(
        arguments.model,
        min_confidence=arguments.min_confidence,
        threads=arguments.threads,
        cuda_device=arguments.cuda_device,
    )
    with tqdm(unit=" words", unit_scale=True, delay=2, disable=None, leave=False) as bar:
        for document in resolver.pipe(chain(first, documents), progress=bar.update):
            bar.clear()
            yield document


def _write(documents: Iterable[Document], stream: TextIO, format: str, style: str) -> None:
    chunks: Iterable[str]
    if format == "html":
        chunks = render.html_page(documents)
    elif format == "chains":
        colour = stream.isatty() and not os.environ.get("NO_COLOR")
        chunks = (render.terminal(document, colour) for document in documents)
    elif format == "text":
        chunks = (d.resolved_text(style).removesuffix("\n") + "\n" for d in documents)
    else:
        return write_documents(documents, stream, format)
    for chunk in chunks:
        stream.write(chunk)
        stream.flush()
