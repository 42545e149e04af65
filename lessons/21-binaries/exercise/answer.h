#include "workbook.h"

cl_program plug_in(cl_context context, cl_device_id device, cl_program plotter,
                   const char *formula);
