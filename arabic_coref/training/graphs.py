"""The three stretches of a `CoreferenceModel` that an export traces. They compute nothing new."""

import torch

from arabic_coref.models.coreference import CoreferenceModel
from arabic_coref.modules.frozen_transformer import FrozenTransformerEmbedder


class EncoderGraph(torch.nn.Module):
    """A batch of windows to the mix of their layers."""

    def __init__(self, embedder: FrozenTransformerEmbedder) -> None:
        super().__init__()
        self.transformer = embedder.transformer
        self.embedder = embedder

    def forward(self, piece_ids: torch.Tensor, piece_mask: torch.Tensor) -> torch.Tensor:
        output = self.transformer(
            piece_ids,
            attention_mask=piece_mask,
            token_type_ids=torch.zeros_like(piece_ids),
            output_hidden_states=True,
        )
        return self.embedder.mix(torch.stack(self.embedder.encoder.layers(output.hidden_states)))


class MentionsGraph(torch.nn.Module):
    """One passage's encoded pieces to its candidate mentions."""

    def __init__(self, model: CoreferenceModel) -> None:
        super().__init__()
        self.model = model

    def forward(self, *inputs: torch.Tensor) -> tuple[torch.Tensor, ...]:
        pieces, first_pieces, last_pieces, shapes, cues = (tensor[None] for tensor in inputs)
        embedders = self.model.text_field_embedder
        parts = [
            embedders.token_embedder_pieces.pool(pieces, first_pieces, last_pieces),
            embedders.token_embedder_shapes(shapes),
        ]
        _, found = self.model.propose(torch.cat(parts, -1), first_pieces >= 0, cues)
        rows = (found.spans, found.vectors, found.scores, found.cues, found.mask)
        return tuple(tensor[0] for tensor in rows)


class LinksGraph(torch.nn.Module):
    """Candidate mentions to their antecedents' probabilities."""

    def __init__(self, model: CoreferenceModel) -> None:
        super().__init__()
        self.model = model

    def forward(self, *inputs: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        vectors, scores, cues = (tensor[None] for tensor in inputs)
        mask = torch.ones_like(scores) > 0
        antecedents = self.model.antecedent_scorer(vectors, scores, mask, cues)
        return antecedents.indices[0], antecedents.log_probabilities().exp()[0]
