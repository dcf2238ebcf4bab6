PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed

.PHONY: check test audit lint benchmark

check: $(READY)
	$(BIN)/sipspaces check proofs

# Many tests start a worker, which would compile the package again where Python writes no bytecode.
test: $(READY)
	$(BIN)/python -m compileall -q sipspaces
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 8 --dist worksteal

audit: $(READY)
	OMP_NUM_THREADS=1 $(BIN)/pytest -m audit --numprocesses auto --maxprocesses 8 tests

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: $(READY)
	$(BIN)/python -m pip install --quiet --editable ".[peers]"
	for name in verdicts release derivations moments laws margins olympiad best worst_cases repairs scaling soundness; do $(BIN)/python benchmarks/$$name.py; done

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
