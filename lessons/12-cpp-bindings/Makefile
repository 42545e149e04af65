# `make` builds ./lesson and ./lesson-cpp, and `make run` runs both.
NEEDS = cxx
EXTRAS = lesson-cpp
include ../../common/lesson.mk

lesson-cpp: main.cpp $(LIBRARY) $(SETTINGS)
	$(COMPILE_CXX) main.cpp -o $@ $(LIBS)
