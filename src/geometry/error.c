/* The messages of shapes that could not be made. */
#include "geometry/error.h"

#include "base/message.h"

shove_status shape_invalid(shape_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    message_vformat(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    return SHOVE_INVALID;
}

shove_status shape_out_of_memory(shape_error *error) {
    *error = (shape_error){"there is not enough memory for the shape"};
    return SHOVE_OUT_OF_MEMORY;
}
