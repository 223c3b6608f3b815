# The quick tests on the newest Python and on the lowest dependencies, each in an environment of its own.
.PHONY: test-newest test-lowest

OLDEST_PYTHON := .tools/python-3.11/bin/python
NEWEST_PYTHON := .tools/python-3.14/bin/python
# Schemathesis is neither needed nor imported, since it does not support our lowest dependencies.
QUICK_TESTS ?= -n auto --dist worksteal -m 'not tools and not slow' --ignore tests/contract/test_schemathesis.py

test-newest: $(UV) $(NEWEST_PYTHON)  ## The quick tests on the newest Python
	UV_PROJECT_ENVIRONMENT=build/newest $(UV) sync --quiet --frozen --python $(NEWEST_PYTHON)
	build/newest/bin/pytest -q $(QUICK_TESTS)

test-lowest: $(UV) $(OLDEST_PYTHON)  ## The quick tests on the oldest Python with the lowest declared dependencies
	UV_PROJECT_ENVIRONMENT=build/lowest $(UV) sync --quiet --frozen --python $(OLDEST_PYTHON)
	$(UV) pip install --quiet --python build/lowest --upgrade --resolution lowest-direct -r pyproject.toml
	build/lowest/bin/pytest -q $(QUICK_TESTS)

.tools/python-%/bin/python:
	$(call from_conda_forge,.tools/python-$*,python=$*)
