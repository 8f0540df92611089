/* A tour is a run of public calls. It is made once with all the memory that it wants, and then once more for each of
 * its allocations, with that one failing. The call that fails must say why and change nothing. It is then tried again,
 * the tour must end as it did the first time, and nothing may leak. */
#ifndef SHOVE_TESTS_FAULTS_TOUR_H
#define SHOVE_TESTS_FAULTS_TOUR_H

#include "edit/portrait.h"
#include "support/heap.h"
#include "support/scene.h"

#ifdef SHOVE_HAS_ODE
#include "shove/ode.h"
#endif

typedef struct tour {
    shove_world *world;
    shove_blueprint *blueprint; /* destroyed with the world */
    heap memory;
    long errors;     /* that the host has heard */
    uint64_t hash;   /* before the call that is being made */
    bool refused;    /* whether the allocation had failed by then */
    bool reported;   /* whether any call has failed */
    jmp_buf way_out; /* for a tour that cannot go on */
    bool disturbed;  /* a call has failed that may leave the hash changed */
} tour;

/* What a failure leaves as it was. A command that is taken back has woken bodies and used up its owner's allowance. */
typedef enum promise { SAME_HASH, SAME_THINGS, NOTHING } promise;

static portrait before_command;

typedef void itinerary(tour *it);

static inline void hear(void *it, shove_severity severity, const char *text) {
    ((tour *)it)->errors += severity == SHOVE_ERROR && strstr(text, "memory");
}

static inline void blame(const tour *it, int line, const char *what) {
    fail_msg("line %d, allocation %ld and %ld more: %s; the last error is: %s", line, it->memory.failing_call,
             it->memory.more_failures, what, it->world ? shove_error(it->world) : "");
}

static inline void begin_call(tour *it, promise kept) {
    it->refused = heap_has_refused(&it->memory);
    it->errors = 0;
    if (it->refused || !it->memory.failing_call || kept == NOTHING)
        return;
    it->hash = shove_hash(it->world);
    if (kept == SAME_THINGS)
        portray(it->world, &before_command);
}

/* Memory comes back when the call that met the shortage has ended. */
static inline bool end_call(tour *it, bool done, promise kept, int line) {
    bool met = !it->refused && heap_has_refused(&it->memory);
    bool lasted = it->memory.more_failures > 0;
    char when[80];
    snprintf(when, sizeof when, "line %d, allocation %ld and %ld more", line, it->memory.failing_call,
             it->memory.more_failures);
    if (met)
        it->memory.more_failures = 0;
    if (done)
        return true;
    bool is_late = kept == NOTHING && !it->reported; /* a step also reports a shortage that a void call had met */
    it->reported = true;
    if (!met && !(is_late && it->refused))
        blame(it, line, "the call failed though it had memory");
    if (shove_error_status(it->world) != SHOVE_OUT_OF_MEMORY || !it->errors)
        blame(it, line, "the host was not told that memory ran out");
    if (kept == SAME_HASH && shove_hash(it->world) != it->hash)
        blame(it, line, "the call failed and changed the world");
    if (lasted && strstr(shove_error(it->world), "part of it may stand"))
        longjmp(it->way_out, 1);
    if (kept == SAME_THINGS)
        assert_as_portrayed(it->world, &before_command, true, when);
    it->disturbed |= kept == NOTHING || shove_hash(it->world) != it->hash;
    return false;
}

/* The condition is true when the call succeeds. */
#define TRY_KEEPING(kept, ...) \
    do \
        begin_call(it, kept); \
    while (!end_call(it, (__VA_ARGS__), kept, __LINE__))
#define TRY(...) TRY_KEEPING(SAME_HASH, __VA_ARGS__)
#define TRY_OK(...) TRY((__VA_ARGS__) == SHOVE_OK)
#define TRY_SPAWN(id, ...) TRY((id) = shove_spawn(it->world, &SHOVE_OBJECT(__VA_ARGS__)))
#define TRY_JOIN(...) TRY(shove_join(it->world, &SHOVE_JOINT(__VA_ARGS__)))
#define TRY_SET(id, field, value) TRY_OK(shove_set(it->world, id, field, value))
#define TRY_DO(what, ...) \
    TRY_KEEPING(SAME_THINGS, shove_apply(it->world, &SHOVE_COMMAND(.type = SHOVE_DO_##what, __VA_ARGS__)))
#define TRY_STEPS(count) try_steps(it, count, __LINE__)

static inline void try_steps(tour *it, uint64_t count, int line) {
    for (uint64_t end = shove_step_count(it->world) + count; shove_step_count(it->world) < end;) {
        begin_call(it, NOTHING);
        end_call(it, shove_step(it->world) == SHOVE_OK, NOTHING, line);
    }
}

static inline bool open_world(tour *it, shove_world_def def) {
    def.allocator = (shove_allocator){allocate, release, &it->memory};
    def.on_message = hear;
    def.context = it;
    it->world = shove_world_create(&def);
    if (!it->world && !it->errors)
        blame(it, __LINE__, "the host was not told why there is no world");
    if (heap_has_refused(&it->memory))
        it->memory.more_failures = 0;
    return it->world != NULL;
}

typedef struct ending {
    uint64_t hash;
    size_t objects, joints;
    double spread; /* the sum of the objects' distances from the origin */
} ending;

static inline ending ending_of(shove_world *world) {
    ending end = {shove_hash(world), shove_count(world, SHOVE_KIND_OBJECT), shove_count(world, SHOVE_KIND_JOINT)};
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id; id = shove_next(world, id))
        end.spread += dvec3_length(shove_position(world, id));
    return end;
}

static inline void compare_endings(const tour *it, ending wanted) {
    ending found = ending_of(it->world);
    if (found.objects != wanted.objects || found.joints != wanted.joints)
        blame(it, __LINE__, "the tour ended with other things");
    if (!(fabs(found.spread - wanted.spread) < 0.5))
        blame(it, __LINE__, "things ended elsewhere");
    if (found.hash != wanted.hash && !it->disturbed)
        blame(it, __LINE__, "the tour ended with another hash");
}

static inline void follow(tour *it, itinerary *calls, ending wanted) {
    if (setjmp(it->way_out)) {
        run(it->world, 2);
        assert_below(ending_of(it->world).spread, 100);
        return;
    }
    calls(it);
    compare_endings(it, wanted);
}

/* SHOVE_STRIDE=1 asks for every allocation. */
static inline long chosen_stride(long usual) {
    const char *asked = getenv("SHOVE_STRIDE");
    return asked ? strtol(asked, NULL, 10) : usual;
}

#define PLAIN_WORLD (&SHOVE_WORLD(.threads = 1))

/* Every `stride`th allocation fails: once alone, and once with all that follow it in the same call. */
static inline void take_tour(itinerary *calls, const shove_world_def *def, long stride) {
    tour whole = {0};
    assert_true(open_world(&whole, *def));
    calls(&whole);
    ending wanted = ending_of(whole.world);
    shove_world_destroy(whole.world);
    shove_blueprint_destroy(whole.blueprint);
    stride = chosen_stride(stride);
    for (long turn = 2; turn / 2 <= whole.memory.calls; turn += 2 * stride - 1) {
        tour it = {.memory = {.failing_call = turn / 2, .more_failures = turn % 2 ? HEAP_FOR_EVER : 0}};
        if (open_world(&it, *def))
            follow(&it, calls, wanted);
        shove_world_destroy(it.world);
        shove_blueprint_destroy(it.blueprint);
        if (it.memory.live)
            fail_msg("%ld blocks leaked when allocation %ld failed", (long)it.memory.live, turn / 2);
    }
}

static inline void take_tour_on_each_backend(itinerary *calls, long stride) {
    take_tour(calls, PLAIN_WORLD, stride);
#ifdef SHOVE_HAS_ODE
    take_tour(calls, &SHOVE_WORLD(.threads = 1, .backend = shove_ode_backend()), stride);
#endif
}

#ifdef SHOVE_SANITIZED
enum { STRIDE = 9 };
#else
enum { STRIDE = 1 };
#endif

static inline const shove_shape *try_box(tour *it, double x, double y, double z) {
    const shove_shape *shape = NULL;
    TRY(shape = shove_box(it->world, x, y, z));
    return shape;
}

/* Its top is at y = 0. */
static inline shove_id try_floor(tour *it) {
    const shove_shape *slab = try_box(it, 80, 1, 80);
    shove_id floor = SHOVE_NO_ID;
    TRY_SPAWN(floor, .name = "floor", .mobility = SHOVE_ANCHORED, .shape = slab, .position = {0, -0.5, 0});
    return floor;
}

#endif
