# `make` builds ./lesson and `make run` runs it.
SMALL_ARGS = 24
include ../../common/lesson.mk
