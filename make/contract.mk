.PHONY: test-contract fuzz compare baseline

FUZZ_EFFORT ?= 10
FUZZ_SEED ?= $(shell date +%s)
BASE ?= 22016d1
ONLY ?= *
COUNT ?= 100

test-contract: $(UV)  ## The GraphQL over HTTP audit
	command -v npm >/dev/null || (apt-get update && apt-get install -y nodejs npm)
	npm ci --prefix tests/contract/audit --no-audit --no-fund
	$(RUN) pytest -q -m tools tests/contract

fuzz: $(UV)  ## The fuzzers of `make test`, for longer and with a new seed
	FUZZ_EFFORT=$(FUZZ_EFFORT) FUZZ_SEED=$(FUZZ_SEED) $(RUN) pytest -q -n auto --hypothesis-profile=fuzz \
		tests/contract/test_schemathesis.py tests/contract/test_variations.py tests/dice tests/service/graphql/test_plan.py

compare: $(UV)  ## How the working tree's answers differ from those of the commit BASE
	@$(RUN) python -m tests.compare $(BASE) --only '$(ONLY)' --count $(COUNT) $(if $(EXACT),--exact)

baseline: $(UV)  ## Record the API as it stands. Run it only once `make test` passes against the old record
	$(RUN) python -m tests.contract.record
