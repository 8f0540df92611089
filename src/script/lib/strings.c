/* The `string` and `utf8` libraries, apart from patterns. A long string is also paid for when it is made. */
#include "script/lib/natives.h"
#include "script/limits/heap.h"

#include <lualib.h>
#include <string.h>

static int string_rep(lua_State *L) {
    size_t size = 0, gap = 0;
    luaL_checklstring(L, 1, &size);
    double count = (double)luaL_checkinteger(L, 2);
    luaL_optlstring(L, 3, "", &gap);
    spend_much(L, count / 2);
    if (count > 0 && count * (double)(size + gap) - (double)gap > (double)heap_longest_string(vm_of(L)))
        script_fail(L, "a string may have at most %zu bytes", heap_longest_string(vm_of(L)));
    return call_stock(L);
}

/* `%s` gets text with no address in it, and `%p` is refused. */
static int string_format(lua_State *L) {
    enum { ITEM_WORK = 20, WIDE_WORK = 1000 }; /* the second is for digits far from the point */
    size_t size = 0, total = 0;
    const char *at = luaL_checklstring(L, 1, &size), *end = at + size;
    spend(L, (int64_t)size / BYTES_MADE);
    for (int index = 2; (at = memchr(at, '%', (size_t)(end - at))) && index <= lua_gettop(L); at++) {
        size_t flags = strspn(++at, "-+ #.0123456789");
        if ((at += flags) == end)
            break;
        if (*at == '%')
            continue;
        if (*at == 'p')
            script_fail(L, "'%%p' is not allowed: addresses differ from run to run");
        if (*at == 's') {
            push_text(L, index, NULL);
            lua_replace(L, index);
        }
        double number = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : 0;
        if (isnan(number)) {
            lua_pushnumber(L, fabs(number));
            lua_replace(L, index);
        }
        size_t length = lua_type(L, index) == LUA_TSTRING ? lua_rawlen(L, index) : 0;
        spend(L, (fabs(number) > 1e30 || flags > 5 ? WIDE_WORK : ITEM_WORK) +
                     (int64_t)length / (*at == 's' ? BYTES_READ : 1));
        if ((total += length) > heap_longest_string(vm_of(L)))
            script_fail(L, "a string may have at most %zu bytes", heap_longest_string(vm_of(L)));
        index++;
    }
    return call_stock(L);
}

/* A format can ask for any amount of padding, as in "c2000000000". */
static int string_pack(lua_State *L) {
    size_t size = 0;
    const char *format = luaL_checklstring(L, 1, &size);
    double number = 0, total = 0;
    spend(L, 2 * (int64_t)size);
    for (size_t i = 0; i <= size; i++) {
        bool is_digit = format[i] >= '0' && format[i] <= '9';
        total += is_digit ? 0 : number;
        number = is_digit ? 10 * number + (format[i] - '0') : 0;
    }
    spend_much(L, total / BYTES_MADE);
    return call_stock_on_strings(L);
}

static int string_unpack(lua_State *L) {
    size_t size = 0;
    luaL_checklstring(L, 1, &size);
    spend(L, 2 * (int64_t)size);
    return call_stock_on_strings(L);
}

static const native STRING_NATIVES[] = {{"byte", call_stock},
                                        {"char", call_stock, 4},
                                        {"format", string_format, 8},
                                        {"len", call_stock},
                                        {"lower", call_stock_on_strings, 4},
                                        {"pack", string_pack, 8},
                                        {"packsize", string_unpack},
                                        {"rep", string_rep, 4},
                                        {"reverse", call_stock_on_strings, 4},
                                        {"sub", call_stock, 4},
                                        {"unpack", string_unpack, 4},
                                        {"upper", call_stock_on_strings, 4},
                                        {NULL}};

static const native ARITHMETIC[] = {
    {"__add", call_stock_on_strings, 8},  {"__sub", call_stock_on_strings, 8}, {"__mul", call_stock_on_strings, 8},
    {"__div", call_stock_on_strings, 8},  {"__mod", call_stock_on_strings, 8}, {"__pow", call_stock_on_strings, 8},
    {"__idiv", call_stock_on_strings, 8}, {"__unm", call_stock_on_strings, 8}, {NULL}};

static const native UTF8_NATIVES[] = {
    {"char", call_stock, 4},        {"codepoint", call_stock},         {"codes", call_stock},
    {"len", call_stock_on_strings}, {"offset", call_stock_on_strings}, {NULL}};

static void push_library(lua_State *L, lua_CFunction open, const native *natives) {
    lua_pushcfunction(L, open);
    lua_call(L, 0, 1);
    lua_newtable(L);
    add_stock_natives(L, natives, -2);
}

/* Strings' methods come from the VM's table, of which scripts only get copies. */
void open_strings(lua_State *L) {
    int globals = lua_gettop(L);
    push_library(L, luaopen_string, STRING_NATIVES);
    add_natives(L, PATTERN_NATIVES);
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    add_stock_natives(L, ARITHMETIC, -1);
    lua_pushvalue(L, -3);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 2);
    lua_setfield(L, globals, "string");

    push_library(L, luaopen_utf8, UTF8_NATIVES);
    lua_getfield(L, -2, "charpattern");
    lua_setfield(L, -2, "charpattern");
    lua_setfield(L, globals, "utf8");
    lua_settop(L, globals);
}
