# The playground in a real browser, and the example clients against a real server.
.PHONY: test-browser test-examples chromium firefox-esr

AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo)
GECKODRIVER := .tools/geckodriver/bin/geckodriver

test-browser: $(UV) chromium firefox-esr $(GECKODRIVER) tests/browser/node_modules  ## The pages in Chromium, and the table in Firefox too
	PATH="$(CURDIR)/$(dir $(GECKODRIVER)):$$PATH" $(RUN) --group browser pytest -q -n 2 --dist worksteal -m tools tests/browser

test-examples: $(UV) examples/typescript/node_modules examples/apollo/node_modules  ## The clients in examples/
	npm run lint --prefix examples/typescript
	npm run lint --prefix examples/apollo
	$(RUN) --group examples pytest -q -m tools tests/examples

chromium firefox-esr:
	@command -v $@ >/dev/null || { $(AS_ROOT) apt-get update -qq && $(AS_ROOT) apt-get install -y -qq $@; }

$(GECKODRIVER):
	$(call from_conda_forge,.tools/geckodriver,geckodriver)

tests/browser/node_modules examples/typescript/node_modules examples/apollo/node_modules: %/node_modules: %/package-lock.json
	cd $* && npm ci --ignore-scripts
	@touch $@
