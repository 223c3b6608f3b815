.PHONY: bench bench-duel

bench: $(UV)  ## About sixteen minutes, on Linux with two idle cores. PARTS="throughput memory" runs some
	command -v wrk >/dev/null || (apt-get update && apt-get install -y wrk)
	$(RUN) --group bench python -m benchmarks $(PARTS)
	$(if $(PARTS),,$(MAKE) bench-duel)

bench-duel: $(UV) .tools/python-3.14/bin/python  ## The part of `bench` whose rival needs a newer Python
	UV_PROJECT_ENVIRONMENT=build/newest $(UV) sync --quiet --frozen --group bench --python $(NEWEST_PYTHON)
	build/newest/bin/python -m benchmarks.duel
