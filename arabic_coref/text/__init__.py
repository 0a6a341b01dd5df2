"""Normalising and cutting Arabic text, with every piece mapped back to its source."""
