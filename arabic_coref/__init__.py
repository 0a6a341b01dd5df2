"""Coreference resolution for Arabic."""

from importlib import import_module

# `autoload` imports this package whenever Python starts, so even `typing` is left unimported.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from arabic_coref.document import Cluster, Document, Kind, Mention
    from arabic_coref.errors import ArabicCorefError, InputError, ModelError
    from arabic_coref.runtime.resolver import Resolver

__all__ = [
    "ArabicCorefError",
    "Cluster",
    "Document",
    "InputError",
    "Kind",
    "Mention",
    "ModelError",
    "Resolver",
]


def __getattr__(name: str) -> object:
    if name in __all__:
        for home in ("errors", "document", "runtime.resolver"):
            module = import_module(f"{__name__}.{home}")
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
