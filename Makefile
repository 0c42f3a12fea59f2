PYTHON ?= python3
BIN = .venv/bin
# The files that Cython compiles: editing one rebuilds the extensions.
KERNELS = setup.py $(shell grep -rlE --include='*.py' --include='*.pxd' '^(. cython: |cdef )' solvers puzzles)
# An editable install leaves this out, and where Python may not write it, each start is twice as slow.
BYTECODE = $(BIN)/python -m compileall -q *.py commands experiments play puzzles solvers

.PHONY: compare test lint benchmark clean

compare: .venv/installed
	$(BIN)/gridwright compare --fresh

test: lint
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p .venv/source && ln -sfn "$(CURDIR)" .venv/source/gridwright
	cd .venv/source && ../bin/mypy --config-file gridwright/pyproject.toml -p gridwright
	$(BIN)/lint-imports --no-cache

benchmark: .venv/installed-dev
	$(BIN)/pip install --quiet graphillion puzzlekit
	$(BIN)/python benchmarks/run.py $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml $(KERNELS) | $(BIN)/python
	@echo "Installing and compiling: this takes a minute or two."
	$(BIN)/pip install --quiet --editable '.[study]'
	$(BYTECODE)
	touch $@

.venv/installed-dev: pyproject.toml $(KERNELS) | $(BIN)/python
	@echo "Installing and compiling: this takes a minute or two."
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BYTECODE)
	touch $@ .venv/installed

clean:
	rm -rf .venv build gridwright-results
	find solvers puzzles -name '*.so' -delete
