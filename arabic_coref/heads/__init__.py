"""Mention-head detectors, as AllenNLP components."""
