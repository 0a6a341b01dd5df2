import torch
from allennlp.common import Registrable


class Pruner(torch.nn.Module, Registrable):
    """Chooses the spans that go on to be linked."""

    def forward(
        self,
        scores: torch.Tensor,
        spans: torch.Tensor,
        mask: torch.Tensor,
        num_tokens: torch.Tensor,
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """The indices of the kept spans, rising, and their mask. Padding comes last.

        Shape: (batch, spans), (batch, spans, 2), (batch, spans), (batch,)
            -> (batch, kept), (batch, kept)
        """
        raise NotImplementedError
