# Building and running the lessons. A folder in lessons/ is a lesson.

LESSONS := $(patsubst %/Makefile,%,$(sort $(wildcard lessons/*/Makefile)))

# The shell reads L from the environment, so no value of it can break a recipe.
export L
FIND_LESSON := common/tools/find-lesson.sh "$$L"

.PHONY: all run check list $(LESSONS)

## all | build every lesson; plain `make` does the same
all: $(LESSONS)

$(LESSONS): $(LIBRARY)
	@$(MAKE) -C $@

## run L=7 [ARGS=...] | build and run one lesson
run: check-args
	@lesson=$$($(FIND_LESSON)) && $(MAKE) -s -C "$$lesson" && \
	    common/tools/run-lesson.sh "$$lesson" $(ARGS)

## check | run every lesson on the chosen device
check:
	@$(MAKE) -s all
	@common/tools/check-lessons.sh $(LESSONS)

## list | list the lessons
list:
	@common/tools/list-lessons.sh
