#include "script/lib/matcher.h"

#include "script/limits/meter.h"

#include <string.h>

enum { MAX_DEPTH = 200 };

static bool within(int c, int low, int high) { return c >= low && c <= high; }

/* Whether `%letter` stands for the character. The classes are ASCII's in every locale. */
static bool in_class(unsigned char letter, unsigned char c) {
    bool alphabetic = within(c | 0x20, 'a', 'z'), digit = within(c, '0', '9'), inside = false;
    switch (within(letter, 'A', 'Z') ? letter | 0x20 : letter) {
    case 'a':
        inside = alphabetic;
        break;
    case 'c':
        inside = c < ' ' || c == 127;
        break;
    case 'd':
        inside = digit;
        break;
    case 'g':
        inside = within(c, '!', '~');
        break;
    case 'l':
        inside = within(c, 'a', 'z');
        break;
    case 'p':
        inside = within(c, '!', '~') && !alphabetic && !digit;
        break;
    case 's':
        inside = c == ' ' || within(c, '\t', '\r');
        break;
    case 'u':
        inside = within(c, 'A', 'Z');
        break;
    case 'w':
        inside = alphabetic || digit;
        break;
    case 'x':
        inside = digit || within(c | 0x20, 'a', 'f');
        break;
    default:
        return letter == c;
    }
    return inside != within(letter, 'A', 'Z');
}

/* What stands for one character: a literal, `.`, a class or a set. */
typedef struct atom {
    const unsigned char *start, *end;
} atom;

static atom read_atom(const matcher *it, const char *start) {
    const char *at = start + 1;
    if (*start == '%' && at++ == it->pattern_end)
        script_fail(it->lua, "malformed pattern (ends with '%%')");
    if (*start == '[') {
        const char *first = at + (*at == '^');
        for (at = first; at < it->pattern_end && (*at != ']' || at == first);)
            at += *at == '%' ? 2 : 1;
        if (at++ >= it->pattern_end)
            script_fail(it->lua, "malformed pattern (missing ']')");
    }
    spend(it->lua, 1 + (at - start) / 4);
    return (atom){(const unsigned char *)start, (const unsigned char *)at};
}

static bool in_set(atom set, unsigned char c) {
    bool negated = set.start[1] == '^', found = false;
    const unsigned char *last = set.end - 1;
    for (const unsigned char *at = set.start + 1 + negated; at < last && !found;) {
        int width = *at == '%' ? 2 : at[1] == '-' && at + 2 < last ? 3 : 1;
        found = width == 2 ? in_class(at[1], c) : within(c, at[0], at[width - 1]);
        at += width;
    }
    return found != negated;
}

static bool fits(const matcher *it, atom one, const char *at) {
    spend(it->lua, 1 + (one.end - one.start) / 4);
    if (at == it->subject_end)
        return false;
    unsigned char c = (unsigned char)*at, first = *one.start;
    return first == '[' ? in_set(one, c) : first == '%' ? in_class(one.start[1], c) : first == '.' || first == c;
}

static const char *match_rest(matcher *it, const char *at, const char *item);

static const char *repeat(matcher *it, const char *at, atom one) {
    const char *rest = (const char *)one.end + 1, *end = NULL;
    char quantifier = (char)*one.end;
    if (quantifier == '-') {
        while (!(end = match_rest(it, at, rest)) && fits(it, one, at))
            at++;
        return end;
    }
    ptrdiff_t count = 0, least = quantifier == '+';
    while (fits(it, one, at + count))
        count++;
    for (; count >= least && !end; count--)
        end = match_rest(it, at + count, rest);
    return end;
}

static const char *open_capture(matcher *it, const char *at, const char *item) {
    if (it->capture_count == MAX_CAPTURES)
        script_fail(it->lua, "too many captures");
    bool is_position = item[1] == ')';
    it->captures[it->capture_count++] = (capture){at, is_position ? at : NULL, is_position};
    const char *end = match_rest(it, at, item + 1 + is_position);
    it->capture_count -= !end;
    return end;
}

static const char *close_capture(matcher *it, const char *at, const char *item) {
    int index = it->capture_count - 1;
    while (index >= 0 && it->captures[index].end)
        index--;
    if (index < 0)
        script_fail(it->lua, "invalid pattern capture");
    it->captures[index].end = at;
    const char *end = match_rest(it, at, item + 1);
    if (!end)
        it->captures[index].end = NULL;
    return end;
}

static const char *pass_balanced(const matcher *it, const char *at, const char *item) {
    if (it->pattern_end - item < 4)
        script_fail(it->lua, "malformed pattern (missing arguments to '%%b')");
    if (at == it->subject_end || *at != item[2])
        return NULL;
    size_t open = 1;
    while (open && ++at < it->subject_end) {
        spend(it->lua, 1);
        open += *at == item[3] ? (size_t)-1 : *at == item[2];
    }
    return open ? NULL : at + 1;
}

static const char *pass_copy(const matcher *it, const char *at, int index) {
    if (index < 0 || index >= it->capture_count || !it->captures[index].end)
        script_fail(it->lua, "invalid capture index %%%d", index + 1);
    const capture *earlier = &it->captures[index];
    ptrdiff_t size = earlier->end - earlier->start;
    spend(it->lua, 1 + size / BYTES_READ);
    bool same = !earlier->is_position && size <= it->subject_end - at && memcmp(earlier->start, at, (size_t)size) == 0;
    return same ? at + size : NULL;
}

/* For `%b`, `%f` and `%1`, which never need a second try. Moves `*item` past it. */
static const char *pass_special(const matcher *it, const char *at, const char **item) {
    const char *start = *item;
    if (start[1] != 'f') {
        const char *end = start[1] == 'b' ? pass_balanced(it, at, start) : pass_copy(it, at, start[1] - '1');
        *item += start[1] == 'b' ? 4 : 2;
        return end;
    }
    if (start[2] != '[')
        script_fail(it->lua, "missing '[' after '%%f' in pattern");
    atom set = read_atom(it, start + 2);
    *item = (const char *)set.end;
    return !in_set(set, at == it->subject ? 0 : (unsigned char)at[-1]) && in_set(set, (unsigned char)*at) ? at : NULL;
}

static const char *match_items(matcher *it, const char *at, const char *item) {
    while (at && item < it->pattern_end) {
        if (*item == '(' || *item == ')')
            return (*item == '(' ? open_capture : close_capture)(it, at, item);
        if (*item == '$' && item + 1 == it->pattern_end)
            return at == it->subject_end ? at : NULL;
        if (*item == '%' && (item[1] == 'b' || item[1] == 'f' || within(item[1], '0', '9'))) {
            at = pass_special(it, at, &item);
            continue;
        }
        atom one = read_atom(it, item);
        item = (const char *)one.end;
        if (*item == '*' || *item == '+' || *item == '-')
            return repeat(it, at, one);
        bool fitting = fits(it, one, at);
        if (*item != '?') {
            at = fitting ? at + 1 : NULL;
            continue;
        }
        item++;
        const char *end = fitting ? match_rest(it, at + 1, item) : NULL;
        if (end)
            return end;
    }
    return at;
}

static const char *match_rest(matcher *it, const char *at, const char *item) {
    spend(it->lua, 1);
    if (++it->depth > MAX_DEPTH)
        script_fail(it->lua, "pattern too complex");
    const char *end = match_items(it, at, item);
    it->depth--;
    return end;
}

const char *matcher_try(matcher *it, const char *start) {
    it->depth = it->capture_count = 0;
    return match_rest(it, start, it->pattern);
}
