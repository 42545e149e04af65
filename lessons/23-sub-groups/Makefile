# `make` builds ./lesson and `make run` runs it.
NEEDS = opencl2
SMALL_ARGS = 601
include ../../common/lesson.mk
