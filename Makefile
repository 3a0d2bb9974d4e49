PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve test lint docs bench lock

serve: .venv/runtime.stamp
	$(BIN)/shutbox-serve

test: .venv/dev.stamp
	$(BIN)/pytest

lint: .venv/dev.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

# Needs uv.
lock:
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml -o requirements/runtime.txt
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --group dev -c requirements/runtime.txt -o requirements/dev.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("shutbox needs Python 3.11 or later: set PYTHON to one")'
	$(PYTHON) -m venv .venv

.venv/%.stamp: requirements/%.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --requirement $<
	$(BIN)/pip install --quiet --no-deps --editable .
	@touch $@
