import torch

from arabic_coref.modules.highway_lstm import HighwayLstm
from arabic_coref.modules.sentences import encode_sentences


def one_direction(layer, direction, tokens):
    state, memory = layer.first_state[direction, 0], layer.first_memory[direction, 0]
    for token in tokens:
        gates = token @ layer.from_input[direction] + state @ layer.from_state[direction]
        taken, new, shown = (gates + layer.bias[direction, 0]).chunk(3)
        memory = (1 - taken.sigmoid()) * memory + taken.sigmoid() * new.tanh()
        state = memory.tanh() * shown.sigmoid()
        yield state


def by_hand(lstm, tokens):
    for depth, layer in enumerate(lstm.layers):
        forwards = torch.stack(list(one_direction(layer, 0, tokens)))
        backwards = torch.stack(list(one_direction(layer, 1, tokens.flip(0)))).flip(0)
        output = torch.cat([forwards, backwards], 1)
        if depth:
            gate = lstm.gates[depth - 1](output).sigmoid()
            output = gate * output + (1 - gate) * tokens
        tokens = output
    return tokens


def make_lstm():
    torch.manual_seed(0)
    lstm = HighwayLstm(3, hidden_dim=2).eval()
    for parameter in lstm.parameters():
        torch.nn.init.normal_(parameter)
    return lstm


def test_each_sequence_of_a_batch_follows_the_equations():
    lstm, lengths = make_lstm(), [2, 0, 4, 1]
    inputs = torch.randn(4, 5, 3)
    outputs = lstm(inputs, torch.arange(5) < torch.tensor(lengths).unsqueeze(1))
    for tokens, output, length in zip(inputs, outputs, lengths, strict=True):
        assert not output[length:].any()
        if length:
            torch.testing.assert_close(output[:length], by_hand(lstm, tokens[:length]))


def test_each_sentence_is_read_apart():
    lstm, inputs = make_lstm(), torch.randn(2, 5, 3)
    sentences = torch.tensor([[7, 7, 8, 8, 8], [8, 9, 9, 0, 0]])
    outputs = encode_sentences(lstm, inputs, sentences > 0, sentences)
    for row, start, end in [(0, 0, 2), (0, 2, 5), (1, 0, 1), (1, 1, 3)]:
        torch.testing.assert_close(outputs[row, start:end], by_hand(lstm, inputs[row, start:end]))
