/* The functions that scripts can call. Each is metered, and gives the same result on every machine and run. */
#ifndef SHOVE_SCRIPT_LIB_NATIVES_H
#define SHOVE_SCRIPT_LIB_NATIVES_H

#include "script/limits/meter.h"

typedef struct native {
    const char *name; /* null ends a list */
    lua_CFunction call;
    int work;     /* beyond that of any call */
    bool changes; /* it changes the world, and so is refused to a chunk that runs afresh */
} native;

/* Pops `upvalues` values, which become the upvalues from 2 on, and pushes the function. */
void push_native(lua_State *L, const native *it, int upvalues);
/* Adds them to the table on top. */
void add_natives(lua_State *L, const native *list);
/* The same, and each has its namesake in the table at `stock` for `call_stock`. */
void add_stock_natives(lua_State *L, const native *list, int stock);
/* Runs Lua's own function on the arguments as they stand. The second first charges for reading each string. */
int call_stock(lua_State *L);
int call_stock_on_strings(lua_State *L);
/* What a function that would change the world returns to a chunk that runs afresh. */
int refuse_change(lua_State *L);

/* Each adds to the globals, which are on top of the stack. */
void open_libraries(lua_State *L);
void open_base(lua_State *L);
void open_metatables(lua_State *L);
void open_order(lua_State *L);
void open_coroutines(lua_State *L);
void open_strings(lua_State *L);
void open_tables(lua_State *L);
void open_maths(lua_State *L);
extern const native PATTERN_NATIVES[];

/* As `tostring`, which shows no addresses. */
const char *push_text(lua_State *L, int index, size_t *size);
/* Pushes the metamethod that the script knows the value to have; false, with nothing pushed, if there is none. */
bool push_metamethod(lua_State *L, int index, const char *name);
/* Pushes a list of the keys of a table or a view of mail, in the order of `pairs`, and gives its length. */
lua_Integer push_sorted_keys(lua_State *L, int index);
/* As `lua_rawget`, except that a view of mail has what it shows. */
int push_own_field(lua_State *L, int index);

/* Meters an addition to a string, which must not grow too long. */
void spend_on_buffer(luaL_Buffer *buffer, size_t added);

#endif
