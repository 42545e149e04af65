# Which peers this machine has. Set any of these variables to point at one, or
# set PEERS to choose among them: `make bench PEERS=` uses none.

CLBLAST_CFLAGS ?= $(call pkg,--cflags,clblast,)
CLBLAST_LIBS ?= $(call pkg,--libs,clblast,-lclblast)
OPENBLAS_CFLAGS ?= $(call pkg,--cflags,openblas,)
OPENBLAS_LIBS ?= $(call pkg,--libs,openblas,-lopenblas)
OPENMP_CFLAGS ?= -fopenmp -O3 -march=native
OPENMP_LIBS ?= -fopenmp

# The CUDA peers are slow to compile, and of no use without NVIDIA's driver.
CUDA_HOME ?= /usr/local/cuda
NVCC ?= $(shell command -v nvidia-smi >/dev/null && \
                { command -v nvcc || command -v $(CUDA_HOME)/bin/nvcc; })
NVCCFLAGS ?= -O3 -arch=native
CUDA_LIBS ?= -L$(CUDA_HOME)/lib64 -Wl,-rpath,$(CUDA_HOME)/lib64 -lcudart -lstdc++

clblast_CFLAGS := $(CLBLAST_CFLAGS)
clblast_LIBS := $(CLBLAST_LIBS)
openblas_CFLAGS := $(OPENBLAS_CFLAGS)
openblas_LIBS := $(OPENBLAS_LIBS)
openmp_CFLAGS := $(OPENMP_CFLAGS)
openmp_LIBS := $(OPENMP_LIBS)
cub_LIBS := $(CUDA_LIBS)
cublas_CFLAGS := -isystem $(CUDA_HOME)/include
cublas_LIBS := -lcublas $(CUDA_LIBS)

# $(call try_peer,PEER,HEADER): PEER, if a program with that header links.
try_peer = $(shell program=$$(mktemp) && echo 'int main(void) { return 0; }' | \
    $(CC) $(OPENCL_CFLAGS) $(CPPFLAGS) $($(1)_CFLAGS) -include $(2) -x c - -x none -o "$$program" \
    $(LDFLAGS) $($(1)_LIBS) $(OPENCL_LIBS) 2>/dev/null && echo $(1); rm -f "$$program")

ifeq ($(origin PEERS),undefined)
PEERS := $(call try_peer,clblast,clblast_c.h) $(call try_peer,openblas,cblas.h) \
         $(call try_peer,openmp,omp.h) \
         $(if $(NVCC),cub $(call try_peer,cublas,cublas_v2.h))
endif
