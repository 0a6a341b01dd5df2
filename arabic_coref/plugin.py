"""Importing this module registers every component with AllenNLP."""

from allennlp.common.util import import_module_and_submodules

for _package in ("dataset_readers", "heads", "models", "modules", "predictors", "training"):
    import_module_and_submodules(f"arabic_coref.{_package}")
