# The fault shim: a library that the tests load in front of OpenCL, to fail a
# program's calls and to count its releases. See tests/shim/shim.h.

SHIM := $(BUILD)/tests/shim

# It relies on the way Linux loads libraries. Elsewhere its tests are skipped.
ifeq ($(shell uname -s),Linux)
test-programs: $(SHIM)/shim.so $(SHIM)/careless
endif

$(SHIM)/wrappers.c: tests/shim/wrappers.awk tests/shim/shim.h $(SETTINGS)
	@mkdir -p $(@D)
	$(COMPILE) -E -P tests/shim/shim.h | awk -f tests/shim/wrappers.awk >$@

$(SHIM)/shim.so: tests/shim/shim.c tests/shim/fork.c $(SHIM)/wrappers.c
	$(COMPILE) -Itests/shim -shared -fPIC $^ -o $@ $(LDFLAGS) -ldl

$(SHIM)/careless: tests/shim/careless.c $(LIBRARY) $(SETTINGS)
	@mkdir -p $(@D)
	$(COMPILE) -g $< -o $@ $(LIBS)
