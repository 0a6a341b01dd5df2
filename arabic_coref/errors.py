"""The failures a user can mend. Each message is one line that names the cause."""


class ArabicCorefError(Exception):
    """The base of every error that this package raises on purpose."""


class InputError(ArabicCorefError, ValueError):
    """A text, a file or an option cannot be used."""


class ModelError(ArabicCorefError):
    """A model or its encoder cannot be loaded."""


def one_line(error: Exception) -> str:
    """Another library's error, short enough to quote as a cause."""
    return " ".join(f"{type(error).__name__}: {error}".split())[:300]
