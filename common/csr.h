/* Sparse matrices on the host, in compressed rows: some to try, and a product
 * in double to check a device against. Lesson 37 explains the format. */
#ifndef WORKBOOK_CSR_H
#define WORKBOOK_CSR_H

#include "progress.h"
#include "workbook.h"

#include <math.h>

/* Row r has values[i] in column indices[i], for i from starts[r] up to
 * starts[r + 1]. Entries in the same place add up. */
struct csr {
    cl_uint rows, columns, entries;
    cl_uint *starts, *indices;
    cl_float *values;
};

/* All zeros, with one spare entry, since no buffer may be empty. */
static inline struct csr csr_allocate(size_t rows, size_t columns,
                                      size_t entries)
{
    return (struct csr){(cl_uint)rows,
                        (cl_uint)columns,
                        (cl_uint)entries,
                        allocate(rows + 1, sizeof(cl_uint)),
                        allocate(entries + 1, sizeof(cl_uint)),
                        allocate(entries + 1, sizeof(cl_float))};
}

static inline void csr_free(struct csr a)
{
    free(a.starts);
    free(a.indices);
    free(a.values);
}

/* A row for each cell of a square or a cube, which sets it against its
 * neighbours: 5 or 7 entries, and fewer at the edges. */
static inline struct csr csr_grid(size_t side, int dimensions)
{
    size_t gaps[] = {1, side, side * side}, rows = side * gaps[dimensions - 1];
    struct csr a = csr_allocate(
        rows, rows, rows + 2 * (size_t)dimensions * (rows - rows / side));
    cl_uint i = 0;
    for (size_t row = 0; row < rows; row++) {
        for (int way = -dimensions; way <= dimensions; way++) {
            size_t gap = way ? gaps[abs(way) - 1] : 0;
            if (way && row / gap % side == (way < 0 ? 0 : side - 1))
                continue;
            a.indices[i] = (cl_uint)(way < 0 ? row - gap : row + gap);
            a.values[i++] = way ? -1 : 2 * (float)dimensions;
        }
        a.starts[row + 1] = i;
    }
    return a;
}

/* A graph whose rows follow a power law: half have under 6 entries, the mean of
 * a large one is about 16, and the longest have up to a quarter of all columns.
 * The first columns are the most used. There are under 32 entries to a row. */
static inline struct csr csr_graph(size_t rows)
{
    cl_uint *starts = allocate(rows + 1, sizeof *starts);
    for (size_t row = 0; row < rows; row++) {
        double rank = (double)(row * 2654435761u % rows) + 0.5;
        double length = 3 * pow((double)rows / rank, 1 / 1.2);
        starts[row + 1] =
            starts[row] + (cl_uint)fmin(length, ceil((double)rows / 4));
    }
    struct csr a = csr_allocate(rows, rows, starts[rows]);
    free(a.starts);
    a.starts = starts;
    for (size_t row = 0; row < rows; row++) {
        cl_uint length = starts[row + 1] - starts[row];
        for (cl_uint k = 0; k < length; k++) {
            double share = (k + (double)random_float(0, 1)) / length;
            a.indices[starts[row] + k] =
                k + (cl_uint)(share * share * (double)(rows - length));
            a.values[starts[row] + k] = random_float(-1, 1);
        }
    }
    return a;
}

/* Row `row` of A x, and the sum of the sizes of its terms. */
static inline double csr_row(const struct csr *a, size_t row, const float *x,
                             double *sizes)
{
    double sum = 0;
    *sizes = 0;
    for (cl_uint i = a->starts[row]; i < a->starts[row + 1]; i++) {
        double term = (double)a->values[i] * x[a->indices[i]];
        sum += term;
        *sizes += fabs(term);
    }
    return sum;
}

/* The worst error in y = A x. Terms cancel, so each row's is measured against
 * the sizes of its terms. A NaN makes it infinite. */
static inline double csr_error(const struct csr *a, const float *x,
                               const float *y)
{
    double worst = 0, sizes;
    for (size_t row = 0; row < a->rows; row++) {
        double error = fabs(y[row] - csr_row(a, row, x, &sizes));
        /* A device may round what is below 1e-38 to zero. */
        worst = isnan(error) ? INFINITY : fmax(worst, error / (sizes + 1e-30));
    }
    return worst;
}

/* What a product must move: each array once. */
static inline double csr_bytes(const struct csr *a)
{
    return 8.0 * a->entries + 8.0 * a->rows + 4.0 * a->columns;
}

/* Print its sizes, and return the length of its longest row. */
static inline cl_uint csr_describe(const struct csr *a, const char *name)
{
    cl_uint longest = 0;
    for (size_t row = 0; row < a->rows; row++)
        if (longest < a->starts[row + 1] - a->starts[row])
            longest = a->starts[row + 1] - a->starts[row];
    printf("The %s: %u x %u, %u entries, %u in the longest row\n", name,
           a->rows, a->columns, a->entries, longest);
    return longest;
}

static inline float *csr_random_vector(size_t count)
{
    float *x = allocate(count, sizeof *x);
    for (size_t i = 0; i < count; i++)
        x[i] = random_float(-1, 1);
    return x;
}

/* ---- Systems, A x = b ---- */

/* A b for which there is an x, even if A is singular. */
static inline float *csr_random_product(const struct csr *a)
{
    float *x = csr_random_vector(a->columns), *b = allocate(a->rows, sizeof *b);
    double sizes;
    for (size_t row = 0; row < a->rows; row++)
        b[row] = (float)csr_row(a, row, x, &sizes);
    free(x);
    return b;
}

/* A b for a square grid: current goes in at two cells and out at two. */
static inline float *csr_charges(size_t side)
{
    float *b = allocate(side * side, sizeof *b);
    b[side * 3 / 10 * side + side * 3 / 10] += 1;
    b[side * 7 / 10 * side + side * 8 / 10] += 0.6f;
    b[side * 6 / 10 * side + side * 4 / 10] -= 1;
    b[side * 2 / 10 * side + side * 7 / 10] -= 0.5f;
    return b;
}

/* Scale rows and columns alike, so that the diagonal is all ones. Or say why A
 * can't be symmetric and positive definite, and return false. It is symmetric
 * if each row gives the same product with a random vector as its column does.
 */
static inline bool csr_balance(struct csr *a)
{
    if (a->rows != a->columns) {
        puts("Not solved: the matrix is not square.");
        return false;
    }
    struct {
        double diagonal, random, difference, sizes;
    } *of = allocate(a->rows, sizeof *of);
    for (size_t row = 0; row < a->rows; row++)
        of[row].random = random_float(1, 2);
    for (size_t row = 0; row < a->rows; row++)
        for (cl_uint i = a->starts[row]; i < a->starts[row + 1]; i++) {
            double value = a->values[i];
            cl_uint column = a->indices[i];
            of[row].diagonal += column == row ? value : 0;
            of[row].difference += value * of[column].random;
            of[column].difference -= value * of[row].random;
            of[row].sizes += fabs(value);
        }
    const char *reason = NULL;
    for (size_t row = 0; row < a->rows; row++)
        if (fabs(of[row].difference) > 1e-6 * of[row].sizes)
            reason = "is not symmetric";
        else if (!reason && of[row].diagonal <= 0)
            reason = "is not positive definite";
    for (size_t row = 0; row < a->rows && !reason; row++)
        for (cl_uint i = a->starts[row]; i < a->starts[row + 1]; i++)
            a->values[i] =
                (float)(a->values[i] /
                        sqrt(of[row].diagonal * of[a->indices[i]].diagonal));
    free(of);
    if (reason)
        printf("Not solved: the matrix %s,\nso conjugate gradients need not "
               "converge.\n",
               reason);
    return !reason;
}

/* Print the residual at steps 25, 50, 100 and so on, and show it as progress
 * at the others. `left` is its square. */
static inline double csr_progress(cl_uint step, double left)
{
    clear_progress();
    if (step > 0 && step % 25 == 0 && (step / 25 & (step / 25 - 1)) == 0)
        printf("Step %5u: a residual of %.0e\n", step, sqrt(left));
    else
        show_progress("Step %5u: a residual of %.0e", step, sqrt(left));
    fflush(stdout);
    return left;
}

/* Whether b - A x is really small beside b. If the solver has not even claimed
 * so, exit with 1. */
static inline bool csr_judge(const struct csr *a, const float *x,
                             const float *b, cl_uint steps, bool converged)
{
    double left = 0, whole = 0, sizes;
    for (size_t row = 0; row < a->rows; row++) {
        left += pow(b[row] - csr_row(a, row, x, &sizes), 2);
        whole += pow(b[row], 2);
    }
    double residual = sqrt(left / whole);
    clear_progress();
    if (!converged)
        die("The system did not converge: after %u steps the residual is "
            "%.0e.\nThe matrix is not positive definite, or too "
            "ill-conditioned for float.",
            steps, residual);
    printf("Stopped after %u steps. The host finds a residual of %.0e.\n",
           steps, residual);
    return residual < 1e-3;
}

#endif
