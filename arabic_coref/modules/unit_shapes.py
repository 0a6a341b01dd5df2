import torch
from allennlp.modules import TokenEmbedder

from arabic_coref.text.shapes import NUM_SHAPE_IDS, SHAPES_PER_UNIT


@TokenEmbedder.register("unit_shapes")
class UnitShapesEmbedder(TokenEmbedder):
    """Embeds what the `unit_shapes` indexer gives.

    # Parameters

    embedding_dim : `int`
        The width of each of a unit's shapes. The output is all of them, joined.
    """

    def __init__(self, embedding_dim: int) -> None:
        super().__init__()
        self.embedding = torch.nn.Embedding(NUM_SHAPE_IDS, embedding_dim)
        torch.nn.init.normal_(self.embedding.weight, std=0.5)

    def get_output_dim(self) -> int:
        return SHAPES_PER_UNIT * self.embedding.embedding_dim

    def forward(self, shapes: torch.Tensor) -> torch.Tensor:
        # Shape: (batch, units, SHAPES_PER_UNIT * embedding_dim)
        return self.embedding(shapes).flatten(2)
