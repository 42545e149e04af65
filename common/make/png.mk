# The unit test of common/png/, which is not in the library as it needs libpng.

$(BUILD)/tests/picture: tests/unit/picture.c $(wildcard tests/unit/*.h common/png/*.c) \
                        $(LIBRARY) $(SETTINGS)
	@mkdir -p $(@D)
	$(COMPILE) $(filter %.c,$^) -o $@ $(LIBS) $(call pkg,--cflags --libs,libpng,-lpng) \
	    $(call pkg,--cflags --libs,cmocka,-lcmocka)
