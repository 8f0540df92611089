#include "formats/json/inspect.h"

#include "formats/files/number.h"

static phrase describe_scalar(const json_t *json) {
    phrase result;
    if (json_is_string(json))
        snprintf(result.text, sizeof result.text, "the text %s", quote(json_string_value(json)).text);
    else if (json_is_number(json))
        snprintf(result.text, sizeof result.text, "%s", number(json_number_value(json)).text);
    else
        snprintf(result.text, sizeof result.text, "%s",
                 json_is_object(json)  ? "{...}"
                 : json_is_array(json) ? "[...]"
                 : json_is_null(json)  ? "null"
                 : json_is_true(json)  ? "true"
                                       : "false");
    return result;
}

phrase describe_json(const json_t *json) {
    if (!json_is_array(json))
        return describe_scalar(json);
    phrase result;
    size_t count = json_array_size(json), odd = 0;
    while (odd < count && json_is_number(json_array_get(json, odd)))
        odd++;
    if (odd < count)
        snprintf(result.text, sizeof result.text, "a list that holds %.200s",
                 describe_scalar(json_array_get(json, odd)).text);
    else
        snprintf(result.text, sizeof result.text, "a list of %zu number%s", count, count == 1 ? "" : "s");
    return result;
}

bool read_numbers(const json_t *json, size_t count, double *numbers) {
    if (json_array_size(json) != count)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!json_is_number(json_array_get(json, i)))
            return false;
        numbers[i] = json_number_value(json_array_get(json, i));
    }
    return true;
}
