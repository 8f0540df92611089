/* `string.find`, `match`, `gmatch` and `gsub`. */
#include "script/lib/matcher.h"
#include "script/lib/natives.h"

#include <string.h>

static void prepare_matcher(matcher *it, lua_State *L, int subject, int pattern) {
    size_t subject_size = 0, pattern_size = 0;
    it->lua = L;
    it->subject = luaL_checklstring(L, subject, &subject_size);
    it->pattern = luaL_checklstring(L, pattern, &pattern_size);
    it->subject_end = it->subject + subject_size;
    it->pattern_end = it->pattern + pattern_size;
    it->capture_count = 0;
}

static bool take_anchor(matcher *it) {
    bool anchored = *it->pattern == '^';
    it->pattern += anchored;
    return anchored;
}

/* From 0. It may be one beyond the subject's end, where nothing matches. */
static ptrdiff_t take_start(const matcher *it, int index) {
    lua_Integer size = it->subject_end - it->subject, given = luaL_optinteger(it->lua, index, 1);
    if (given > 0)
        return given > size + 1 ? size + 1 : given - 1;
    return given == 0 || given < -size ? 0 : size + given;
}

/* With no captures, the whole match is the first. */
static void push_capture(const matcher *it, int index, const char *start, const char *end) {
    if (index >= it->capture_count && index > 0)
        script_fail(it->lua, "invalid capture index %%%d in replacement string", index + 1);
    capture found = it->capture_count ? it->captures[index] : (capture){start, end};
    spend(it->lua, 4);
    if (!found.end)
        script_fail(it->lua, "unfinished capture");
    if (found.is_position)
        lua_pushinteger(it->lua, found.start - it->subject + 1);
    else
        lua_pushlstring(it->lua, found.start, (size_t)(found.end - found.start));
}

static int push_captures(const matcher *it, int least, const char *start, const char *end) {
    int count = it->capture_count > least ? it->capture_count : least;
    luaL_checkstack(it->lua, count, "too many captures");
    for (int index = 0; index < count; index++)
        push_capture(it, index, start, end);
    return count;
}

static const char *try_plain(matcher *it, const char *start) {
    ptrdiff_t size = it->pattern_end - it->pattern;
    bool may_match = size <= it->subject_end - start && (!size || *start == *it->pattern);
    if (may_match || (start - it->subject) % 4 == 0)
        spend(it->lua, 1 + (may_match ? size / BYTES_READ : 0));
    return may_match && memcmp(start, it->pattern, (size_t)size) == 0 ? start + size : NULL;
}

static bool is_plain(const matcher *it) {
    spend(it->lua, (it->pattern_end - it->pattern) / BYTES_MADE);
    for (const char *at = it->pattern; at < it->pattern_end; at++)
        if (*at && strchr("^$*+?.([%-", *at))
            return false;
    return true;
}

static int search(lua_State *L, bool wants_place) {
    matcher it;
    prepare_matcher(&it, L, 1, 2);
    bool plain = wants_place && (lua_toboolean(L, 4) || is_plain(&it)), anchored = !plain && take_anchor(&it);
    for (ptrdiff_t offset = take_start(&it, 3); offset <= it.subject_end - it.subject; offset++) {
        const char *start = it.subject + offset, *end = (plain ? try_plain : matcher_try)(&it, start);
        if (end && !wants_place)
            return push_captures(&it, 1, start, end);
        if (end) {
            lua_pushinteger(L, offset + 1);
            lua_pushinteger(L, end - it.subject);
            return 2 + push_captures(&it, 0, start, end);
        }
        if (anchored)
            break;
    }
    lua_pushnil(L);
    return 1;
}

static int string_find(lua_State *L) { return search(L, true); }
static int string_match(lua_State *L) { return search(L, false); }

enum { SUBJECT = 2, PATTERN, NEXT_START, LAST_END };

/* An empty match is passed over where the last one ended. */
static int next_match(lua_State *L) {
    matcher it;
    prepare_matcher(&it, L, lua_upvalueindex(SUBJECT), lua_upvalueindex(PATTERN));
    lua_Integer last_end = lua_tointeger(L, lua_upvalueindex(LAST_END));
    for (lua_Integer offset = lua_tointeger(L, lua_upvalueindex(NEXT_START)); offset <= it.subject_end - it.subject;
         offset++) {
        const char *end = matcher_try(&it, it.subject + offset);
        if (!end || end - it.subject == last_end)
            continue;
        lua_pushinteger(L, end - it.subject);
        lua_copy(L, -1, lua_upvalueindex(NEXT_START));
        lua_replace(L, lua_upvalueindex(LAST_END));
        return push_captures(&it, 1, it.subject + offset, end);
    }
    return 0;
}

static int string_gmatch(lua_State *L) {
    static const native NEXT_MATCH = {"gmatch", next_match};
    matcher it;
    prepare_matcher(&it, L, 1, 2);
    ptrdiff_t start = take_start(&it, 3);
    lua_settop(L, 2);
    lua_pushinteger(L, start);
    lua_pushinteger(L, -1);
    push_native(L, &NEXT_MATCH, 4);
    return 1;
}

static void add_bytes(luaL_Buffer *result, const char *start, const char *end) {
    spend_on_buffer(result, (size_t)(end - start));
    luaL_addlstring(result, start, (size_t)(end - start));
}

static void add_top(luaL_Buffer *result) {
    size_t size = 0;
    lua_tolstring(result->L, -1, &size);
    spend_on_buffer(result, size);
    luaL_addvalue(result);
}

enum { REPLACEMENT = 3 };

static void add_template(const matcher *it, luaL_Buffer *result, const char *start, const char *end) {
    size_t size = 0;
    const char *at = lua_tolstring(it->lua, REPLACEMENT, &size), *last = at + size;
    for (const char *mark = NULL; (mark = memchr(at, '%', (size_t)(last - at))); at = mark + 2) {
        add_bytes(result, at, mark + (mark[1] == '%'));
        if (mark[1] == '0') {
            add_bytes(result, start, end);
        } else if (mark[1] >= '1' && mark[1] <= '9') {
            push_capture(it, mark[1] - '1', start, end);
            add_top(result);
        } else if (mark[1] != '%') {
            script_fail(it->lua, "invalid use of '%%' in replacement string");
        }
    }
    add_bytes(result, at, last);
}

static void add_replacement(const matcher *it, luaL_Buffer *result, const char *start, const char *end) {
    lua_State *L = it->lua;
    if (lua_isstring(L, REPLACEMENT)) {
        add_template(it, result, start, end);
        return;
    }
    if (lua_istable(L, REPLACEMENT)) {
        push_capture(it, 0, start, end);
        lua_gettable(L, REPLACEMENT);
    } else {
        lua_pushvalue(L, REPLACEMENT);
        lua_call(L, push_captures(it, 1, start, end), 1);
    }
    if (lua_isstring(L, -1)) {
        add_top(result);
    } else if (lua_toboolean(L, -1)) {
        script_fail(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
    } else {
        lua_pop(L, 1);
        add_bytes(result, start, end);
    }
}

static int string_gsub(lua_State *L) {
    matcher it;
    prepare_matcher(&it, L, 1, 2);
    luaL_argexpected(L, lua_isstring(L, REPLACEMENT) || lua_istable(L, REPLACEMENT) || lua_isfunction(L, REPLACEMENT),
                     REPLACEMENT, "string/function/table");
    lua_Integer most = luaL_optinteger(L, 4, LUA_MAXINTEGER), count = 0;
    bool anchored = take_anchor(&it);
    const char *copied = it.subject;
    luaL_Buffer result;
    luaL_buffinit(L, &result);
    for (const char *at = it.subject; count < most;) {
        const char *end = matcher_try(&it, at);
        if (end && (!count || end != copied)) {
            add_bytes(&result, copied, at);
            add_replacement(&it, &result, at, end);
            count++;
            at = copied = end;
        } else if (at++ == it.subject_end) {
            break;
        }
        if (anchored)
            break;
    }
    add_bytes(&result, copied, it.subject_end);
    luaL_pushresult(&result);
    lua_pushinteger(L, count);
    return 2;
}

const native PATTERN_NATIVES[] = {{"find", string_find, 4},
                                  {"gmatch", string_gmatch, 8},
                                  {"gsub", string_gsub, 8},
                                  {"match", string_match, 4},
                                  {NULL}};
