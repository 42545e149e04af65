# `make` builds ./lesson and `make run` runs it.
SMALL_ARGS = 1
include ../../common/lesson.mk
