PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-long lint messages edition bench windows test-windows

demo: .venv/product
	$(BIN)/pbp demo --dir demo
	$(BIN)/pbp verify demo/thread.txt

test: .venv/dev
	$(BIN)/pytest -n auto -rs

test-long: .venv/dev
	$(BIN)/pytest -n auto -m long

# See docs/windows.md for what these two need.
windows: | $(BIN)/python
	$(BIN)/python windows/build.py

test-windows: .venv/dev windows
	$(BIN)/pytest -m windows tests/windows

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

# Run it after changing a message, write the Russian that pbp.po then lacks, and run it again.
messages: .venv/dev
	$(BIN)/pybabel -q extract -F pyproject.toml --no-location --sort-output -o .venv/pbp.pot pbp
	$(BIN)/pybabel -q update -i .venv/pbp.pot -d pbp/locale -D pbp --no-wrap --no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date
	$(BIN)/pybabel -q compile -d pbp/locale -D pbp

# Run it last before a release: `verify` needs the templates of every release, and the tests need its threads.
edition: .venv/dev
	$(BIN)/python -m tests.stored.keep_edition

$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "pbp needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/product

# The peers stay out of our own environment: forum-dl needs other versions of libraries that we share.
bench: .venv/dev .venv-bench/peers .venv-bench/released
	RELEASED_PBP=.venv-bench/released/bin/pbp PEER_PYTHON=.venv-bench/bin/python PYTHONPATH=.venv-bench/d20 $(BIN)/python -m benchmarks $(ONLY)

.venv-bench/peers:
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/python -m pip install --quiet forum-dl==0.3.0
	.venv-bench/bin/python -m pip install --quiet --target .venv-bench/d20 d20==1.1.2
	touch $@

# The first release, to time commands beside.
.venv-bench/released:
	rm -rf $@.source && mkdir -p $@.source
	git archive d0a16ba | tar -x -C $@.source
	$(PYTHON) -m venv $@ && $@/bin/python -m pip install --quiet $@.source || { rm -rf $@; false; }
