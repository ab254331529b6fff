# Needs only Python 3.11+ and make: uv is installed into .tools, and the rest from uv.lock.
PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin

# jobcrawl starts many processes, and each would compile the sources again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install demo run test lint

install: .venv/.installed

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv

.venv/.installed: pyproject.toml uv.lock | $(UV)
	$(UV) sync --quiet --frozen --all-extras --python .tools/bin/python
	$(BIN)/python -m compileall -q jobcrawl integrate
	touch $@

demo: install
	@$(BIN)/jobcrawl demo

# They go through the environment, so that no character in them means anything to the shell.
run: export EMPLOYERS := $(value NAMES)
run: export PAGE := $(value URL)
run: install
	@set -f; [ -z "$$EMPLOYERS" ] || $(BIN)/jobcrawl follow -- $$EMPLOYERS
	@$(BIN)/jobcrawl run $${PAGE:+"$$PAGE"}

test: install
	$(BIN)/pytest -q -n auto --dist worksteal

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
