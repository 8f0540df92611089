/* Formats an error message. A script can read it and keep it, so it too must be the same on every platform. */
#ifndef SHOVE_BASE_MESSAGE_H
#define SHOVE_BASE_MESSAGE_H

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* As vsnprintf. An invalid number comes last, and if it is a NaN it is "nan": processors differ in the sign that they
 * give one, and C libraries in how they spell it. */
__attribute__((format(printf, 3, 0))) static inline void message_vformat(char *text, size_t size, const char *format,
                                                                         va_list arguments) {
    (void)vsnprintf(text, size, format, arguments);
    const char *last_place = strrchr(format, ' ');
    char *last_word = strrchr(text, ' ');
    if (last_place && last_word && strcmp(last_place, " %g") == 0 && strstr(last_word, "nan"))
        memcpy(last_word, " nan", sizeof " nan");
}

#endif
