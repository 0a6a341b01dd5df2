"""From raw text to JSON, for `allennlp predict`."""
