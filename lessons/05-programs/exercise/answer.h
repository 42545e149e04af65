#include "workbook.h"

char *try_build(cl_context context, cl_device_id device, const char *text,
                int size, bool *built);
