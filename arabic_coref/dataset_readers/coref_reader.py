import logging
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, Optional

import numpy as np
import regex
from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Instance, TokenIndexer
from allennlp.data.fields import MetadataField, TensorField, TextField

from arabic_coref.dataset_readers.unit_token import UnitToken
from arabic_coref.document import Document, Span
from arabic_coref.errors import InputError
from arabic_coref.formats import read_documents
from arabic_coref.syntax import cut_like_treebank
from arabic_coref.text.clitics import Cut, cut_eagerly
from arabic_coref.text.cues import Cue, unit_cues
from arabic_coref.text.normalise import SPELLINGS
from arabic_coref.text.units import Unit, UnitFinder, cut_document

logger = logging.getLogger(__name__)

_CUTS: dict[str, Callable[[str], Cut]] = {"eager": cut_eagerly, "treebank": cut_like_treebank}


@DatasetReader.register("arabic_coref")
class CorefReader(DatasetReader):
    """Reads files or folders in any of our formats. A data path may be a list of them.

    An instance has `text`, a token a unit; `cues`, a row of `text.cues.Cue` a unit; `metadata`,
    with the `document` and its `units`; and, from a file, `gold`, a row a mention: first unit, last
    unit, cluster from 1. A dropped subject after unit `i` is the empty span `(i + 1, i)`.

    # Parameters

    token_indexers : `Dict[str, TokenIndexer]`
    spelling : `str`, optional (default = `"bare"`)
        How tokens are spelled: `"bare"`, `"preprocessed"` or `"as_written"`.
    genres : `List[str]`, optional
        The genres that the `genre` feature tells apart. Any other, or none, shares one id.
    unpunctuated_share : `float`, optional (default = `0.0`)
        The share of documents that are read a second time, without their punctuation.
    clitics : `str`, optional (default = `"eager"`)
        Cut raw text wherever a clitic could be, or only where a `"treebank"` would, as a model
        trained on a treebank's tokens needs. Tokenised text keeps its tokens.
    quotations_as_speakers : `bool`, optional (default = `True`)
        Whether each quotation of raw text has a speaker of its own.
    use_candidates : `bool`, optional (default = `False`)
        Add the field `candidates`, a row a span, from a document's `pred_mentions`. Every document
        of a file must then have them.
    """

    def __init__(
        self,
        token_indexers: dict[str, TokenIndexer],
        spelling: str = "bare",
        genres: Optional[list[str]] = None,
        unpunctuated_share: float = 0.0,
        clitics: str = "eager",
        quotations_as_speakers: bool = True,
        use_candidates: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if spelling not in SPELLINGS:
            raise ConfigurationError(f"spelling is {spelling!r}, not one of {', '.join(SPELLINGS)}")
        if clitics not in _CUTS:
            raise ConfigurationError(f"clitics is {clitics!r}, not one of {', '.join(_CUTS)}")
        self.token_indexers = token_indexers
        self.clitics = clitics
        self._quotations_as_speakers = quotations_as_speakers
        self._use_candidates = use_candidates
        self.spelling = spelling
        self._genre_ids = {genre: index for index, genre in enumerate(genres or [], 1)}
        self._unpunctuated_share = unpunctuated_share

    def cut(self, document: Document) -> list[Unit]:
        return cut_document(document, _CUTS[self.clitics])

    def cues(self, document: Document, units: Sequence[Unit]) -> np.ndarray:
        cues = unit_cues(units, self._genre_ids.get(document.genre or "", 0))
        if document.sentences is None and not self._quotations_as_speakers:
            cues[:, Cue.SPEAKER] = 0
        return cues

    def text_to_instance(
        self,
        document: Document,
        units: Sequence[Unit] | None = None,
        cues: np.ndarray | None = None,
    ) -> Instance:
        """An instance without labels. `units` and `cues` select a passage of a long document."""
        units = self.cut(document) if units is None else units
        cues = self.cues(document, units) if cues is None else cues
        respell = SPELLINGS[self.spelling]
        tokens = [
            UnitToken(
                unit.form
                if self.spelling == "bare"
                else respell(document.text[unit.start : unit.end]),
                unit,
            )
            for unit in units
        ]
        instance = Instance(
            {
                "text": TextField(tokens),
                "cues": TensorField(cues),
                "metadata": MetadataField({"document": document, "units": units}),
            }
        )
        if self._use_candidates and document.candidates is not None:
            spans = [row[:2] for row in _locate(document.text, units, [document.candidates])]
            rows = np.array(spans or [(-1, -1)], dtype=np.int64)
            instance.add_field("candidates", TensorField(rows, padding_value=-1))
        return instance

    def apply_token_indexers(self, instance: Instance) -> None:
        instance["text"].token_indexers = self.token_indexers

    def _read(self, file_path: str | PathLike | list[str]) -> Iterator[Instance]:
        for path in file_path if isinstance(file_path, list) else [file_path]:
            documents = mentions = reached = 0
            for document in self._with_variants(read_documents(path)):
                units = self.cut(document)
                if not units:
                    continue
                if self._use_candidates and document.candidates is None:
                    raise InputError(f'{path}: the document {document.id} has no "pred_mentions"')
                gold = _locate(document.text, units, (c.spans for c in document.clusters))
                documents += 1
                mentions += len(document.mentions)
                reached += len(gold)
                instance = self.text_to_instance(document, units)
                # A first row that is no span keeps the field's shape where there are no clusters.
                rows = np.array(gold or [(-1, -1, -1)], dtype=np.int64)
                instance.add_field("gold", TensorField(rows, padding_value=-1))
                yield instance
            if not documents:
                raise InputError(f"{path}: has no text")
            logger.info("%s: %d of %d mentions start and end with a unit", path, reached, mentions)

    def _with_variants(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            yield document
            draw = zlib.crc32(document.text.encode()) / 2**32
            if draw < self._unpunctuated_share and document.sentences is None:
                yield replace(document, text=regex.sub(r"\p{P}", " ", document.text))


def _locate(
    text: str, units: Sequence[Unit], clusters: Iterable[Iterable[Span]]
) -> list[tuple[int, int, int]]:
    """First unit, last unit and cluster of each span. One in two clusters stays in the first."""
    finder = UnitFinder(text, units)
    found: dict[Span, int] = {}
    for number, cluster in enumerate(clusters, 1):
        for start, end in cluster:
            if (edges := finder.find(start, end)) is not None:
                found.setdefault((edges[0] + (start == end), edges[1]), number)
    return [(*span, number) for span, number in sorted(found.items())]
