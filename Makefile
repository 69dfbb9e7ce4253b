PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

unexport PYTHONDONTWRITEBYTECODE

.PHONY: run check test test-training bench load lint messages catalogs ladder

run: .venv/has-package catalogs
	$(BIN)/spieltisch serve $(ARGS)

check: lint catalogs
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m "not slow" $(ARGS)

# Three workers on two cores, since many tests wait for a server.
# Only CI installs PyTorch for it, since on Linux that can take gigabytes.
test: lint catalogs $(if $(CI),.venv/has-examples)
	sh tools/test-programs.sh
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder $(ARGS)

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
