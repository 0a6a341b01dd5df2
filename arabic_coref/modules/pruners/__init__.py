"""Choosing the candidate mentions among scored spans."""
