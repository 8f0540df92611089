/* What the script library keeps for a world. All of it stands outside snapshots.
 *
 * Each owner has a VM: one Lua state, with the libraries made once. Each script in it has its own globals, and gets
 * no value that another script could change. Scripts never run inside each other. */
#ifndef SHOVE_SCRIPT_ENGINE_H
#define SHOVE_SCRIPT_ENGINE_H

#include "shove/script.h"
#include "world/errors.h"

#include <lauxlib.h>
#include <locale.h>
#include <lua.h>
#include <string.h>

typedef struct engine engine;
typedef struct script_vm script_vm;

/* A handler's number is also where its name stands on a VM's main stack. */
typedef enum handler {
    ON_START = 2,
    ON_RESUME,
    ON_STEP,
    ON_TOUCH,
    ON_ENTER,
    ON_LEAVE,
    ON_CRUSH,
    ON_BREAK,
    ON_MAIL,
    ON_INPUT,
} handler;
enum { STACK_ERROR_HANDLER = 1, STACK_BASE = ON_INPUT };

/* How many lines may still enter the log. */
typedef struct rate_limit {
    double used;
    uint64_t step;
    bool spent; /* the log has said so */
} rate_limit;

/* What a step reads is in the first cache line. */
typedef struct script {
    script_vm *vm;
    shove_id id;
    uint64_t period; /* in which `work` was done */
    int64_t work;
    const char *hints[2]; /* where its globals and its `on_step` were, only ever to be prefetched */
    int globals;          /* a reference in the registry */
    uint32_t holds;
    bool retired; /* it runs no more, and goes when nothing holds it */
    bool stepping;
    bool has_big_values;  /* so that one instruction may take long */
    uint32_t generation;  /* its mailbox's, when it began */
    size_t bytes;         /* of the blocks that it caused to be made, which hold it too */
    uint64_t last_random; /* for what is left of a call after it is retired */
    rate_limit lines;
} script;

/* What a VM keeps in its registry. The first ones are metatables. */
typedef enum vm_item {
    META_VEC,
    META_QUAT,
    META_FRAME,
    META_HANDLE,
    META_GROUP,
    META_GUN,
    META_BLUEPRINT,
    META_VIEW,    /* of a table that stands for part of a mailbox */
    META_USER,    /* of every table to which a script has given one */
    META_GLOBALS, /* of a script's globals, which it fills on demand */
    META_WEAK,
    ITEM_GLOBALS,
    ITEM_HANDLES,
    ITEM_CHUNKS,
    ITEM_CURSORS, /* where `next` is in each table, during one call; false for none */
    ITEM_ANCHORS, /* keeps alive what descriptors point to, during one call to the world; false for none */
    ITEM_COUNT,
} vm_item;

struct script_vm {
    engine *engine;
    lua_State *lua;
    uint32_t account;
    uint32_t scripts;
    uint64_t period; /* that the next five are about */
    int64_t work, pool, share, cap;
    bool refunded;
    bool stalled;   /* its scripts are skipped until it has paid off its hidden time */
    bool over_size; /* it needs an audit */
    double hidden_seconds;
    uint64_t debt_step, pardon_step, doubt_step;
    size_t bytes, base_bytes, noted_bytes, budget;
    uint64_t serial;
    const void *last_block;
    ptrdiff_t block_offsets[LUA_NUMTYPES]; /* from a value's block to what `lua_topointer` gives */
    int items[ITEM_COUNT];
    int members[SHOVE_KIND_PART + 1]; /* references to what each name means, for each kind */
    const void *addresses[ITEM_COUNT];
    rate_limit lines, errors;
};

/* Budgets are for one period: a step, the loading of a world, or one input between steps. */
typedef enum period_kind { PERIOD_STEP, PERIOD_LOAD, PERIOD_INPUT } period_kind;

/* About the one call of a script that is under way. */
typedef struct call_state {
    script *script;
    lua_State *thread;
    int64_t work_left, work_given;
    bool halted;    /* nothing that it does can go on */
    bool read_only; /* its chunk is running afresh */
    bool refused, has_cursors, has_anchors;
    unsigned guards; /* the pcalls that it is inside */
    unsigned fine_ticks, shape_depth;
    const shove_event *event;
    char reason[160], where[LUA_IDSIZE + 16];
} call_state;

/* For finding time that no counted work explains. */
typedef struct stopwatch {
    bool started;
    long tick;
    double seconds; /* of this thread's processor time */
    double credit;  /* the seconds that the calls which ended since then explain */
    int64_t work;   /* of the present call, until then */
} stopwatch;

typedef struct log_state {
    ARRAY(shove_log_line) lines;
    uint32_t oldest; /* in `lines` */
    size_t count, bytes;
} log_state;

struct engine {
    shove_world *world;
    shove_world *site; /* where descriptors are being read for: the world, or a blueprint that is being drafted */
    shove_scripts_def def;
    shove_allocator allocator;
    ARRAY(script_vm *) vms; /* by account */
    ARRAY(script *) places; /* as mailboxes have them */
    ARRAY(script *) steppers;
    bool steppers_changed;
    index_array alerts, due; /* places that may have a script to start or letters to read */
    bool alerts_lost;
    system_row row;

    uint64_t period, step_period;
    period_kind period_kind;
    bool busy, in_step;
    call_state call;
    stopwatch watch;
    uintptr_t stack_base;
    keymap tombstones;                 /* by id: a copied map about each object removed in this step */
    ARRAY(const shove_shape *) shapes; /* made in `site` for the call that is being read */
    shove_blueprint *draft;

    locale_t locale, host_locale;
    void (*host_on_message)(void *context, shove_severity severity, const char *text);
    void *host_context;
    log_state log;
    shove_script_costs costs;
};

static inline script_vm *vm_of(lua_State *L) { return *(script_vm **)lua_getextraspace(L); }
static inline engine *engine_of(lua_State *L) { return vm_of(L)->engine; }
static inline shove_world *world_of(lua_State *L) { return engine_of(L)->world; }
static inline void push_item(lua_State *L, vm_item item) { lua_rawgeti(L, LUA_REGISTRYINDEX, vm_of(L)->items[item]); }

/* Null gives nil. Unlike `lua_pushstring` it keeps no cache, so a long text costs the same work each time. */
static inline void push_string(lua_State *L, const char *text) {
    if (text)
        lua_pushlstring(L, text, strlen(text));
    else
        lua_pushnil(L);
}

/* Null until the scripts are started. */
engine *world_engine(const shove_world *world);

#endif
