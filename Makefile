# Needs only Python and make: uv is installed under .tools, and everything else from uv.lock.
# `make run PYTHON=python3.14` chooses the interpreter, and .venv keeps it until another is chosen.
PYTHON ?= python3
UV := .tools/uv/bin/uv
RUN := $(UV) run --frozen --python $(PYTHON)

# $(call from_conda_forge,folder,packages)
define from_conda_forge
@command -v micromamba > /dev/null || { echo "Install micromamba first: https://mamba.readthedocs.io"; exit 1; }
micromamba create --quiet --yes --prefix $(CURDIR)/$(1) --override-channels --channel conda-forge $(2)
endef

.PHONY: run test lint format generate

run: $(UV)  ## Start the server on 127.0.0.1:8000
	$(RUN) --no-dev sudicka serve

test: $(UV)  ## Every test that needs only Python
	$(RUN) pytest -q -n auto --dist worksteal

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
