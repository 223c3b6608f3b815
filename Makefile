# Needs only Python 3.11+ and make: uv is installed under .tools, and everything else from uv.lock.
PYTHON ?= python3
UV := .tools/uv/bin/uv
RUN := $(UV) run --frozen

.PHONY: run test lint format generate

run: $(UV)  ## Start the server on 127.0.0.1:8000
	$(RUN) --no-dev sudicka serve

test: $(UV)  ## Every test that needs only Python
	$(RUN) pytest -q -n auto

lint: $(UV)  ## ruff, strict mypy and the import rules
	$(UV) lock --check
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

format: $(UV)
	$(RUN) ruff format .
	$(RUN) ruff check --fix .

generate: $(UV)  ## Rewrite the files that derive from the operations' declarations
	$(RUN) python -m service.generate

$(UV):
	$(PYTHON) -m venv .tools/uv
	.tools/uv/bin/pip install --quiet uv==0.13.15

include $(wildcard make/*.mk)
