.PHONY: bench

bench: $(UV)  ## About twelve minutes, on Linux with two idle cores. PARTS="throughput memory" runs some
	command -v wrk >/dev/null || (apt-get update && apt-get install -y wrk)
	$(RUN) --group bench python -m benchmarks $(PARTS)
