# `make` builds ./lesson and `make run` runs it.
NEEDS = png
SMALL_ARGS = 21 2
include ../../common/lesson.mk
