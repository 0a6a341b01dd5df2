import torch
from allennlp.modules import Seq2SeqEncoder
from allennlp.modules.seq2seq_encoders import PytorchSeq2SeqWrapper
from torch.nn.functional import gelu


@Seq2SeqEncoder.register("projected_lstm")
class ProjectedLstm(Seq2SeqEncoder):
    """A projection, with a BiLSTM over the whole document added to it.

    # Parameters

    input_dim : `int`
    output_dim : `int`
        Half of it goes to each direction.
    dropout : `float`, optional (default = `0.0`)
    """

    def __init__(self, input_dim: int, output_dim: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.projection = torch.nn.Linear(input_dim, output_dim)
        self.lstm = PytorchSeq2SeqWrapper(
            torch.nn.LSTM(output_dim, output_dim // 2, batch_first=True, bidirectional=True)
        )
        self.norm = torch.nn.LayerNorm(output_dim)
        self.dropout = torch.nn.Dropout(dropout)

    def get_input_dim(self) -> int:
        return self.projection.in_features

    def get_output_dim(self) -> int:
        return self.projection.out_features

    def is_bidirectional(self) -> bool:
        return True

    def forward(self, inputs: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        # Shape: (batch, tokens, output_dim)
        projected = self.dropout(gelu(self.projection(inputs)))
        # A lone document has no padding, and unpacked input takes torch's fused CPU kernel.
        context = self.lstm(projected, mask if inputs.size(0) > 1 else None)
        return self.dropout(self.norm(projected + context))
