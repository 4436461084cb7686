# Needs only Python 3.11 or later. uv is used if present, and otherwise installed under .tools.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)

.PHONY: run test lint setup

run: setup
	@.venv/bin/feint run --or-demo

# Many tests start a process of their own, which then need not compile the source again.
test: setup
	@.venv/bin/python -m compileall -q bot engine migrations
	.venv/bin/pytest -n auto --dist worksteal

lint: setup
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/lint-imports

setup: $(UV)
	@$(UV) sync --quiet --frozen --compile-bytecode --python $(PYTHON)

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet uv
