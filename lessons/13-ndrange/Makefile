# `make` builds ./lesson and `make run` runs it.
SMALL_ARGS = 1009
include ../../common/lesson.mk
