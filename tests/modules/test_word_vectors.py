import gzip
import json

import pytest
import torch
from allennlp.data import Vocabulary

from arabic_coref.errors import InputError
from arabic_coref.modules.word_vectors import WordVectors

# As fastText writes them: a header, the most frequent word first, and a space at each line's end.
VECTORS = "4 2\nفي 3 4 \nمن 0 -2 \nنادر 1 0 \nوزير -4 3 \n"


def load(folder, content=None, name="cc.vec"):
    source = None if content is None else folder / name
    if source:
        source.write_bytes(content)
    (folder / "config.json").write_text(json.dumps({"vectors": source and str(source)}))
    vocab = Vocabulary(tokens_to_add={"tokens": ["وزير", "بلا"]})
    return vocab, WordVectors(vocab, str(folder), frequent_words=2)


def embed(vocab, embedder, words):
    return embedder(torch.tensor([[vocab.get_token_index(word) for word in words]]))[0]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("cc.vec", VECTORS.encode()),
        ("cc.vec.gz", gzip.compress(VECTORS.encode())),
        ("saved.vec", (VECTORS + "\n").replace("\n", "\r\n").encode("utf-8-sig")),
        ("headless.txt", VECTORS.partition("\n")[2].encode()),
    ],
    ids=["plain", "gzip", "windows", "headless"],
)
def test_frequent_words_and_the_corpus_words_get_unit_vectors(tmp_path, name, content):
    vectors = embed(*load(tmp_path, content, name), ["في", "من", "وزير", "نادر", "بلا", "مجهول"])
    expected = torch.tensor([[0.6, 0.8], [0, -1], [-0.8, 0.6], [0, 0], [0, 0], [0, 0]])
    torch.testing.assert_close(vectors, expected, atol=1e-3, rtol=0)


def test_the_file_is_needed_only_once_and_checkpoints_hold_no_vectors(tmp_path):
    vocab, first = load(tmp_path, VECTORS.encode())
    (tmp_path / "cc.vec").unlink()
    again = WordVectors(vocab, str(tmp_path))
    vocab.add_token_to_namespace("جديد")
    assert torch.equal(embed(vocab, again, ["من", "جديد"]), torch.tensor([[0.0, -1], [0, 0]]))
    assert not first.state_dict()


def test_without_a_file_it_adds_nothing(tmp_path):
    assert embed(*load(tmp_path), ["وزير"]).shape == (1, 0)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"2 2\na 1 2\nb 1\n", "line 3: 1 numbers, and the first vector has 2"),
        (b"2 2\na 1 x\n", "line 2: could not convert"),
        (b"a 1 nan\n", "line 1: .* finite numbers"),
        (b"\xba\x16\x4f\x2f\x0c", "not its .bin"),
        (b"", "has no vectors"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=f"cc.vec.*{cause}"):
        load(tmp_path, content)
