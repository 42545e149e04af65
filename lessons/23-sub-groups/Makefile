# `make` builds ./lesson and `make run` runs it.
SMALL_ARGS = 601
include ../../common/lesson.mk
