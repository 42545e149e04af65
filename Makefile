# The OpenCL Workbook. `make help` lists the commands, which are the lines that
# start with "##" here and in common/make/.

ROOT := .
.DEFAULT_GOAL := all
MAKEFLAGS += --no-print-directory

include common/config.mk
include $(sort $(wildcard common/make/*.mk))

.PHONY: start help clean

## start | install what is missing, build the lessons and the book, run lesson 01
start:
	@common/tools/setup/install.sh $(START_NEEDS)
	@echo "Building the lessons and the book..."
	@$(MAKE) -s all book
	@echo
	@$(MAKE) -s run L=1 ARGS=
	@echo
	@echo "Open the book:  $$(pwd)/build/book/index.html"
	@echo "Or read on in:  lessons/01-hello/README.md"
	@echo "All commands:   make help"

## help | list these commands
help:
	@common/tools/help.sh $(MAKEFILE_LIST)

## clean | remove all that was built; work/ stays
clean:
	rm -rf build lessons/*/lesson lessons/*/lesson-* lessons/*/*.exe lessons/*/*.spv
