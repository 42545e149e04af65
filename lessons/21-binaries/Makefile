# `make` builds ./lesson and `make run` runs it.
include ../../common/lesson.mk
