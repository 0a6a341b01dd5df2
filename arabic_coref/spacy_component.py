"""The spaCy component `arabic_coref`. spaCy imports this module whenever it builds a pipeline."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Optional

from spacy.language import Language
from spacy.tokens import Doc, Span

if TYPE_CHECKING:
    from arabic_coref.document import Document
    from arabic_coref.runtime.resolver import Resolver

_PREFIX = "coref_clusters_"


class CorefComponent:
    """Fills `doc.spans` with whole tokens, and the extension attributes with exact offsets."""

    def __init__(self, model: str | None, min_confidence: float) -> None:
        self._model = model
        self._min_confidence = min_confidence
        # Only plain values are stored, since spaCy serialises them with msgpack.
        Doc.set_extension("coref_mentions", default=None, force=True)
        Doc.set_extension("coref", getter=_to_document, force=True)

    @cached_property
    def _resolver(self) -> "Resolver":
        from arabic_coref.runtime.resolver import Resolver

        return Resolver.load(self._model, min_confidence=self._min_confidence)

    def __reduce__(self) -> tuple[type, tuple[str | None, float]]:
        """Another process loads the model for itself."""
        return type(self), (self._model, self._min_confidence)

    def __call__(self, doc: Doc) -> Doc:
        return _annotate(doc, self._resolver.resolve(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        """spaCy's `batch_size` goes unused, because the resolver makes its own batches."""
        waiting: deque[Doc] = deque()

        def texts() -> Iterator[str]:
            for doc in docs:
                waiting.append(doc)
                yield doc.text

        for document in self._resolver.pipe(texts()):
            yield _annotate(waiting.popleft(), document)


@Language.factory(
    "arabic_coref", default_config={"model": None, "min_confidence": 0.0}, assigns=["doc.spans"]
)
def make_component(
    nlp: Language,
    name: str,
    model: Optional[str],  # noqa: UP045 (spaCy 3.3 cannot check a setting against `str | None`)
    min_confidence: float,
) -> CorefComponent:
    """`model` and `min_confidence` are as for `Resolver.load`."""
    return CorefComponent(model, min_confidence)


def _annotate(doc: Doc, document: "Document") -> Doc:
    for key in [key for key in doc.spans if key.startswith(_PREFIX)]:
        del doc.spans[key]
    for number, cluster in enumerate(document.clusters, 1):
        doc.spans[f"{_PREFIX}{number}"] = [
            _tokens(doc, mention.start, mention.end, mention.kind.value) for mention in cluster
        ]
    doc._.coref_mentions = [
        [(m.start, m.end, m.kind.value, m.heads, m.confidence) for m in cluster]
        for cluster in document.clusters
    ]
    return doc


def _tokens(doc: Doc, start: int, end: int, label: str) -> Span:
    """The tokens that hold a mention. A dropped subject's is its verb."""
    return doc.char_span(min(start, end - 1), end, label=label, alignment_mode="expand")


def _to_document(doc: Doc) -> "Document | None":
    from arabic_coref.document import Cluster, Document, Kind, Mention

    if doc._.coref_mentions is None:
        return None
    text = doc.text
    clusters = [
        Cluster(
            tuple(
                Mention(start, end, text[start:end], Kind(kind), tuple(map(tuple, heads)), chance)
                for start, end, kind, heads, chance in mentions
            )
        )
        for mentions in doc._.coref_mentions
    ]
    return Document(text, clusters)
