"""Resolving archives larger than a machine, on Ray Data."""
