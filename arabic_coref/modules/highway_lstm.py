import torch
from allennlp.modules import Seq2SeqEncoder
from allennlp.nn.initializers import block_orthogonal
from torch.nn import Dropout, Linear, ModuleList, Parameter
from torch.nn.utils.rnn import pack_padded_sequence


@Seq2SeqEncoder.register("highway_lstm")
class HighwayLstm(Seq2SeqEncoder):
    """The stacked BiLSTM of Lee, He and Zettlemoyer (2018).

    Each cell has a learned first state, and forgets as much as it takes in. Each layer after the
    first gives g ∘ h + (1 - g) ∘ x, where x is its input, h its output and g = σ(W h + b).
    AllenNLP's highway LSTMs put that gate inside the cell, which is another model.

    # Parameters

    input_dim : `int`
    hidden_dim : `int`, optional (default = `200`)
        The width of each direction.
    num_layers : `int`, optional (default = `3`)
    dropout : `float`, optional (default = `0.4`)
        On each layer's output, and with one mask a sequence on its recurrent state.
    """

    def __init__(
        self, input_dim: int, hidden_dim: int = 200, num_layers: int = 3, dropout: float = 0.4
    ) -> None:
        super().__init__()
        self._input_dim, self._output_dim = input_dim, 2 * hidden_dim
        self.dropout = Dropout(dropout)
        input_dims = [input_dim] + [self._output_dim] * (num_layers - 1)
        self.layers = ModuleList(_Layer(dim, hidden_dim, self.dropout) for dim in input_dims)
        self.gates = ModuleList(Linear(dim, dim) for dim in input_dims[1:])

    def get_input_dim(self) -> int:
        return self._input_dim

    def get_output_dim(self) -> int:
        return self._output_dim

    def is_bidirectional(self) -> bool:
        return True

    def forward(self, inputs: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        places, mirror, running = _by_step(mask)
        # Shape: (tokens, dim), without padding: all first tokens, then all second tokens...
        states = inputs.flatten(0, 1).index_select(0, places)
        states = self.dropout(self.layers[0](states, mirror, running))
        for layer, gate in zip(self.layers[1:], self.gates, strict=True):
            output = self.dropout(layer(states, mirror, running))
            states = torch.lerp(states, output, gate(output).sigmoid())
        padded = states.new_zeros(mask.numel(), self._output_dim).index_copy(0, places, states)
        return padded.view(*mask.shape, -1)


class _Layer(torch.nn.Module):
    """Both directions, stepped together."""

    def __init__(self, input_dim: int, hidden_dim: int, dropout: Dropout) -> None:
        super().__init__()
        self.dropout = dropout
        # Shape: (directions, input_dim + hidden_dim, [input gate, new memory, output gate])
        weights = torch.empty(2, input_dim + hidden_dim, 3 * hidden_dim)
        for direction in weights:
            block_orthogonal(direction, [input_dim + hidden_dim, hidden_dim])
        self.from_input = Parameter(weights[:, :input_dim].clone())
        self.from_state = Parameter(weights[:, input_dim:].clone())
        self.bias = Parameter(torch.zeros(2, 1, 3 * hidden_dim))
        self.first_state = Parameter(torch.zeros(2, 1, hidden_dim))
        self.first_memory = Parameter(torch.zeros(2, 1, hidden_dim))

    def forward(
        self, inputs: torch.Tensor, mirror: torch.Tensor, running: list[int]
    ) -> torch.Tensor:
        """Shape: (tokens, input_dim) -> (tokens, 2 * hidden_dim)"""
        both_ways = torch.stack([inputs, inputs.index_select(0, mirror)])
        # Shape: (2, tokens, 3 * hidden_dim)
        projected = torch.baddbmm(self.bias, both_ways, self.from_input)
        # Shape: (2, sequences, hidden_dim)
        state = self.first_state.expand(-1, running[0], -1)
        memory = self.first_memory.expand_as(state)
        kept = self.dropout(torch.ones_like(state))
        states = []
        for step, count in zip(projected.split(running, 1), running, strict=True):
            gates = torch.baddbmm(step, state[:, :count] * kept[:, :count], self.from_state)
            taken, new, shown = gates.chunk(3, -1)
            memory = torch.lerp(memory[:, :count], new.tanh(), taken.sigmoid())
            state = memory.tanh() * shown.sigmoid()
            states.append(state)
        forwards, backwards = torch.cat(states, 1)
        return torch.cat([forwards, backwards.index_select(0, mirror)], -1)


def _by_step(mask: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, list[int]]:
    """Orders the tokens by step, longest sequence first.

    Gives each token's place in the flattened batch, the index of the token as far from the other
    end of its sequence, and the number of sequences still running at each step.
    """
    lengths = mask.sum(1)
    # Shape: (sequences, steps)
    places = torch.arange(mask.numel(), device=mask.device).view_as(mask)
    opposite = 2 * places[:, :1] + lengths.unsqueeze(1) - 1 - places
    # An empty sequence cannot be packed.
    filled = lengths > 0
    packed = pack_padded_sequence(
        torch.stack([places, opposite], -1)[filled], lengths[filled].cpu(), True, False
    )
    places, opposite = packed.data.unbind(1)
    index_at = places.new_empty(mask.numel())
    index_at[places] = torch.arange(len(places), device=mask.device)
    return places, index_at[opposite], packed.batch_sizes.tolist()
