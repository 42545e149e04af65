# `make` builds ./lesson and `make run` runs it.
SMALL_ARGS = 37 70
include ../../common/lesson.mk
