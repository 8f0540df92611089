#include "formats/files/number.h"

#include "base/math/arithmetic.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__extension__ typedef unsigned __int128 uint128;

/* The powers of ten that a double holds exactly. */
static const double TENS[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9, 1e10,
                              1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20};

#ifdef _WIN32
static bool enter_c_locale(c_locale *scope) {
    const char *name = setlocale(LC_ALL, NULL);
    scope->previous = NULL;
    if (strcmp(name, "C") == 0)
        return true;
    scope->previous = strdup(name);
    if (!scope->previous)
        return false;
    scope->sharing = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    setlocale(LC_ALL, "C");
    return true;
}

static void leave_c_locale(c_locale *scope) {
    if (!scope->previous)
        return;
    setlocale(LC_ALL, scope->previous);
    _configthreadlocale(scope->sharing);
    free(scope->previous);
}
#else
static bool enter_c_locale(c_locale *scope) {
    scope->plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!scope->plain)
        return false;
    scope->previous = uselocale(scope->plain);
    return true;
}

static void leave_c_locale(c_locale *scope) {
    uselocale(scope->previous);
    freelocale(scope->plain);
}
#endif

bool c_locale_begin(c_locale *scope) {
    if (!enter_c_locale(scope))
        return false;
    scope->arithmetic = arithmetic_reset();
    return true;
}

void c_locale_end(c_locale *scope) {
    arithmetic_restore(&scope->arithmetic);
    leave_c_locale(scope);
}

/* The whole number nearest to size * 10^decimals, for a size from 1e-4 to 1e15. */
static uint64_t scaled_digits(double size, int decimals) {
    int exponent = 0;
    uint128 exact = (uint64_t)(frexp(size, &exponent) * 0x1p53);
    exact *= (uint128)(uint64_t)TENS[decimals / 2] * (uint64_t)TENS[decimals - decimals / 2];
    return (uint64_t)(((exact >> (52 - exponent)) + 1) >> 1);
}

static number_text fixed_point(bool negative, uint64_t digits, int decimals) {
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    number_text result = {"-"};
    char text[sizeof result.text], *at = text + sizeof text;
    for (int location = 0; digits || location <= decimals; location++, digits /= 10) {
        if (location && location == decimals)
            *--at = '.';
        *--at = (char)('0' + digits % 10);
    }
    memcpy(result.text + negative, at, (size_t)(text + sizeof text - at));
    return result;
}

/* Many times faster than printing and parsing. The quotient of two exact doubles is rounded as strtod would round. */
static number_text ordinary_number(double value) {
    double size = fabs(value);
    int decimals = 0;
    while (decimals < 18 && size * TENS[decimals] < 1e14)
        decimals++;
    for (int most = decimals + 2;; decimals++) {
        uint64_t digits = scaled_digits(size, decimals);
        if (decimals == most || (digits <= UINT64_C(1) << 53 && (double)digits / TENS[decimals] == size))
            return fixed_point(value < 0, digits, decimals);
    }
}

number_text number(double value) {
    if (value == 0)
        return signbit(value) ? (number_text){"-0.0"} : (number_text){"0"};
    if (fabs(value) >= 1e-4 && fabs(value) < 1e15)
        return ordinary_number(value);
    /* Any decimal of 15 digits survives a trip through a double, and any double survives one through 17. */
    number_text result;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(result.text, sizeof result.text, "%.*g", digits, value);
        if (strtod(result.text, NULL) == value)
            break;
    }
    return result;
}
