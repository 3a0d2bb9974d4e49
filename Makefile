PYTHON ?= python3
BIN := .venv/bin
# The tests start hundreds of processes. Each would compile the source, and start numpy's threads.
PYTEST := PYTHONDONTWRITEBYTECODE= OPENBLAS_NUM_THREADS=1 \
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal
PROJECT := pyproject.toml shutbox/__init__.py
LOCK := uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate

.PHONY: serve test test-exhaustive test-release lint docs bench soak lock

serve: .venv/runtime.stamp
	$(BIN)/shutbox-serve

test: .venv/dev.stamp
	$(PYTEST)

# The long sweeps, of which `make test` runs a sample.
test-exhaustive: .venv/dev.stamp
	$(PYTEST) -m exhaustive

# Installs from the package registries, and needs the programs that .ci/run installs.
test-release: .venv/dev.stamp
	$(PYTEST) tests/release

lint: .venv/dev.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

docs: .venv/runtime.stamp
	$(BIN)/shutbox-precompute --if-needed
	$(BIN)/python -m studies
	$(BIN)/python -m spec

# Needs Linux, wrk and the git history.
bench: .venv/dev.stamp
	$(BIN)/python -m benchmarks

# Needs Linux. A million requests, while workers are killed and reloaded.
soak: .venv/runtime.stamp
	$(BIN)/python -m benchmarks.soak

# Needs uv.
lock:
	$(LOCK) pyproject.toml -o requirements/runtime.txt
	$(LOCK) --group build -o requirements/build.txt
	$(LOCK) pyproject.toml --extra gym --group dev -c requirements/runtime.txt -o requirements/dev.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("shutbox needs Python 3.11 or later: set PYTHON to one")'
	$(PYTHON) -m venv .venv

.venv/runtime.stamp: requirements/runtime.txt $(PROJECT) | $(BIN)/pip
	$(BIN)/pip install --quiet --requirement $<
	$(BIN)/pip install --quiet --no-deps --editable .
	@touch $@

# With uv, since pip takes three times as long over so many packages.
.venv/dev.stamp: requirements/dev.txt $(PROJECT) | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint $< uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --requirement $< --editable .
	@touch $@
