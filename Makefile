PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
# Lint runs beside the tests, since mypy's first run is long and keeps only one core busy.
LINT_AND_TEST = $(MAKE) --no-print-directory lint & $(BIN)/pytest $(1) $(ARGS); tests=$$?; \
	wait $$! || { echo "Lint failed: see the top of this output."; exit 1; }; exit $$tests

# Or every process that the tests start compiles its modules again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run check test test-training bench load lint messages catalogs ladder

run: .venv/has-package catalogs
	$(BIN)/spieltisch serve $(ARGS)

check: .venv/has-dev catalogs
	$(call LINT_AND_TEST,--numprocesses 2 --dist worksteal -m "not slow")

# Three workers on two cores, since many tests wait for a server.
# Only CI installs PyTorch for it, since on Linux that can take gigabytes.
test: .venv/has-dev catalogs $(if $(CI),.venv/has-examples)
	sh tools/test-programs.sh
	$(call LINT_AND_TEST,--numprocesses 3 --dist loadfile --no-loadscope-reorder)

test-training: .venv/has-dev .venv/has-examples catalogs
	$(BIN)/pytest tests/training tests/*/judge/test_fitting.py tests/rl/test_example.py $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-dev .venv/has-bench catalogs
	$(BIN)/python -m benchmarks $(ARGS)

load: .venv/has-dev catalogs
	$(BIN)/python -m benchmarks.load $(ARGS)

ladder: .venv/has-package
	$(BIN)/python -m tools.ladder $(ARGS)

messages: .venv/has-package
	$(BIN)/python tools/catalogs.py update

catalogs: .venv/has-package
	$(BIN)/python tools/catalogs.py compile

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-package: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/has-%: pyproject.toml constraints.txt | .venv/has-package
	$(INSTALL) '.[$*]'
	touch $@
