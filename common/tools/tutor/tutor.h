/* The kit for an exercise's check.c, in one include. The appendix "Writing an
 * exercise" shows it in use. */
#ifndef TUTOR_H
#define TUTOR_H

#include "workbook.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "barriers.h"
#include "buffers.h"
#include "cases.h"
#include "exercise.h"
#include "feedback.h"
#include "kernels.h"
#include "objects.h"

#ifdef __cplusplus
}
#endif

#endif
