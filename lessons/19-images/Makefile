# `make` builds ./lesson and `make run` runs it.
NEEDS = png
include ../../common/lesson.mk
