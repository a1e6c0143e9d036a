PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
BIOME := npx --yes @biomejs/biome@2.6.11
KERNEL_TESTS := tests/quartex tests/domino tests/hirmu tests/jungle_speed tests/test_networks.py tests/test_kernel_boundary.py \
	tests/puzzles/test_counting.py tests/puzzles/test_fill.py tests/arena/test_simulation.py

.PHONY: demo test site bounds lint lint-page bench wheel

demo: .venv/installed
	$(BIN)/kibitz score "1|2 1|5 1|6 3|3 3|4 3|5 2|4 5|5"
	@echo
	$(BIN)/kibitz hint examples/table.json --top 3

test: lint
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --nbmake -p no:benchmark

site: .venv/installed
	$(BIN)/kibitz site build/site

# Kernels check no index unless they are compiled to, which gives them a cache of their own.
bounds: .venv/installed-dev
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile -p no:benchmark $(KERNEL_TESTS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# It needs Node.js, so `make test` leaves it out. FIX=1 formats.
lint-page:
	$(BIOME) check --error-on-warnings $(if $(FIX),--write)

# YARDSTICK=path adds a C program beside the random games. LONG=1 adds the cases that take minutes.
bench: .venv/installed-dev
	$(BIN)/pytest benchmarks --quiet --benchmark-columns=median,iqr,rounds \
		$(if $(YARDSTICK),--yardstick=$(YARDSTICK)) $(if $(LONG),--long)

wheel: .venv/installed-dev
	$(BIN)/python tests/try_wheel.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable ".[dev]"
	@touch $@ .venv/installed
