/* Why a shape could not be made. */
#ifndef SHOVE_GEOMETRY_ERROR_H
#define SHOVE_GEOMETRY_ERROR_H

#include "shove/types.h"

/* A message such as `"points" all lie in one plane, so they enclose no volume`. */
typedef struct shape_error {
    char text[200];
} shape_error;

/* Each fills in the error and returns its status. */
__attribute__((format(printf, 2, 3))) shove_status shape_invalid(shape_error *error, const char *format, ...);
shove_status shape_out_of_memory(shape_error *error);

#endif
