# `make` builds ./lesson and its SPIR-V modules, and `make run` runs it.
NEEDS = opencl2 spirv
EXTRAS = gcd32.spv gcd64.spv
SMALL_ARGS = 601
include ../../common/lesson.mk

# The translator must be of the same LLVM release as clang.
LLVM_RELEASE = $(firstword $(subst ., ,$(shell clang -dumpversion)))
LLVM_SPIRV ?= $(shell command -v llvm-spirv-$(LLVM_RELEASE) || echo llvm-spirv)
SPIR_TARGET_32 = spir
SPIR_TARGET_64 = spir64

gcd%.spv: gcd.cl
	clang --target=$(SPIR_TARGET_$*) -cl-std=CL1.2 -O0 -emit-llvm -c $< -o $@.bc
	$(LLVM_SPIRV) --spirv-max-version=1.0 $@.bc -o $@
	@rm $@.bc
