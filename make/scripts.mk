# The scripts of the playground's pages.
.PHONY: lint-scripts

lint-scripts: tests/browser/node_modules  ## tsc and ESLint on the pages' scripts
	tests/browser/node_modules/.bin/tsc --project tests/browser
	tests/browser/node_modules/.bin/eslint --config tests/browser/eslint.config.mjs service/playground/scripts
