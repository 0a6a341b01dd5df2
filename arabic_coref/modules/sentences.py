"""Runs an encoder over each sentence apart."""

import torch
from allennlp.modules import Seq2SeqEncoder
from allennlp.nn.util import get_mask_from_sequence_lengths
from torch.nn.functional import pad


def encode_sentences(
    encoder: Seq2SeqEncoder, inputs: torch.Tensor, mask: torch.Tensor, sentences: torch.Tensor
) -> torch.Tensor:
    """`sentences` gives each token's sentence number.

    Shape: (batch, tokens, input_dim), (batch, tokens), (batch, tokens) -> (batch, tokens, dim)
    """
    opens = pad((sentences[:, 1:] != sentences[:, :-1]).long(), (1, 0), value=1)
    # Shape: (sentences,)
    lengths = opens[mask].cumsum(0).bincount()[1:]
    # Shape: (sentences, longest)
    inside = get_mask_from_sequence_lengths(lengths, int(lengths.max()))
    return _pad(encoder(_pad(inputs[mask], inside), inside)[inside], mask)


def _pad(rows: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    """Shape: (mask.sum(), dim) -> (*mask.shape, dim)"""
    return rows.new_zeros(*mask.shape, rows.size(1)).index_put((mask,), rows)
