PYTHON ?= python3
# The stock stack is AllenNLP with the dependencies that it pins, which end at Python 3.10.
PYTHON310 ?= python3.10

ALLENNLP := allennlp==2.10.1 allennlp-models==2.10.1
INSTALL := -m pip install --quiet --constraint constraints.txt

.PHONY: demo test test-stock lint docs

demo: .venv/.runtime
	.venv/bin/arabic-coref resolve fixtures/news.txt --format chains

test: .venv/.development
	.venv/bin/pytest

test-stock: .venv-stock/.development
	.venv-stock/bin/pytest $(addprefix tests/,dataset_readers heads models modules text training) \
		tests/test_compat.py tests/test_reuse.py

lint: .venv/.development
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

docs: .venv/.development
	.venv/bin/mkdocs build --strict

.venv/.runtime: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	.venv/bin/python $(INSTALL) --editable .
	touch $@

.venv/.development: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	.venv/bin/python $(INSTALL) --editable '.[train,ray,dev]'
	.venv/bin/python $(INSTALL) --no-deps $(ALLENNLP)
	touch .venv/.runtime $@

.venv-stock/.development: pyproject.toml constraints.txt
	$(PYTHON310) -m venv .venv-stock
	.venv-stock/bin/python $(INSTALL) --editable '.[train]' hypothesis
	touch $@
