"""The public way in: text to a `Document` with clusters."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path

from arabic_coref.document import MAX_CHARACTERS, Document, Token
from arabic_coref.errors import InputError, ModelError
from arabic_coref.runtime.network import Network, Passage
from arabic_coref.runtime.passages import Linker, split
from arabic_coref.runtime.stored import DEFAULT_MODEL, MANIFEST

Progress = Callable[[int], object]


class Resolver:
    """Finds coreference clusters in Arabic text. One may be shared between threads."""

    def __init__(self, network: Network, min_confidence: float = 0.0) -> None:
        """Use `Resolver.load`."""
        _check_confidence(min_confidence)
        self._network = network
        self._min_confidence = min_confidence

    @classmethod
    def load(
        cls,
        path: str | PathLike[str] | None = None,
        *,
        min_confidence: float = 0.0,
        threads: int | None = None,
        cuda_device: int = -1,
    ) -> Resolver:
        """Load the default model, a folder from `arabic-coref export`, or a training archive.

        Links less sure than `min_confidence` are left out, which trades recall for precision.
        An exported model runs on `threads` cores, by default all. Archives, and any model that is
        given a `cuda_device`, run through AllenNLP.
        """
        _check_confidence(min_confidence)  # before any download
        model = DEFAULT_MODEL if path is None else Path(path)
        if not model.exists():
            raise ModelError(f"{model}: no such model")
        if (model / MANIFEST).is_file() and cuda_device < 0:
            from arabic_coref.runtime.onnx_network import OnnxNetwork

            return cls(OnnxNetwork(model, threads), min_confidence)
        from arabic_coref.runtime.archives import open_archive

        return cls(open_archive(model, cuda_device), min_confidence)

    def resolve(self, text: str | Document) -> Document:
        """A new document with the clusters of `text`. A `Document` keeps its id and its tokens."""
        if isinstance(text, list | tuple):
            raise TypeError("resolve takes one text: use pipe for many, resolve_tokens for tokens")
        return next(self.pipe([text]))

    def resolve_tokens(self, sentences: Iterable[Iterable[str]]) -> Document:
        """Resolve sentences of words. They are joined by spaces, a sentence a line.

        The result's `sentences` gives each word's offsets. Clitics stay attached to words.
        """
        tokens: list[list[Token]] = []
        lines, start = [], 0
        for sentence in sentences:
            given = list(sentence)
            if isinstance(sentence, str) or not all(isinstance(word, str) for word in given):
                raise TypeError("resolve_tokens takes a list of sentences, each a list of strings")
            if words := [word for word in given if word]:
                lines.append(" ".join(words))
                tokens.append([])
                for word in words:
                    tokens[-1].append(Token(start, start + len(word)))
                    start += len(word) + 1
        text = "\n".join(lines)
        return replace(self.resolve(text), sentences=tokens)

    def pipe(
        self, texts: Iterable[str | Document], *, progress: Progress | None = None
    ) -> Iterator[Document]:
        """Resolve many texts: lazily, in batches, in order.

        If a text is refused or `texts` fails, the texts before it are given out first.
        `progress` is called with the number of words in each passage as it is finished.
        """
        if isinstance(texts, str | bytes | Document):
            raise TypeError("pipe takes many texts, such as a list: use resolve for one")
        if isinstance(texts, Mapping):
            raise TypeError("pipe would resolve this mapping's keys: give it the values")
        return self._pipe(iter(texts), progress)

    def _pipe(
        self, texts: Iterator[str | Document], progress: Progress | None
    ) -> Iterator[Document]:
        # The network reads ahead. Each passage that it holds waits here, with its document.
        waiting: deque[tuple[Passage, Passage]] = deque()

        def passages() -> Iterator[Passage]:
            for text in texts:
                whole = self._network.cut(_checked(text))
                for passage in split(whole) if whole.units else [whole]:
                    waiting.append((passage, whole))
                    yield passage

        linker = Linker(self._network, self._min_confidence)
        for candidates in self._network.find_candidates(passages()):
            passage, whole = waiting.popleft()
            linker.add(passage, candidates)
            if progress is not None and passage.units:
                progress(sum(unit.gap != "" for unit in passage.units))
            if passage is whole or passage.units[-1] is whole.units[-1]:
                yield linker.finish(whole)
                linker = Linker(self._network, self._min_confidence)


def _check_confidence(min_confidence: float) -> None:
    if not 0 <= min_confidence <= 1:
        raise InputError(f"the least confidence must be from 0 to 1, not {min_confidence}")


def _checked(text: str | Document) -> Document:
    document = text if isinstance(text, Document) else Document(text)
    if not isinstance(document.text, str):
        raise TypeError(f"a text must be a str, not {type(document.text).__name__}")
    if len(document.text) > MAX_CHARACTERS:
        raise InputError(
            f"the text has {len(document.text):,} characters, and the limit is {MAX_CHARACTERS:,}"
        )
    return document
