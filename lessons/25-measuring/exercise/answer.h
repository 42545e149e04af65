#include "timing.h"
#include "workbook.h"

double measure(void (*enqueue)(void), void (*finish)(void),
               double (*now)(void));
