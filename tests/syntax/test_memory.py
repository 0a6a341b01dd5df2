import math
import random
import shutil
import subprocess

import pytest

from arabic_coref.syntax.examples import read_examples
from arabic_coref.syntax.memory import Memory
from arabic_coref.syntax.memory_based import MemoryBased


@pytest.fixture
def timbl(tmp_path):
    """TiMBL's own decisions, with its default settings."""
    if shutil.which("timbl") is None:
        pytest.skip("TiMBL is not installed (Debian: timbl)")

    def classify(instances, labels, tests):
        for name, rows, classes in [
            ("train", instances, labels),
            ("test", tests, labels[:1] * len(tests)),
        ]:
            lines = (" ".join([*row, str(label)]) for row, label in zip(rows, classes, strict=True))
            (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        command = ["timbl", "-F", "Columns", "-f", "train", "-t", "test", "-o", "out"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        return [
            line.endswith("True") for line in (tmp_path / "out").read_text("utf-8").splitlines()
        ]

    return classify


def test_weights_are_gain_ratios():
    # The first feature tells the class, the second says nothing, the third tells it in four values.
    memory = Memory.of(["aa1", "ab2", "ba3", "bb4"], [True, True, False, False])
    assert memory.weights.tolist() == pytest.approx([1, 0, 1 / math.log2(4)])


def test_a_tied_vote_takes_in_the_next_distance():
    instances, labels = (
        ["ax", "ax", "ay", "bz", "bz", "bz"],
        [True, False, True, False, False, False],
    )
    assert Memory.of(instances, labels).classify(["ax"]) == [True]


@pytest.mark.parametrize("seed", range(6))
def test_decisions_are_timbls_on_small_data_full_of_ties(timbl, seed):
    draw = random.Random(seed)
    rows = [[draw.choice("abcd"[:size]) for size in (2, 3, 3, 4)] for _ in range(260)]
    instances, tests = rows[: 60 + seed % 2], [*rows[61:], ["new", "a", "b", "c"]]
    labels = [draw.random() < 0.5 for _ in instances]
    assert Memory.of(instances, labels).classify(tests) == timbl(instances, labels, tests)


def test_decisions_are_timbls_on_a_treebank(timbl, shared_data):
    examples = read_examples([str(shared_data / "treebanks" / "ar_pud.conllu")], "ar")
    describe = MemoryBased("ar").instances
    train, test = examples[:2000], examples[-600:]
    instances = [row for phrase, _ in train for row in describe(phrase)]
    labels = [index in heads for phrase, heads in train for index in range(len(phrase))]
    tests = [row for phrase, _ in test for row in describe(phrase)]
    assert Memory.of(instances, labels).classify(tests) == timbl(instances, labels, tests)
