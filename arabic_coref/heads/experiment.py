from typing import Any, Optional

from allennlp.common import FromParams, Params
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import import_module_and_submodules

from arabic_coref.errors import InputError
from arabic_coref.heads.arabic_tagger import ArabicTagger
from arabic_coref.heads.head_detector import HeadDetector
from arabic_coref.syntax.evaluation import evaluate
from arabic_coref.syntax.examples import read_examples
from arabic_coref.syntax.phrase import Example


class HeadExperiment(FromParams):
    """A config for `arabic-coref heads train`: a detector, and treebanks to train and test it on.

    # Parameters

    detector : `HeadDetector`
    train_data_paths : `List[str]`, optional
        Files or folders with dependency trees. A method that does not learn needs none.
    test_data_paths : `List[str]`, optional
    tag_set : `str`, optional
        `"universal"`, `"penn"`, `"arabic_treebank"` or `"chinese_treebank"`. By default, the
        first that fits each document.
    tagger : `ArabicTagger`, optional
        Replaces the tags of the test data.
    encoding : `str`, optional (default = `"utf-8"`)
        Of the data.
    """

    def __init__(
        self,
        detector: HeadDetector,
        train_data_paths: Optional[list[str]] = None,
        test_data_paths: Optional[list[str]] = None,
        tag_set: Optional[str] = None,
        tagger: Optional[ArabicTagger] = None,
        encoding: str = "utf-8",
    ) -> None:
        self.detector = detector
        self.train_data_paths = train_data_paths or []
        self.test_data_paths = test_data_paths or []
        self._tag_set = tag_set
        self._tagger = tagger
        self._encoding = encoding

    @classmethod
    def from_file(cls, path: str, overrides: str = "", encoding: str = "utf-8") -> "HeadExperiment":
        """Reads jsonnet. A detector of your own is named there by its module and class."""
        import_module_and_submodules("arabic_coref.heads")
        try:
            return cls.from_params(Params.from_file(path, overrides), encoding=encoding)
        except (ConfigurationError, RuntimeError, TypeError, ValueError) as error:
            raise InputError(f"{path}: {' '.join(str(error).split())}") from error

    def train_examples(self) -> list[Example]:
        return self._read(self.train_data_paths, None)

    def test_examples(self) -> list[Example]:
        return self._read(self.test_data_paths, self._tagger)

    def _read(self, paths: list[str], tagger: ArabicTagger | None) -> list[Example]:
        return read_examples(paths, self.detector.language, self._tag_set, tagger, self._encoding)

    def run(self) -> dict[str, Any]:
        """Trains the detector, and gives its scores on the test data, if there is any."""
        test = self.test_examples()  # first, so that a wrong path costs no training
        if self.train_data_paths:
            self.detector.fit(self.train_examples())
        return evaluate(self.detector, test) if test else {}
