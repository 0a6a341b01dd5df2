"""`arabic-coref model-path`"""

import argparse

from arabic_coref.runtime.stored import DEFAULT_MODEL


def configure(parser: argparse.ArgumentParser) -> None:
    """It takes no arguments."""


def run(arguments: argparse.Namespace) -> None:
    print(DEFAULT_MODEL)
