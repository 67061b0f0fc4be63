PYTHON ?= python3
BIN := .venv/bin

# Tests start hundreds of processes, and each would compile the sources again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run quick test long lint bench pins editor pictures

run: .venv/installed
	$(BIN)/grader serve $(ARGS)

quick test long: .venv/installed-dev
	$(BIN)/pytest --suite $@ --numprocesses auto --dist worksteal $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32
	$(BIN)/mypy --platform darwin
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.kruskal --wasi
	$(BIN)/python -m benchmarks.pytest_verdict --wasi
	$(BIN)/python -m benchmarks.runtimes
	$(BIN)/python -m benchmarks.console
	$(BIN)/python -m benchmarks.lesson
	$(BIN)/python -m benchmarks.long_work
	$(BIN)/python -m benchmarks.idle_memory
	$(BIN)/python -m benchmarks.large_school
	$(BIN)/python -m benchmarks.large_library

# One set of versions for every system, and every Python from the oldest on. A pin moves only if it must, or on request:
# make pins ARGS=--upgrade
pins: | $(BIN)/uv
	$(BIN)/uv pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11.0 --fork-strategy fewest \
		--no-annotate --custom-compile-command 'make pins' --output-file constraints.txt $(ARGS)

pictures: .venv/installed-dev
	$(BIN)/python -m tests.browser.guide_pictures

editor:
	cd frontend && npm ci && npm run build

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(None if (3, 11) <= sys.version_info < (3, 16) else "Python 3.11 to 3.15 is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

$(BIN)/uv: | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt uv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[science]'
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@ .venv/installed
