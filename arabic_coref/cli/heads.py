"""`arabic-coref heads`: train, evaluate and apply mention-head detectors."""

import argparse
import json
from collections.abc import Iterator

from arabic_coref.cli.convert import add_output, write_output
from arabic_coref.document import Document
from arabic_coref.errors import ArabicCorefError, InputError
from arabic_coref.formats import read_documents
from arabic_coref.syntax import shipped
from arabic_coref.syntax.annotation import annotate_with
from arabic_coref.syntax.camel import CamelTagger
from arabic_coref.syntax.detector import Detector
from arabic_coref.syntax.evaluation import evaluate
from arabic_coref.syntax.examples import naming, read_examples
from arabic_coref.syntax.methods import METHODS, load_detector
from arabic_coref.syntax.tagger import LinearTagger, Tagger, read_tagger
from arabic_coref.syntax.tagger_training import train_tagger
from arabic_coref.syntax.tags import TAG_SETS, check_tag_set
from arabic_coref.text.letters import is_arabic


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    train = actions.add_parser("train", help="train and test the detector of a jsonnet config")
    train.add_argument("config", metavar="CONFIG")
    train.add_argument("--overrides", default="", metavar="JSON", help="as for `allennlp train`")
    train.add_argument("--output", metavar="PATH", help="where to store the detector")
    train.set_defaults(action=_train)

    scoring = actions.add_parser("evaluate", help="score a detector against dependency trees")
    _add_detector_options(scoring)
    scoring.set_defaults(action=_evaluate)

    apply = actions.add_parser("apply", help="give heads to the mentions of a corpus")
    _add_detector_options(apply)
    add_output(apply)
    apply.set_defaults(action=_apply)

    tagger = actions.add_parser("train-tagger", help="train the Arabic tagger and segmenter")
    tagger.add_argument("treebank", metavar="TREEBANK")
    tagger.add_argument(
        "--text", nargs="+", required=True, metavar="FILE", help="unlabelled text to count words in"
    )
    tagger.add_argument("--output", required=True, metavar="PATH", help="where to store the tagger")
    tagger.set_defaults(action=_train_tagger)

    for action in (train, scoring, apply, tagger):
        action.add_argument("--encoding", default="utf-8", help="of the corpora (default: utf-8)")


def _add_detector_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a file, a folder, or - for stdin")
    which = parser.add_mutually_exclusive_group()
    which.add_argument(
        "--model", metavar="PATH", help="a stored detector (default: the Arabic one)"
    )
    which.add_argument(
        "--method", choices=("heuristic", "rules"), help="one that needs no training"
    )
    parser.add_argument("--language", help="for --method: ar (default), en or zh")
    parser.add_argument("--tag-set", help=f"{', '.join(TAG_SETS)} (default: the first that fits)")
    parser.add_argument(
        "--tagger", help="to replace the input's own tags: linear, camel, or a stored tagger's path"
    )


def run(arguments: argparse.Namespace) -> None:
    arguments.action(arguments)


def _train(arguments: argparse.Namespace) -> None:
    try:
        from arabic_coref.heads.experiment import HeadExperiment
    except ModuleNotFoundError as error:
        cause = f"training needs {error.name}: install arabic-coref[train] and AllenNLP"
        raise ArabicCorefError(cause) from error

    experiment = HeadExperiment.from_file(arguments.config, arguments.overrides, arguments.encoding)
    scores = experiment.run()
    if scores:
        print(json.dumps(scores))
    if arguments.output:
        experiment.detector.save(arguments.output)


def _train_tagger(arguments: argparse.Namespace) -> None:
    texts = (
        document.text
        for path in arguments.text
        for document in read_documents(path, encoding=arguments.encoding)
    )
    train_tagger(arguments.treebank, texts, arguments.encoding).save(arguments.output)


def _evaluate(arguments: argparse.Namespace) -> None:
    detector, tagger = _detector(arguments), _tagger(arguments.tagger)
    examples = read_examples(
        arguments.files, detector.language, arguments.tag_set, tagger, arguments.encoding
    )
    _check_script(detector, "".join(form for phrase, _ in examples for form in phrase.forms))
    print(json.dumps(evaluate(detector, examples)))


def _apply(arguments: argparse.Namespace) -> None:
    detector, tagger = _detector(arguments), _tagger(arguments.tagger)
    check_tag_set(arguments.tag_set)

    def documents() -> Iterator[Document]:
        for path in arguments.files:
            for document in read_documents(path, encoding=arguments.encoding):
                with naming(path, document):
                    if document.sentences and document.clusters:
                        _check_script(detector, document.text)
                    annotated = annotate_with(detector, document, tagger, arguments.tag_set)
                yield annotated

    write_output(documents(), arguments)


def _detector(arguments: argparse.Namespace) -> Detector:
    if arguments.method:
        return METHODS[arguments.method](arguments.language or "ar")
    detector = load_detector(arguments.model) if arguments.model else shipped.detector()
    if arguments.language not in (None, detector.language):
        raise InputError(
            f"the detector is for {detector.language!r}, not the language {arguments.language!r}: "
            "give --method, or a --model trained on it"
        )
    return detector


def _tagger(name: str | None) -> Tagger | None:
    if name is None:
        return None
    if name == "camel":
        return CamelTagger()
    return shipped.tagger() if name == "linear" else LinearTagger(*read_tagger(name))


def _check_script(detector: Detector, text: str) -> None:
    """Arabic is the default, and would quietly give a corpus in another language wrong heads."""
    if detector.language == "ar" and not any(map(is_arabic, text)):
        raise InputError("the corpus is not Arabic: give --method and --language, or --model")
