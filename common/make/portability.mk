# Every lesson on every runtime that can be had without a GPU.

CI_NEEDS += rusticl

.PHONY: portability portability-record newer-pocl

## portability | run every lesson on each CPU runtime that is installed
portability:
	@$(MAKE) -s all
	@tests/portability/run.sh

## portability-record [MACHINE=h100] | keep those results, or this machine's own, for the book
portability-record:
	@$(MAKE) -s all
	@tests/portability/run.sh --record $(MACHINE)

ci-setup: newer-pocl

## newer-pocl | install PoCL 7.1, which has sub-groups and SPIR-V, into build/conda; needs a conda
newer-pocl:
	@common/tools/setup/conda-env.sh pocl pocl-cpu=7.1
