# `make` builds ./lesson and `make run` runs it.
SMALL_ARGS = 261
include ../../common/lesson.mk
