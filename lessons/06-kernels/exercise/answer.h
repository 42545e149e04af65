#include "workbook.h"

bool run_named(cl_command_queue queue, cl_program program, const char *name,
               cl_mem data, size_t first, size_t last);
