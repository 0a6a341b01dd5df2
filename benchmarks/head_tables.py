"""Prints the tables of docs/heads.md: `DATA=... python benchmarks/head_tables.py`."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from arabic_coref.document import Cluster, Document
from arabic_coref.formats import read_documents
from arabic_coref.heads.experiment import HeadExperiment
from arabic_coref.heads.mention_pair import MentionPairResolver
from arabic_coref.scoring import Scorer, overt
from arabic_coref.syntax import cut_like_treebank, shipped
from arabic_coref.syntax.annotation import annotate_with
from arabic_coref.syntax.corpus import TaggedDocument
from arabic_coref.syntax.detector import Detector
from arabic_coref.syntax.evaluation import evaluate
from arabic_coref.syntax.methods import METHODS
from arabic_coref.syntax.tagger import EDGE
from arabic_coref.syntax.tags import TAGS
from arabic_coref.text.clitics import Place
from arabic_coref.text.normalise import bare
from arabic_coref.text.pronouns import ATTACHED_PRONOUNS
from arabic_coref.text.units import cut_document

CONFIGS = Path(__file__).parent.parent / "training_config" / "heads"
TESTS = {
    "Arabic": "arabic",
    "Arabic, our tagger": "arabic_own_tagger",
    "English": "english",
    "Chinese": "chinese",
}
METRICS = ("muc", "bcub", "ceafm", "ceafe", "blanc")
# Zhekova and Kübler (2013), on OntoNotes: heuristic, rules, memory-based and gold heads.
PUBLISHED_F1 = {
    "Arabic": (".83", ".85", ".88"),
    "English": (".67", ".95", ".92"),
    "Chinese": (".90", ".97", ".98"),
}
PUBLISHED_TOTAL = {
    "Arabic": ("30.54", "31.74", "32.03", "33.11"),
    "English": ("40.10", "48.40", "47.16", "47.36"),
}
PUBLISHED_METHODS = ("heuristic", "rules", "memory_based", "gold")


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*cells: str) -> None:
    print()
    print_row(*cells)
    print("|" + "---|" * len(cells))


def published(table: dict[str, tuple[str, ...]], name: str, method: str) -> str:
    return dict(zip(PUBLISHED_METHODS, table.get(name, ()), strict=False)).get(method, "")


def head_table() -> dict[str, list[Detector]]:
    """Prints the first table, and gives the detectors that it trained for each language."""
    print_header("test", "method", "P", "R", "F1", "F1, one token", "F1, longer", "published F1")
    trained: dict[str, list[Detector]] = {}
    sizes = []
    for name, config in TESTS.items():
        experiment = HeadExperiment.from_file(str(CONFIGS / f"{config}.jsonnet"))
        language = experiment.detector.language
        if language not in trained:
            trained[language] = [method(language) for method in METHODS.values()]
            examples = experiment.train_examples()
            for detector in trained[language]:
                detector.fit(examples)
        test = experiment.test_examples()
        for detector in trained[language]:
            whole, single, longer = evaluate(detector, test).values()
            figures = (whole["precision"], whole["recall"], whole["f1"], single["f1"], longer["f1"])
            cells = (f"{figure:.3f}" for figure in figures)
            print_row(name, detector.method, *cells, published(PUBLISHED_F1, name, detector.method))
        sizes.append(f"{name}: {single['mentions']} of one token and {longer['mentions']} longer")
    print(f"\nMentions. {'; '.join(sizes)}.")
    return trained


def print_tagger_accuracy(data: Path) -> None:
    outcomes = []
    for document in read_documents(data / "treebanks" / "ar_padt-2016-dev.conllu"):
        units = iter(cut_document(document))
        for tokens, words in zip(
            document.sentences or (), TaggedDocument(document).sentences(), strict=True
        ):
            scores = shipped.tagger().score("", [next(units) for _ in words], EDGE, EDGE)
            for token, word, best in zip(tokens, words, scores.argmax(axis=1), strict=True):
                outcomes.append((token.upos != "X", TAGS[best] == word.tag))
    analysed = [right for has_tag, right in outcomes if has_tag]
    print(
        f"\nTagger: {sum(right for _, right in outcomes) / len(outcomes):.1%} of {len(outcomes)} "
        f"tokens, and {sum(analysed) / len(analysed):.1%} of the {len(analysed)} not tagged X."
    )
    cuts = []
    for word, count, suffixed in segmented_words(data / "treebanks" / "ar_padt-dev-segments.txt"):
        cut = cut_like_treebank(word)
        cuts.append((len(cut), cut[-1][1] == Place.SUFFIX) == (count, suffixed))
    print(f"Segmenter: {sum(cuts) / len(cuts):.1%} of {len(cuts)} words.")


def segmented_words(path: Path) -> Iterator[tuple[str, int, bool]]:
    """Each analysed word, how many parts it has, and whether the last is a pronoun.

    A fused word is tagged `_` and followed by its parts, respelt. One that ends a line is garbled.
    """
    for line in path.read_text(encoding="utf-8").splitlines():
        words, tags = (column.split(" ") for column in line.split("\t"))
        forms, index = [bare(word) for word in words], 0
        while index < min(len(forms), len(tags)):
            word, tag, parts = forms[index], tags[index], [forms[index]]
            if tag == "_":
                lengths = accumulate(map(len, forms[index + 1 :]))
                count = next((n for n, length in enumerate(lengths, 1) if length >= len(word)), 0)
                if count < 2 or index + count >= len(forms) - 1:
                    break
                parts, index = forms[index + 1 : index + 1 + count], index + count
            if word.isalpha() and tag != "X":
                yield word, len(parts), len(parts) > 1 and parts[-1] in ATTACHED_PRONOUNS
            index += 1


def with_gold_heads(document: Document, language: str) -> Document:
    """The document with each mention's heads from its tree."""
    heads = {
        (phrase.words[0].span[0], phrase.words[-1].span[1]): tuple(
            phrase.words[index].span for index in indices
        )
        for phrase, indices in TaggedDocument(document).examples(language)
    }
    clusters = [
        Cluster(tuple(replace(m, heads=heads.get(m.span, (m.span,))) for m in cluster))
        for cluster in document.clusters
    ]
    return replace(document, clusters=clusters)


def without_arcs(document: Document) -> Document:
    """The gold heads come from the arcs, so the detectors must not see them."""
    if document.sentences is None:
        return document
    sentences = [
        [replace(token, governor=None, relation=None) for token in sentence]
        for sentence in document.sentences
    ]
    return replace(document, sentences=sentences)


def resolver_rows(name: str, train: Path, test: Path, detectors: Sequence[Detector]) -> None:
    language = detectors[0].language
    training, key = list(read_documents(train)), list(read_documents(test))
    documents = [without_arcs(document) for document in training + key]
    conditions = {
        d.method: [annotate_with(d, document) for document in documents] for d in detectors
    }
    if key[0].sentences is not None:
        conditions["gold"] = [with_gold_heads(document, language) for document in training + key]
    for method, headed in conditions.items():
        resolver = MentionPairResolver(headed[: len(training)], language)
        scorer = Scorer()
        for given, resolved in zip(key, resolver.resolve(headed[len(training) :]), strict=True):
            scorer.add(*(overt(c.spans for c in d.clusters) for d in (given, resolved)))
        figures = [100 * scorer.scores()[metric]["f1"] for metric in METRICS]
        cells = (f"{figure:.2f}" for figure in (*figures, sum(figures) / len(figures)))
        print_row(name, method, *cells, published(PUBLISHED_TOTAL, name, method))


def main() -> None:
    if "DATA" not in os.environ:
        raise SystemExit("set DATA to the folder that holds treebanks/, ontogum/ and msa-coref/")
    data = Path(os.environ["DATA"])
    trained = head_table()
    print_tagger_accuracy(data)
    print_header(
        "corpus", "heads", "MUC", "B³", "CEAFm", "CEAFe", "BLANC", "TOTAL", "published TOTAL"
    )
    resolver_rows("English", data / "ontogum/train", data / "ontogum/test", trained["en"])
    arabic = data / "msa-coref"
    resolver_rows("Arabic", arabic / "train.jsonl", arabic / "dev.jsonl", trained["ar"])


if __name__ == "__main__":
    main()
