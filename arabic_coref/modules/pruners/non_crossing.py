import torch
from torch.nn.utils.rnn import pad_sequence

from arabic_coref.modules.pruners.pruner import Pruner


@Pruner.register("non_crossing")
class NonCrossingPruner(Pruner):
    """Takes spans from the best down, passing over any that crosses one already taken.

    Two spans cross if they overlap and neither holds the other.

    # Parameters

    spans_per_token : `float`, optional (default = `0.4`)
        Keep this many for each token of the document, rounded down but at least one.
    """

    def __init__(self, spans_per_token: float = 0.4) -> None:
        super().__init__()
        self._spans_per_token = spans_per_token

    def forward(
        self,
        scores: torch.Tensor,
        spans: torch.Tensor,
        mask: torch.Tensor,
        num_tokens: torch.Tensor,
    ) -> tuple[torch.Tensor, torch.Tensor]:
        rows = []
        for row, tokens in enumerate(num_tokens.tolist()):
            valid = mask[row].nonzero().squeeze(1)
            best_first = valid[scores[row, valid].argsort(descending=True)]
            count = max(1, int(tokens * self._spans_per_token))
            rows.append(best_first[_take(spans[row, best_first].tolist(), count)].sort()[0])
        # Shape: (batch, kept)
        indices = pad_sequence(rows, batch_first=True, padding_value=-1)
        return indices.clamp(min=0), indices >= 0


def _take(spans: list[list[int]], count: int) -> list[int]:
    taken: list[int] = []
    # For each token, the far edge of the widest taken span that starts there, and that ends there.
    last_from: dict[int, int] = {}
    first_to: dict[int, int] = {}
    for index, (first, last) in enumerate(spans):
        if not any(
            last_from.get(token + 1, last) > last or first_to.get(token, first) < first
            for token in range(first, last)
        ):
            taken.append(index)
            if len(taken) == count:
                break
            last_from[first] = max(last, last_from.get(first, last))
            first_to[last] = min(first, first_to.get(last, first))
    return taken
