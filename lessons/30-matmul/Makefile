# `make` builds ./lesson and `make run` runs it.
SMALL_ARGS = 9
include ../../common/lesson.mk
