/* Numbers as text, with a decimal point whatever locale the host has chosen. */
#ifndef SHOVE_FORMATS_FILES_NUMBER_H
#define SHOVE_FORMATS_FILES_NUMBER_H

#include <fenv.h>
#include <locale.h>
#include <stdbool.h>

/* Between these two calls the calling thread, and no other, uses the C locale and the default rounding. */
typedef struct c_locale {
#ifdef _WIN32
    char *previous; /* null if it was the C locale */
    int sharing;
#else
    locale_t plain, previous;
#endif
    fenv_t arithmetic;
} c_locale;

bool c_locale_begin(c_locale *scope); /* false when out of memory */
void c_locale_end(c_locale *scope);

typedef struct number_text {
    char text[32];
} number_text;

/* Short text that reads back as the same double. It needs the C locale. Use as `number(x).text`. */
number_text number(double value);

#endif
