# `make` builds ./lesson and `make run` runs it.
SMALL_ARGS = sample 17001
include ../../common/lesson.mk
