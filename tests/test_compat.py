import shutil

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer

from arabic_coref.compat import load_transformer, read_tokenizer

WEIGHT = "encoder.layer.0.output.dense.weight"


def test_safetensors_load_on_this_stack(tiny_encoder):
    transformer = load_transformer(tiny_encoder, num_hidden_layers=1)
    stored = load_file(tiny_encoder / "model.safetensors")
    assert len(transformer.encoder.layer) == 1
    assert torch.equal(transformer.state_dict()[WEIGHT], stored[WEIGHT])


def test_an_encoder_in_the_older_layout_loads_too(tiny_encoder, tmp_path):
    for name in ("config.json", "vocab.txt", "tokenizer_config.json"):
        shutil.copy(tiny_encoder / name, tmp_path)
    stored = load_file(tiny_encoder / "model.safetensors")
    torch.save(stored, tmp_path / "pytorch_model.bin")
    assert torch.equal(load_transformer(tmp_path).state_dict()[WEIGHT], stored[WEIGHT])
    tokens = Tokenizer.from_str(read_tokenizer(tmp_path)).encode("من").tokens
    assert tokens == ["[CLS]", "م", "##ن", "[SEP]"]
