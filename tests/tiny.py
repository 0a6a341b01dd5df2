"""A tiny encoder and a tiny corpus, for tests that train."""

import json
from pathlib import Path

ROOT = Path(__file__).parent.parent
WRITTEN = ROOT / "fixtures" / "written.jsonl"
ENCODER_DIM = 16
ENCODER_LAYERS = 4


def make_encoder(folder):
    """A randomly initialised BERT with a vocabulary of letters, saved as the real ones are."""
    import torch
    from safetensors.torch import save_file
    from transformers import BertConfig, BertModel, BertTokenizerFast

    folder.mkdir(parents=True, exist_ok=True)
    letters = sorted(set(WRITTEN.read_text(encoding="utf-8")) - set(" \n"))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{c}" for c in letters)]
    (folder / "vocab.txt").write_text("\n".join(pieces) + "\n", encoding="utf-8")
    BertTokenizerFast(str(folder / "vocab.txt"), do_lower_case=False).save_pretrained(str(folder))

    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=ENCODER_DIM,
        num_hidden_layers=ENCODER_LAYERS,
        num_attention_heads=2,
        intermediate_size=32,
        initializer_range=0.2,
    )
    config.save_pretrained(str(folder))
    weights = {name: value.contiguous() for name, value in BertModel(config).state_dict().items()}
    save_file(weights, folder / "model.safetensors", metadata={"format": "pt"})
    return folder


def write_corpus(path, documents=3, lines=5):
    """The opening lines of the first documents of the project's corpus."""
    with path.open("w", encoding="utf-8") as output:
        for line in WRITTEN.read_text(encoding="utf-8").splitlines()[:documents]:
            record = json.loads(line)
            text = "\n".join(record["text"].split("\n")[:lines])
            clusters = ([s for s in c if s[1] <= len(text)] for c in record["clusters"])
            record.update(text=text, clusters=[c for c in clusters if len(c) > 1])
            print(json.dumps(record, ensure_ascii=False), file=output)
    return path


def allennlp(*arguments):
    """Run the real `allennlp` command in this process, where AllenNLP is imported only once."""
    import sys
    from unittest.mock import patch

    from allennlp.commands import main

    with patch.object(sys, "argv", ["allennlp", *map(str, arguments)]):
        main("allennlp")
