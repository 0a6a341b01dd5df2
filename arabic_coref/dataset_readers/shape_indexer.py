from collections import Counter

import torch
from allennlp.data import Token, TokenIndexer, Vocabulary
from allennlp.data.token_indexers.token_indexer import IndexedTokenList

from arabic_coref.dataset_readers.unit_token import UnitToken
from arabic_coref.text.shapes import SHAPES_PER_UNIT, unit_shapes


@TokenIndexer.register("unit_shapes")
class UnitShapesIndexer(TokenIndexer):
    """Hashed letters, place and repeats of each unit, for the `unit_shapes` embedder."""

    def count_vocab_items(self, token: Token, counter: dict[str, Counter[str]]) -> None:
        """Hashing needs no vocabulary."""

    def tokens_to_indices(
        self, tokens: list[UnitToken], vocabulary: Vocabulary
    ) -> IndexedTokenList:
        return {"shapes": unit_shapes([token.unit for token in tokens]).tolist()}

    def get_empty_token_list(self) -> IndexedTokenList:
        return {"shapes": []}

    def as_padded_tensor_dict(
        self, tokens: IndexedTokenList, padding_lengths: dict[str, int]
    ) -> dict[str, torch.Tensor]:
        rows = tokens["shapes"]
        padding = [[0] * SHAPES_PER_UNIT] * (padding_lengths["shapes"] - len(rows))
        return {"shapes": torch.tensor(rows + padding, dtype=torch.long)}
