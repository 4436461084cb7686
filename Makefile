# Needs only Python 3.11 or later. uv is used if present, and otherwise installed under .tools.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
SYNC = $(UV) sync --quiet --frozen --compile-bytecode --python $(PYTHON)
ADD = $(SYNC) --inexact --no-default-groups

.PHONY: run test lint setup

# The bot runs even if the demo's packages cannot be installed.
run: $(UV)
	@$(ADD) --extra postgres
	-@$(ADD) --extra demo
	@.venv/bin/feint run --or-demo

# Many tests start a process of their own, which then need not compile the source again.
test: $(UV)
	@$(ADD) --group dev
	@.venv/bin/python -m compileall -q bot engine migrations
	.venv/bin/pytest -n auto --dist worksteal

lint: $(UV)
	@$(ADD) --group dev
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/lint-imports

# Everything, with what it takes to test and photograph the demo's page.
setup: $(UV)
	@$(SYNC)

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet uv
