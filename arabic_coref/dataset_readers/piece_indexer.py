from collections import Counter
from functools import lru_cache
from itertools import accumulate, chain
from typing import Optional

from allennlp.data import Token, TokenIndexer, Vocabulary
from allennlp.data.token_indexers.token_indexer import IndexedTokenList

from arabic_coref.compat import read_tokenizer
from arabic_coref.dataset_readers.unit_token import UnitToken
from arabic_coref.runtime.hub import fetch_encoder
from arabic_coref.text.pieces import PieceCutter, accept_bare_spelling
from arabic_coref.training.settings import encoder_name


@lru_cache(maxsize=4)
def _piece_cutter(model_name: str, window: int, restore_spelling: bool) -> PieceCutter:
    tokenizer = read_tokenizer(fetch_encoder(model_name))
    return PieceCutter(accept_bare_spelling(tokenizer) if restore_spelling else tokenizer, window)


@TokenIndexer.register("windowed_pieces")
class WindowedPiecesIndexer(TokenIndexer):
    """Word pieces for the `frozen_transformer` embedder, in windows, for text of any length.

    # Parameters

    model_name : `str`, optional (default = the config's top-level `encoder`)
        A Hugging Face model or a folder.
    window : `int`, optional (default = `512`)
        The most pieces that the encoder reads at once.
    whole_words : `bool`, optional (default = `True`)
        Whether the encoder reads words uncut, or each token apart. Tokens from other projects'
        readers are always read apart.
    restore_spelling : `bool`, optional (default = `False`)
        For bare text: give the encoder each piece in its likeliest full spelling.
    """

    def __init__(
        self,
        model_name: Optional[str] = None,
        window: int = 512,
        whole_words: bool = True,
        restore_spelling: bool = False,
        serialization_dir: Optional[str] = None,
    ) -> None:
        super().__init__()
        self.model_name = model_name or encoder_name(serialization_dir)
        self.window = window
        self.whole_words = whole_words
        self.restore_spelling = restore_spelling
        fetch_encoder(self.model_name)  # fail before any data is read

    def count_vocab_items(self, token: Token, counter: dict[str, Counter[str]]) -> None:
        """The encoder brings its own vocabulary."""

    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> IndexedTokenList:
        units = [token.unit if isinstance(token, UnitToken) else None for token in tokens]
        pieces = _piece_cutter(self.model_name, self.window, self.restore_spelling).cut(
            [token.text for token in tokens],
            [self.whole_words and unit is not None and not unit.gap for unit in units],
            [unit.sentence if unit else 0 for unit in units],
        )
        return {
            "piece_ids": list(chain.from_iterable(pieces.windows)),
            "window_ends": list(accumulate(map(len, pieces.windows))),
            "first_pieces": pieces.first.tolist(),
            "last_pieces": pieces.last.tolist(),
            "mask": [True] * len(tokens),
        }

    def get_empty_token_list(self) -> IndexedTokenList:
        return {
            key: [] for key in ("piece_ids", "window_ends", "first_pieces", "last_pieces", "mask")
        }
