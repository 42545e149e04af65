# `make` builds ./lesson and `make run` runs it.
NEEDS = png
SMALL_ARGS = 17 9
include ../../common/lesson.mk
