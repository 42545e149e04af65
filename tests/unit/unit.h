/* cmocka, after the headers that it expects its includer to supply. */
#ifndef WORKBOOK_TESTS_UNIT_H
#define WORKBOOK_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#endif
