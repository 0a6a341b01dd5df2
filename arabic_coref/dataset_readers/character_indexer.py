from allennlp.data import Token, TokenIndexer, Vocabulary
from allennlp.data.token_indexers import TokenCharactersIndexer
from allennlp.data.token_indexers.token_indexer import IndexedTokenList
from allennlp.data.tokenizers import CharacterTokenizer

# Every token is padded to the longest, so one run of junk could fill the memory.
_LONGEST_TOKEN = 64


@TokenIndexer.register("marked_characters")
class MarkedCharactersIndexer(TokenCharactersIndexer):
    """A token's characters, with two marks on each side, for a CNN of widths up to 5.

    AllenNLP's CNN gives zeros for a token that is shorter than its filter, as most clitics are.
    """

    def __init__(self) -> None:
        marked = CharacterTokenizer(start_tokens=["<w>"] * 2, end_tokens=["</w>"] * 2)
        super().__init__(character_tokenizer=marked, min_padding_length=5)

    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> IndexedTokenList:
        shortened = [Token(token.text[:_LONGEST_TOKEN]) for token in tokens]
        return super().tokens_to_indices(shortened, vocabulary)
