/* The OpenCL Workbook's kernel library: sort, reduce, scan, select, histogram,
 * transpose, Fourier transforms and matrix products, dense, half-precision and
 * sparse, on your own queues and buffers.
 *
 * Counts and offsets are in elements, never bytes. An array with no elements
 * needs no buffer, and may be NULL.
 *
 * A call checks its arguments, queues its passes and returns; it does not flush
 * or wait. Its last three parameters are those of any OpenCL command. The first
 * pass waits for `wait_list`, and `*event`, unless `event` is NULL, is yours to
 * release and completes when all is done. The queue may be out of order.
 *
 * Nothing prints or exits. These statuses mean that nothing was queued:
 *   CL_INVALID_VALUE        an unknown type or choice, or a count over a limit
 *   CL_INVALID_BUFFER_SIZE  an array runs past the end of its buffer
 *   CL_MEM_COPY_OVERLAP     an output overlaps another array of the call, or
 *                           their buffers differ and share memory
 *   CL_INVALID_OPERATION    a buffer's flags forbid the use, or the device has
 *                           no double
 *   CL_INVALID_CONTEXT, CL_INVALID_DEVICE    not the handle's */
#ifndef OPENCL_WORKBOOK_H
#define OPENCL_WORKBOOK_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A handle keeps the programs that it has built, each at its first use, and
 * scratch memory for each queue. Threads may share it: each call holds its lock
 * until the passes are queued. So don't call from an OpenCL callback. */
struct owb;

/* For owb_create. With 0, the library does what is fastest on the device. */
enum {
    OWB_GPU_SHAPE = 1, /* many small work-items, whatever the device */
    OWB_CPU_SHAPE = 2, /* a few long ones */
    OWB_PORTABLE = 4,  /* rely on nothing that the standard does not promise */
    OWB_WGMMA = 8      /* let owb_hgemm try a route that is undocumented */
};

/* On failure `*owb` is NULL. */
cl_int owb_create(struct owb **owb, cl_context context, cl_device_id device,
                  unsigned flags);

/* No other thread may be using the handle. Work that is already queued still
 * runs. NULL is allowed. */
cl_int owb_release(struct owb *owb);

/* The latest failure on this thread in words, with the log if a build failed.
 * The text lasts until the next failure. */
const char *owb_last_error(void);

/* Build one algorithm from a copy of `text`, and not from the built-in copy of
 * kernels/NAME/NAME.cl. This is for trying a change to that file, whose kernels
 * may differ in another release. Call it before the algorithm's first use;
 * after that it gives CL_INVALID_OPERATION. */
cl_int owb_set_source(struct owb *owb, const char *name, const char *text);

/* The elements' type: OWB_INT stands for cl_int, and so on. */
enum owb_type {
    OWB_INT,
    OWB_UINT,
    OWB_FLOAT,
    OWB_LONG,
    OWB_ULONG,
    OWB_DOUBLE,
    /* Only owb_histogram_range takes the narrow types. */
    OWB_CHAR,
    OWB_UCHAR,
    OWB_SHORT,
    OWB_USHORT,
    OWB_HALF
};

enum owb_order { OWB_ASCENDING, OWB_DESCENDING };

/* Sort up to 2^32 - 1 keys in place. Equal keys keep their order, whichever the
 * direction. -0.0 equals 0.0, and every NaN counts as greater than infinity.
 * Doubles can be sorted on a device that has none. */
cl_int owb_sort(struct owb *owb, cl_command_queue queue, enum owb_type type,
                enum owb_order order, size_t count, cl_mem keys,
                size_t keys_offset, cl_uint wait_count,
                const cl_event *wait_list, cl_event *event);

/* The same, and each value moves with its key. */
cl_int owb_sort_pairs(struct owb *owb, cl_command_queue queue,
                      enum owb_type key_type, enum owb_type value_type,
                      enum owb_order order, size_t count, cl_mem keys,
                      size_t keys_offset, cl_mem values, size_t values_offset,
                      cl_uint wait_count, const cl_event *wait_list,
                      cl_event *event);

enum owb_reduction { OWB_SUM, OWB_MIN, OWB_MAX };

/* Write one element to `result`, which may lie in `in` if the buffer is the
 * same. Sums of integers wrap around. OWB_MIN and OWB_MAX ignore NaNs, and
 * with nothing left give the type's highest or lowest value, or an infinity. */
cl_int owb_reduce(struct owb *owb, cl_command_queue queue, enum owb_type type,
                  enum owb_reduction reduction, size_t count, cl_mem in,
                  size_t in_offset, cl_mem result, size_t result_offset,
                  cl_uint wait_count, const cl_event *wait_list,
                  cl_event *event);

/* OWB_MIN or OWB_MAX, and as a cl_ulong the `position` where it first occurs,
 * counted from `in_offset`. If there is none, that is CL_ULONG_MAX. */
cl_int owb_locate(struct owb *owb, cl_command_queue queue, enum owb_type type,
                  enum owb_reduction reduction, size_t count, cl_mem in,
                  size_t in_offset, cl_mem result, size_t result_offset,
                  cl_mem position, size_t position_offset, cl_uint wait_count,
                  const cl_event *wait_list, cl_event *event);

enum owb_scan_kind { OWB_EXCLUSIVE, OWB_INCLUSIVE };

/* out[i] is the sum of all that come before in[i], and if OWB_INCLUSIVE of
 * in[i] too. To scan in place, give the same buffer and offset twice.
 *
 * Floating-point sums are not all added in one order, so they round in
 * different ways. Even if no input is negative, out[i] can be a little less
 * than out[i - 1]: don't rely on the result being sorted. Integer sums are
 * exact. */
cl_int owb_scan(struct owb *owb, cl_command_queue queue, enum owb_type type,
                enum owb_scan_kind kind, size_t count, cl_mem in,
                size_t in_offset, cl_mem out, size_t out_offset,
                cl_uint wait_count, const cl_event *wait_list, cl_event *event);

/* Copy to `out`, in order, the elements whose flags are not 0, and write how
 * many to `kept` as a cl_ulong. A flag is a cl_uchar. `out` must have room for
 * all `count`, at most 2^32 - 1; what follows the kept ones is left alone. */
cl_int owb_select(struct owb *owb, cl_command_queue queue, enum owb_type type,
                  size_t count, cl_mem in, size_t in_offset, cl_mem flags,
                  size_t flags_offset, cl_mem out, size_t out_offset,
                  cl_mem kept, size_t kept_offset, cl_uint wait_count,
                  const cl_event *wait_list, cl_event *event);

/* The next calls take OpenCL C as text, in which T is the elements' type. A
 * text is an expression, or if it has a semicolon, the body of a function. Each
 * new text is built, and the handle keeps that program. A mistake in it gives
 * CL_BUILD_PROGRAM_FAILURE, and owb_last_error has the log, with places such as
 * "operation:2:7". A float must be cast before it can be an integer.
 *
 * An `operation` combines `a` and `b`, as "max(a, b)" does. It must be
 * associative, but need not be commutative: `a` stands for earlier elements,
 * and `b` for those straight after. Its `identity`, such as "INT_MIN", must
 * leave any element as it is, on either side. It is not a starting value, and
 * is combined any number of times. The library can check neither rule. */

/* owb_reduce with that operation. No elements give the identity. */
cl_int owb_reduce_with(struct owb *owb, cl_command_queue queue,
                       enum owb_type type, const char *operation,
                       const char *identity, size_t count, cl_mem in,
                       size_t in_offset, cl_mem result, size_t result_offset,
                       cl_uint wait_count, const cl_event *wait_list,
                       cl_event *event);

/* owb_scan with that operation. An exclusive scan starts with the identity. */
cl_int owb_scan_with(struct owb *owb, cl_command_queue queue,
                     enum owb_type type, enum owb_scan_kind kind,
                     const char *operation, const char *identity, size_t count,
                     cl_mem in, size_t in_offset, cl_mem out, size_t out_offset,
                     cl_uint wait_count, const cl_event *wait_list,
                     cl_event *event);

/* owb_select for the elements that make `predicate` true, such as "x > p". It
 * sees the element `x`, its index `i` counted from `in_offset`, and `p`. That
 * is a T from the host's `*parameter`, or 0 if this is NULL, and so can change
 * with no new build. */
cl_int owb_select_if(struct owb *owb, cl_command_queue queue,
                     enum owb_type type, const char *predicate,
                     const void *parameter, size_t count, cl_mem in,
                     size_t in_offset, cl_mem out, size_t out_offset,
                     cl_mem kept, size_t kept_offset, cl_uint wait_count,
                     const cl_event *wait_list, cl_event *event);

/* Combine the values of each run of equal keys, in order, with that operation.
 * Write the run's first key to `out_keys` and its result to `out_values`, and
 * the number of runs to `runs` as a cl_ulong. To bring all equal keys together,
 * sort first. As there, -0.0 equals 0.0, and all NaNs are one key.
 *
 * If `values` is NULL, each is 1, so "a + b" gives the lengths of the runs.
 * `out_keys` or `out_values` may be NULL if it is not wanted. Otherwise it must
 * have room for all `count`, at most 2^32 - 1; what follows the runs is left
 * alone. */
cl_int owb_reduce_by_key(struct owb *owb, cl_command_queue queue,
                         enum owb_type key_type, enum owb_type value_type,
                         const char *operation, const char *identity,
                         size_t count, cl_mem keys, size_t keys_offset,
                         cl_mem values, size_t values_offset, cl_mem out_keys,
                         size_t out_keys_offset, cl_mem out_values,
                         size_t out_values_offset, cl_mem runs,
                         size_t runs_offset, cl_uint wait_count,
                         const cl_event *wait_list, cl_event *event);

/* Count how often each value occurs in up to 2^32 - 1 bytes. `bins` is 256
 * cl_uints, whatever they held, and is read as well as written. */
cl_int owb_histogram(struct owb *owb, cl_command_queue queue, size_t count,
                     cl_mem in, size_t in_offset, cl_mem bins,
                     size_t bins_offset, cl_uint wait_count,
                     const cl_event *wait_list, cl_event *event);

/* Cut the range from `*low` to `*high` into `bin_count` equal bins, at most
 * 2^31 - 1, and count up to 2^32 - 1 elements in them. Both ends are on the
 * host, finite, and of the elements' type, and `*low` must be less than
 * `*high`. `bins` is cl_uints, as above.
 *
 * Bin b of n starts at (low * (n - b) + high * b) / n, and a value equal to
 * that is in bin b. For integers this is exact. Otherwise it is worked out in
 * doubles, and rounded to the type, or for halves to a float. The last bin has
 * `high` too. NaNs, and all that is outside the range, are not counted. */
cl_int owb_histogram_range(struct owb *owb, cl_command_queue queue,
                           enum owb_type type, const void *low,
                           const void *high, size_t bin_count, size_t count,
                           cl_mem in, size_t in_offset, cl_mem bins,
                           size_t bins_offset, cl_uint wait_count,
                           const cl_event *wait_list, cl_event *event);

/* `in` is rows x columns, row after row with no gaps, and `out` becomes columns
 * x rows. */
cl_int owb_transpose(struct owb *owb, cl_command_queue queue,
                     enum owb_type type, size_t rows, size_t columns, cl_mem in,
                     size_t in_offset, cl_mem out, size_t out_offset,
                     cl_uint wait_count, const cl_event *wait_list,
                     cl_event *event);

/* How a matrix is stored: row after row, or column after column. */
enum owb_layout { OWB_ROW_MAJOR, OWB_COLUMN_MAJOR };

/* Whether the product takes a stored matrix as it is, or its transpose. */
enum owb_op { OWB_AS_IS, OWB_TRANSPOSED };

/* C = alpha op(A) op(B) + beta C for floats, as in BLAS. op(A) is m x k, op(B)
 * is k x n and C is m x n. A leading dimension (`lda`) is the distance from one
 * stored row, or column, to the next. Each is at most 2^31 - 1.
 *
 * With a beta of 0, what C held has no effect, even if it is NaN; its buffer
 * must still be CL_MEM_READ_WRITE. With an alpha of 0, A and B are not read.
 * C may be a block of the same stored matrix as A or B, if they are apart.
 * The same call on the same device always gives the same bits. */
cl_int owb_sgemm(struct owb *owb, cl_command_queue queue,
                 enum owb_layout layout, enum owb_op a_op, enum owb_op b_op,
                 size_t m, size_t n, size_t k, float alpha, cl_mem a,
                 size_t a_offset, size_t lda, cl_mem b, size_t b_offset,
                 size_t ldb, float beta, cl_mem c, size_t c_offset, size_t ldc,
                 cl_uint wait_count, const cl_event *wait_list,
                 cl_event *event);

/* The same for `batch` products. A stride is the distance from one matrix to
 * the next. That of A or B may be 0, to use one matrix for all. The Cs must
 * follow each other, or stand side by side within `ldc`. */
cl_int owb_sgemm_batched(struct owb *owb, cl_command_queue queue,
                         enum owb_layout layout, enum owb_op a_op,
                         enum owb_op b_op, size_t m, size_t n, size_t k,
                         float alpha, cl_mem a, size_t a_offset, size_t lda,
                         size_t a_stride, cl_mem b, size_t b_offset, size_t ldb,
                         size_t b_stride, float beta, cl_mem c, size_t c_offset,
                         size_t ldc, size_t c_stride, size_t batch,
                         cl_uint wait_count, const cl_event *wait_list,
                         cl_event *event);

/* How a float product is cut up. A work-group owns tile_m x tile_n of C, and
 * goes along k in steps of tile_k. A work-item keeps item_m x item_n sums. */
struct owb_sgemm_tiling {
    size_t tile_m, tile_n, tile_k, item_m, item_n;
};

/* The library's tiling for large products on this device. */
cl_int owb_large_sgemm_tiling(struct owb *owb, struct owb_sgemm_tiling *tiling);

/* Build `tiling`, and use it for the handle's owb_sgemm and owb_sgemm_batched
 * from now on. With NULL, the library chooses one for each call, as at first.
 * CL_INVALID_WORK_GROUP_SIZE changes nothing, and means that the sizes do not
 * divide each other as the kernel needs, or are too large for the device. */
cl_int owb_set_sgemm_tiling(struct owb *owb,
                            const struct owb_sgemm_tiling *tiling);

/* owb_sgemm for an A and a B of cl_halfs. C and the sums are floats. C may not
 * lie between the rows of A or B. The device need not have cl_khr_fp16.
 * Tensor cores round less well than floats do: for k = 4096 and terms of one
 * sign, expect a relative error of some 3e-5. OWB_PORTABLE avoids them. */
cl_int owb_hgemm(struct owb *owb, cl_command_queue queue,
                 enum owb_layout layout, enum owb_op a_op, enum owb_op b_op,
                 size_t m, size_t n, size_t k, float alpha, cl_mem a,
                 size_t a_offset, size_t lda, cl_mem b, size_t b_offset,
                 size_t ldb, float beta, cl_mem c, size_t c_offset, size_t ldc,
                 cl_uint wait_count, const cl_event *wait_list,
                 cl_event *event);

/* Plain OpenCL C, or NVIDIA's tensor cores by one of two instructions. */
enum owb_route { OWB_ROUTE_PORTABLE, OWB_ROUTE_MMA, OWB_ROUTE_WGMMA };

/* The route of all this handle's owb_hgemm calls. The first call that
 * needs it chooses it, and on NVIDIA waits for a small trial product on a queue
 * of its own. A route that fails is passed over: owb_last_error says why. */
cl_int owb_hgemm_route(struct owb *owb, enum owb_route *route);

enum owb_direction { OWB_FORWARD, OWB_INVERSE };

/* Fourier transforms of `batch` sequences that follow each other, each of
 * `points` cl_float2s. A length with a prime factor above 7 is 10 to 30 times
 * slower, and may be at most 2^30. OWB_FORWARD has the exponent
 * -2 pi i j k / points. OWB_INVERSE undoes it, and so divides by `points`.
 * `out` is read as well as written. To work in place, give the same buffer and
 * offset twice. */
cl_int owb_fft(struct owb *owb, cl_command_queue queue,
               enum owb_direction direction, size_t points, size_t batch,
               cl_mem in, size_t in_offset, cl_mem out, size_t out_offset,
               cl_uint wait_count, const cl_event *wait_list, cl_event *event);

/* The same in two dimensions, for arrays stored row after row with no gaps. */
cl_int owb_fft_2d(struct owb *owb, cl_command_queue queue,
                  enum owb_direction direction, size_t rows, size_t columns,
                  size_t batch, cl_mem in, size_t in_offset, cl_mem out,
                  size_t out_offset, cl_uint wait_count,
                  const cl_event *wait_list, cl_event *event);

/* y = A x, in OWB_FLOAT or OWB_DOUBLE. Row r of A has values[i] in column
 * indices[i], for each i from starts[r] up to starts[r + 1]. Both are cl_uints.
 * `y` is read as well as written, whatever it held. Each count is at most
 * 2^31 - 1.
 *
 * Everything counts from 0. The call returns before the matrix is read, so a
 * fault in that shows in `y`. A row with an index that is not below `columns`
 * gives NaN. Unless `starts` goes from 0 to `entries` and never falls, every
 * row gives NaN. */
cl_int owb_sparse_product(struct owb *owb, cl_command_queue queue,
                          enum owb_type type, size_t rows, size_t columns,
                          size_t entries, cl_mem starts, size_t starts_offset,
                          cl_mem indices, size_t indices_offset, cl_mem values,
                          size_t values_offset, cl_mem x, size_t x_offset,
                          cl_mem y, size_t y_offset, cl_uint wait_count,
                          const cl_event *wait_list, cl_event *event);

/* What the buffers hold: cl_floats or cl_halfs. The sums are floats in both. */
enum owb_precision { OWB_FLOATS, OWB_HALVES };

/* With OWB_CAUSAL, query i attends only to keys 0 to i. */
enum owb_mask { OWB_NO_MASK, OWB_CAUSAL };

/* out = softmax(scale q k^T) v for each head, with no memory for the scores.
 * `scale` is usually 1 / sqrt(depth). Each array is `heads` matrices with no
 * gaps, each of `tokens` rows of `depth` numbers. The depth is 32, 64, 96 or
 * 128. There are at most 2^20 tokens, and 2^31 - 1 rows in all. An infinity or
 * a NaN in `v` may reach any answer of its head, even through the mask.
 * Halves whose offsets are multiples of 8 go to the tensor cores, if the handle
 * has such a route: see owb_hgemm_route. Then the weights are halves too. */
cl_int owb_attention(struct owb *owb, cl_command_queue queue,
                     enum owb_precision precision, enum owb_mask mask,
                     size_t heads, size_t tokens, size_t depth, float scale,
                     cl_mem q, size_t q_offset, cl_mem k, size_t k_offset,
                     cl_mem v, size_t v_offset, cl_mem out, size_t out_offset,
                     cl_uint wait_count, const cl_event *wait_list,
                     cl_event *event);

#ifdef __cplusplus
}
#endif

#endif
