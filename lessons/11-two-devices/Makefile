# `make` builds ./lesson and `make run` runs it.
SMALL_ARGS = 301
include ../../common/lesson.mk
