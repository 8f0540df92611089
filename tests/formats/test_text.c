#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/hash.h"
#include "formats/diagnostics/message.h"
#include "formats/files/number.h"
#include "formats/json/packed.h"

static void numbers_round_trip_and_stay_short(void **state) {
    (void)state;
    assert_string_equal(number(0.1).text, "0.1");
    assert_string_equal(number(-20).text, "-20");
    assert_string_equal(number(0.1 + 0.2).text, "0.30000000000000004");
    uint64_t bits = 1;
    for (int i = 0; i < 5000; i++) {
        double value = 0;
        bits = hash_word(bits, 1);
        memcpy(&value, &bits, sizeof value);
        if (isfinite(value))
            assert_true(strtod(number(value).text, NULL) == value);
        /* The same digits in the range that has its own printer, and a short decimal there. */
        double ordinary = ldexp((double)(bits >> 11), (int)(bits % 68) - 68);
        assert_true(strtod(number(ordinary).text, NULL) == ordinary);
        char decimal[32];
        snprintf(decimal, sizeof decimal, "%.*g", 1 + i % 15, ordinary);
        if (!strchr(decimal, 'e'))
            assert_string_equal(number(strtod(decimal, NULL)).text, decimal);
    }
}

static void bytes_are_packed_as_rfc_4648_has_them(void **state) {
    (void)state;
    const char *const packed[] = {"", "Zg==", "Zm8=", "Zm9v", "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    file_text bytes;
    for (size_t size = 0; size <= 6; size++) {
        json_t *json = pack_bytes("foobar", size);
        assert_string_equal(json_string_value(json), packed[size]);
        assert_true(unpack_bytes(json, &bytes) && bytes.length == size && memcmp(bytes.bytes, "foobar", size) == 0);
        free(bytes.bytes);
        json_decref(json);
    }
    const char *const damaged[] = {"Zg=", "Z===", "Zm 9", "Zg==Zg=="};
    for (size_t i = 0; i < 4; i++) {
        json_t *json = json_string(damaged[i]);
        assert_false(unpack_bytes(json, &bytes));
        json_decref(json);
    }
}

static void malformed_utf8_is_recognised(void **state) {
    (void)state;
    uint32_t code = 0;
    assert_int_equal(utf8_decode("\xf0\x9f\x93\xa6", &code), 4);
    assert_int_equal(code, 0x1f4e6);
    const char *const malformed[] = {"\x80", "\xc3", "\xc0\xaf", "\xe0\x80\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80"};
    for (size_t i = 0; i < sizeof malformed / sizeof *malformed; i++)
        assert_int_equal(utf8_decode(malformed[i], &code), 0);
}

static void quoted_text_holds_no_control_characters(void **state) {
    (void)state;
    assert_string_equal(quote("café \"a\\b\"").text, "\"café \\\"a\\\\b\\\"\"");
    assert_string_equal(quote("\x1b[2J\n\xc2\x9b\xff").text, "\"\\u001b[2J\\n\\u009b\\ufffd\"");
}

static void long_text_is_cut_between_characters(void **state) {
    (void)state;
    char text[601] = "";
    for (size_t i = 0; i < 200; i++)
        memcpy(text + 3 * i, "€", sizeof "€");
    quoted cut = quote(text);
    assert_string_equal(cut.text + strlen(cut.text) - 7, "€...\"");
}

static void advice_suggests_what_is_close_and_otherwise_lists(void **state) {
    (void)state;
    const char *const choices[] = {"stop", "loop", "ping_pong", NULL};
    assert_string_equal(choice_hint("lopo", choices).text, "; did you mean \"loop\"?");
    assert_string_equal(choice_hint("Ping-Pong", choices).text, "; did you mean \"ping_pong\"?");
    assert_string_equal(choice_hint("bounce", choices).text, "; use \"stop\", \"loop\" or \"ping_pong\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_round_trip_and_stay_short),
        cmocka_unit_test(bytes_are_packed_as_rfc_4648_has_them),
        cmocka_unit_test(malformed_utf8_is_recognised),
        cmocka_unit_test(quoted_text_holds_no_control_characters),
        cmocka_unit_test(long_text_is_cut_between_characters),
        cmocka_unit_test(advice_suggests_what_is_close_and_otherwise_lists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
