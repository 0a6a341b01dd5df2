"""Labelled phrases from files that hold dependency trees."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from arabic_coref.document import Document
from arabic_coref.errors import InputError
from arabic_coref.formats import read_documents
from arabic_coref.syntax.annotation import phrase_source
from arabic_coref.syntax.corpus import TaggedDocument
from arabic_coref.syntax.phrase import Example
from arabic_coref.syntax.tagger import Tagger
from arabic_coref.syntax.tags import check_tag_set


@contextmanager
def naming(path: str, document: Document) -> Iterator[None]:
    """Adds the file and the document to the message of an `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: document {document.id}: {error}") from error


def read_examples(
    paths: Iterable[str],
    language: str,
    tag_set: str | None = None,
    tagger: Tagger | None = None,
    encoding: str = "utf-8",
) -> list[Example]:
    """A `tagger` gives the phrases their tags. The labels always come from the corpus's own."""
    check_tag_set(tag_set)
    examples: list[Example] = []
    for path in paths:
        count = len(examples)
        for document in read_documents(path, encoding=encoding):
            with naming(path, document):
                found = TaggedDocument(document, tag_set).examples(language)
                examples += _retagged(found, document, language, tagger) if tagger else found
        if len(examples) == count:
            raise InputError(f"{path}: holds no mention or noun phrase")
    return examples


def _retagged(
    examples: Iterable[Example], document: Document, language: str, tagger: Tagger
) -> Iterator[Example]:
    source = phrase_source(replace(document, clusters=[]), language, tagger)
    for phrase, heads in examples:
        words = phrase.words
        retagged = source.phrase((words[0].span[0], words[-1].span[1])) or phrase
        spans = {words[head].span for head in heads}
        yield Example(retagged, tuple(i for i, w in enumerate(retagged.words) if w.span in spans))
