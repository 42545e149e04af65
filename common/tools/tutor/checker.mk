# Builds a checker. judge.sh runs this in the top folder, and sets:
#
#   EXERCISE        lessons/NN-name/exercise
#   EXERCISE_NEEDS  the words in its file `needs`
#   ANSWER          the reader's file   } read by the shell, as they
#   SCRATCH         a folder to work in } may hold spaces

ROOT := .
include common/config.mk

KIT_HEADERS := $(wildcard common/tools/tutor/*.h)
KIT := $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard common/tools/tutor/*.c))
CHECKER := $(BUILD)/objects/$(EXERCISE)/check.o
PROTOTYPES := $(wildcard $(EXERCISE)/answer.h)

INCLUDES += -Icommon/tools/tutor
COMPILE_CXX = $(CXX) -std=c++17 $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CXXFLAGS)
LINK = $(if $(filter cxx,$(EXERCISE_NEEDS)),$(CXX) $(CXXFLAGS),$(CC) $(CFLAGS))
LIBS += $(if $(filter Linux,$(shell uname -s)),-ldl)

ifneq ($(filter png,$(EXERCISE_NEEDS)),)
INCLUDES += $(call pkg,--cflags,libpng,)
LIBS += $(call pkg,--libs,libpng,-lpng)
PNG_OBJECTS := $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard common/png/*.c))
endif

PARTS := $(CHECKER) $(KIT) $(PNG_OBJECTS)
ANSWER_FLAGS := $(addprefix -include ,$(PROTOTYPES)) -c "$$ANSWER" -o "$$SCRATCH/answer.o"

.PHONY: kit with.cl with.c with.cpp

kit: $(KIT) $(LIBRARY)
$(KIT) $(CHECKER): $(KIT_HEADERS)
$(CHECKER): $(wildcard $(EXERCISE)/*.h)

$(BUILD)/objects/%.o: %.cpp $(SETTINGS)
	@mkdir -p $(@D)
	$(COMPILE_CXX) -c $< -o $@

# One target for each kind of answer. A kernel is read when the checker runs.
with.cl: $(PARTS) $(LIBRARY)
	$(LINK) $(PARTS) -o "$$SCRATCH/check" $(LIBS)

with.c: $(PARTS) $(LIBRARY)
	$(COMPILE) -Werror=implicit-function-declaration $(ANSWER_FLAGS)
	$(LINK) "$$SCRATCH/answer.o" $(PARTS) -o "$$SCRATCH/check" $(LIBS)

with.cpp: $(PARTS) $(LIBRARY)
	$(COMPILE_CXX) $(ANSWER_FLAGS)
	$(LINK) "$$SCRATCH/answer.o" $(PARTS) -o "$$SCRATCH/check" $(LIBS)
