# `make run` and `make test` each work alone on a fresh clone. They install into .venv on first use.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

export DAGSTER_DISABLE_TELEMETRY := 1
export HF_HUB_DISABLE_TELEMETRY := 1
export DO_NOT_TRACK := 1
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run ui test lint generated install-all

# Options go in ARGS, as in `make run ARGS="--model ollama/gemma3:4b"`.
run: .venv/.installed
	$(BIN)/tutorbench run $(ARGS)

ui: .venv/.installed
	$(BIN)/tutorbench ui $(ARGS)

# SLOW=1 adds the long tests, and those that start real servers, daemons and browsers.
test: .venv/.installed-test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(if $(SLOW),,--quick) $(ARGS)

lint: install-all
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Rewrites the JSON Schemas and the data dictionary from the code.
generated: .venv/.installed
	$(BIN)/python scripts/write_schemas.py
	$(BIN)/python scripts/data_dictionary.py

install-all: .venv/.installed-all

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "tutorbench needs Python 3.11 or newer. Name one with PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv. This takes a minute or two, once."
	$(PIP) --editable .
	@touch $@

.venv/.installed-test: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[test]'
	@touch .venv/.installed $@

.venv/.installed-all: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[test,dev,local,reward,cluster,verifiers]'
	@touch .venv/.installed .venv/.installed-test $@
