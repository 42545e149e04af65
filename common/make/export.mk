# `make export`: one lesson as a project of its own.

.PHONY: export

## export L=7 DEST=dir | copy a lesson, with only the helpers it needs, to start your own project
export: $(LIBRARY)
	@lesson=$$($(FIND_LESSON)) && \
	    COMPILE='$(COMPILE) $(call pkg,--cflags,libpng,)' COMPILE_CXX='$(COMPILE_CXX)' \
	    common/tools/export/export.sh "$$lesson" "$$DEST" $(LIBRARY_OBJECTS)
