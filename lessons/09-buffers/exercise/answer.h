#include "workbook.h"

void ring_put(cl_command_queue queue, cl_mem ring, size_t places, size_t start,
              const cl_int *readings, size_t count);
void ring_get(cl_command_queue queue, cl_mem ring, size_t places, size_t start,
              cl_int *readings, size_t count);
