# `make` builds ./lesson and `make run` runs it.
SMALL_ARGS = 67
include ../../common/lesson.mk
