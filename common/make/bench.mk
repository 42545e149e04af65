# The benchmark. tests/bench/ has the programs, and finds the peers.

.PHONY: bench

## bench [ONLY=sgemm] | time the kernel library beside its peers; also writes build/bench.tsv
bench:
	@MAKE='$(MAKE)' tests/bench/run.sh $(ARGS)
