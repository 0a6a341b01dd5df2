import json
import logging
from collections.abc import Container
from pathlib import Path

import numpy as np
import torch
from allennlp.data import Vocabulary
from allennlp.modules import TokenEmbedder
from allennlp.modules.token_embedders.embedding import EmbeddingsTextFile
from safetensors import safe_open
from safetensors.torch import save_file

from arabic_coref.errors import InputError
from arabic_coref.training.settings import top_level

logger = logging.getLogger(__name__)

STORED_VECTORS = "vectors.safetensors"


@TokenEmbedder.register("word_vectors")
class WordVectors(TokenEmbedder):
    """Frozen fastText vectors of length 1, and zeros for a word without one.

    The file is the config's top-level `vectors`, in fastText's text format, compressed or not.
    Without one, the output has no columns. Use it with the `single_id` indexer.

    The vectors of the vocabulary are kept, and those of the file's most frequent words, so that new
    text finds most of its words too. They are written once, apart from the checkpoints: list
    `vectors.safetensors` under `include_in_archive`, and the archive needs the file no more.

    # Parameters

    vocab : `Vocabulary`
        The kept words are added to it.
    serialization_dir : `str`
    vocab_namespace : `str`, optional (default = `"tokens"`)
    frequent_words : `int`, optional (default = `200000`)
        How many to keep from the top of the file. At 300 dimensions, 200,000 take 120 MB.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        serialization_dir: str,
        vocab_namespace: str = "tokens",
        frequent_words: int = 200_000,
    ) -> None:
        super().__init__()
        words: list[str] = []
        vectors = torch.zeros(0, 0, dtype=torch.half)
        if source := top_level(serialization_dir, "vectors"):
            stored = Path(serialization_dir, STORED_VECTORS)
            if not stored.is_file():
                known = vocab.get_token_to_index_vocabulary(vocab_namespace)
                _store(_read(source, known, frequent_words), stored)
            with safe_open(str(stored), "pt") as file:
                words, vectors = json.loads(file.metadata()["words"]), file.get_tensor("vectors")

        rows = vocab.add_tokens_to_namespace(words, vocab_namespace)
        # The last row stands for words that the vocabulary gains later.
        table = vectors.new_zeros(vocab.get_vocab_size(vocab_namespace) + 1, vectors.size(1))
        table[rows] = vectors
        self.register_buffer("table", table, persistent=False)

    def get_output_dim(self) -> int:
        return self.table.size(1)

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        return self.table[tokens.clamp(max=self.table.size(0) - 1)].float()


def _read(source: str, wanted: Container[str], frequent_words: int) -> dict[str, np.ndarray]:
    vectors: dict[str, np.ndarray] = {}
    try:
        with EmbeddingsTextFile(source, "utf-8-sig") as file:
            header = 1 if file.num_tokens else 0
            for rank, line in enumerate(file):
                word, _, numbers = line.partition(" ")
                if line.strip() and (rank < frequent_words or word in wanted):
                    first = next(iter(vectors.values()), None)
                    place = f"{source}, line {header + rank + 1}"
                    vectors.setdefault(word, _unit_vector(numbers, first, place))
    except UnicodeDecodeError:
        raise InputError(f"{source}: not UTF-8 text; give fastText's .vec, not its .bin") from None
    except StopIteration:
        pass  # AllenNLP's way of meeting an empty file
    except (EOFError, OSError) as error:
        raise InputError(f"{source}: the vectors cannot be read ({error})") from error
    if not vectors:
        raise InputError(f"{source}: the file has no vectors")
    logger.info("Kept %d vectors of %s", len(vectors), source)
    return vectors


def _unit_vector(numbers: str, first: np.ndarray | None, place: str) -> np.ndarray:
    try:
        vector = np.array(numbers.split(), dtype=np.float32)
    except ValueError as error:
        raise InputError(f"{place}: {error}") from None
    if not vector.size or not np.isfinite(vector).all():
        raise InputError(f"{place}: a word must be followed by a space and finite numbers")
    if first is not None and vector.size != first.size:
        raise InputError(f"{place}: {vector.size} numbers, and the first vector has {first.size}")
    return (vector / (np.linalg.norm(vector) or 1)).astype(np.float16)


def _store(vectors: dict[str, np.ndarray], path: Path) -> None:
    partial = path.with_suffix(".partial")
    table = torch.from_numpy(np.stack(list(vectors.values())))
    save_file({"vectors": table}, partial, {"words": json.dumps([*vectors], ensure_ascii=False)})
    partial.replace(path)
