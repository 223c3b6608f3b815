# The playground in a real browser, and the example clients against a real server.
.PHONY: test-browser test-examples chromium

AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo)

test-browser: $(UV) chromium tests/browser/node_modules  ## The playground and GraphiQL in Chromium
	$(RUN) --group browser pytest -q -m tools tests/browser

test-examples: $(UV) examples/typescript/node_modules examples/apollo/node_modules  ## The clients in examples/
	npm run lint --prefix examples/typescript
	npm run lint --prefix examples/apollo
	$(RUN) --group examples pytest -q -m tools tests/examples

chromium:
	@command -v chromium >/dev/null || { $(AS_ROOT) apt-get update -qq && $(AS_ROOT) apt-get install -y -qq chromium; }

tests/browser/node_modules examples/typescript/node_modules examples/apollo/node_modules: %/node_modules: %/package-lock.json
	cd $* && npm ci --ignore-scripts
	@touch $@
