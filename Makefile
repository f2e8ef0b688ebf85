# `make serve` and `make test` each set up all that they need, in .venv.
# Options go through ARGS: make serve ARGS="--port 9000"

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := PATH="$$PATH:$(CURDIR)/.venv/services/bin" $(BIN)/pytest

.PHONY: serve test test-slow test-full lint sandbox stubs cases pins

serve: .venv/.arena sandbox
	@exec $(BIN)/arena serve $(ARGS)

test: .venv/.tools sandbox
	$(PYTEST) -n 3 --dist loadgroup -m "not full and not slow" $(ARGS)

# Whole servers, browser journeys and upgrades.
test-slow: .venv/.tools sandbox
	$(PYTEST) -n 3 --dist loadgroup -m "slow and not full" $(ARGS)

# Nothing may be skipped here.
test-full: .venv/.tools sandbox
	scripts/install_test_programs.sh --full
	ARENA_TEST_STRICT=1 $(PYTEST) -n 2 --dist loadgroup $(ARGS)

# mypy loads the site's settings, which would otherwise make the real data folder.
lint: .venv/.tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	ARENA_DATA=.mypy_cache/data $(BIN)/mypy
	$(BIN)/lint-imports

sandbox: .venv/.arena
	@$(BIN)/python scripts/install_sandbox.py

stubs: .venv/.tools
	$(BIN)/python scripts/stubs.py

cases: .venv/.tools
	$(BIN)/python scripts/cases.py

COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
pins:
	$(COMPILE) pyproject.toml -o requirements.txt
	$(COMPILE) pyproject.toml --extra cluster -c requirements.txt -o requirements-cluster.txt
	$(COMPILE) --group dev -c requirements-cluster.txt -o requirements-dev.txt

.venv/.arena: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Spades Arena needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	@echo "Setting up .venv. The first time takes a minute."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv || { echo "On Debian and Ubuntu, run: sudo apt-get install python3-venv"; exit 1; }
	@$(INSTALL) -r requirements.txt
	@$(INSTALL) --no-deps --editable .
	@# A sandbox cannot write bytecode, so each bot would otherwise compile the SDK at every start.
	@$(BIN)/python -m compileall -q engine protocol arena web workers
	@touch $@

.venv/.tools: .venv/.arena requirements-cluster.txt requirements-dev.txt
	@echo "Installing the tools for tests."
	@$(INSTALL) -r requirements-cluster.txt -r requirements-dev.txt
	@touch $@
