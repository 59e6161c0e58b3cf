PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
# Only a small part of what is installed is ever imported, so it is compiled on first use.
INSTALL := $(BIN)/pip install --quiet --no-compile --constraint constraints.txt
PYTEST := $(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder

# The tests start hundreds of processes, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow test-all lint bench bench-desk bench-sync faults install

demo: $(VENV)/.runnable
	$(BIN)/deskhand demo

test: install
	$(PYTEST) -m 'not slow'

test-slow: install
	$(PYTEST) -m slow

test-all: install
	$(PYTEST)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: .venv-bench/.installed
	.venv-bench/bin/python -m benchmarks.race $(OPTIONS)

bench-desk: install
	$(BIN)/python -m benchmarks.desk $(OPTIONS)

bench-sync: install
	$(BIN)/python -m benchmarks.syncing $(OPTIONS)

faults: install
	$(BIN)/python -m benchmarks.faults $(OPTIONS)

install: $(VENV)/.installed

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Deskhand needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runnable: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	touch $(VENV)/.runnable $@

# The other frameworks get an environment of their own.
.venv-bench/.installed: pyproject.toml constraints.txt benchmarks/race/requirements.txt
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/pip install --quiet --constraint constraints.txt --editable . --requirement benchmarks/race/requirements.txt
	touch $@
