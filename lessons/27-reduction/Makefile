# `make` builds ./lesson and `make run` runs it.
SMALL_ARGS = 1001
include ../../common/lesson.mk
