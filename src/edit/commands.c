/* A command from start to end: its check, its listeners, its work, and its place in a history. */
#include "edit/act.h"
#include "edit/checking.h"
#include "edit/listeners.h"

object *act_object(const act *now, const char *field, shove_id id) {
    object *it = registry_find(&now->world->objects, id);
    if (!it)
        world_fail(now->world, id ? SHOVE_NOT_FOUND : SHOVE_INVALID,
                   id ? "\"%s\" names no object; it may have been removed" : "\"%s\" must be given", field);
    return it;
}

/* Even a frozen owner controls its own character. A shared character is still not a stranger's to steer. */
object *act_actor(const act *now) {
    object *it = act_object(now, "actor", now->command->actor);
    if (!it || !now->owner || shove_owner_of(now->world, now->command->actor) == now->owner)
        return it;
    world_fail(now->world, SHOVE_FORBIDDEN, "\"actor\" is not an object of \"%.100s\"", now->owner);
    return NULL;
}

bool act_reserve(act *now, size_t count) {
    if (ARRAY_RESERVE(now->world->allocator, now->ids, now->ids.count + count))
        return edit_reserve(now->world, &now->journal, count);
    fail_for_memory(now->world);
    return false;
}

shove_status act_made(act *now, shove_id id) {
    if (!id)
        return now->world->status;
    edit_note_made(now->world, &now->journal, id);
    now->ids.items[now->ids.count++] = id;
    return SHOVE_OK;
}

static shove_status do_backend(act *now) {
    if (now->owner)
        return world_fail(now->world, SHOVE_FORBIDDEN, "only the level may switch the back end");
    return shove_switch_backend(now->world, now->command->backend);
}

static shove_status do_travel(act *now) {
    authorship asker = {now->owner, now->owner, now->whose.scripted};
    const char *name = now->command->name;
    if (name) {
        asker.subject = text_find(&now->world->texts, name);
        if (now->owner && asker.subject != now->owner)
            return world_fail(now->world, SHOVE_FORBIDDEN, "only the level may undo or redo another's steps");
        if (!asker.subject)
            return world_fail(now->world, SHOVE_NOT_FOUND, "\"%.100s\" has taken no steps", name);
    }
    if (now->owner && shove_check_room_for(now->world, now->owner, 0, 0) != SHOVE_OK)
        return now->world->status;
    return history_travel(now->world, &now->state->undo, asker,
                          now->command->type == SHOVE_DO_UNDO ? BACKWARDS : FORWARDS, &now->ids);
}

static const struct {
    command_work *work;
    bool undoable;
} TYPES[] = {
    [SHOVE_DO_SPAWN] = {do_spawn, true},
    [SHOVE_DO_REMOVE] = {do_remove, true},
    [SHOVE_DO_DUPLICATE] = {do_duplicate, true},
    [SHOVE_DO_PAINT] = {do_paint, true},
    [SHOVE_DO_SET] = {do_set, true},
    [SHOVE_DO_JOIN] = {do_join, true},
    [SHOVE_DO_SUBTRACT] = {do_combine, true},
    [SHOVE_DO_UNITE] = {do_combine, true},
    [SHOVE_DO_INTERSECT] = {do_combine, true},
    [SHOVE_DO_BLUEPRINT] = {do_blueprint, true},
    [SHOVE_DO_THAW] = {do_thaw, true},
    [SHOVE_DO_AIM] = {do_aim},
    [SHOVE_DO_GRAB] = {do_grab, true},
    [SHOVE_DO_REEL] = {do_reel},
    [SHOVE_DO_TURN] = {do_turn},
    [SHOVE_DO_RESIZE] = {do_resize, true},
    [SHOVE_DO_SNAP] = {do_snap},
    [SHOVE_DO_MODE] = {do_mode},
    [SHOVE_DO_FREEZE] = {do_freeze, true},
    [SHOVE_DO_RELEASE] = {do_release},
    [SHOVE_DO_THROW] = {do_throw},
    [SHOVE_DO_PUSH] = {do_push},
    [SHOVE_DO_WALK] = {do_walk},
    [SHOVE_DO_JUMP] = {do_jump},
    [SHOVE_DO_FLY] = {do_fly},
    [SHOVE_DO_SIT] = {do_sit},
    [SHOVE_DO_STAND] = {do_stand},
    [SHOVE_DO_EQUIP] = {do_equip},
    [SHOVE_DO_INPUT] = {do_input},
    [SHOVE_DO_BACKEND] = {do_backend},
    [SHOVE_DO_UNDO] = {do_travel},
    [SHOVE_DO_REDO] = {do_travel},
};

/* The owner on whose things the level works. */
static const char *subject_of(const shove_world *world, const shove_command *command) {
    if (command->object)
        return command->object->owner;
    const shove_id things[] = {command->actor, command->target, command->other, command->joint ? command->joint->a : 0,
                               command->joint ? command->joint->b : 0};
    const char *subject = NULL;
    for (size_t i = 0; i < sizeof things / sizeof *things && !subject; i++)
        subject = shove_owner_of(world, things[i]);
    return subject;
}

static bool keep_text(shove_world *world, const char *text, const char **stored) {
    *stored = text ? text_keep(&world->texts, text) : NULL;
    return *stored || !text;
}

static void publish(act *now) {
    construction *state = now->state;
    id_array earlier = state->outcome_ids;
    state->outcome_ids = now->ids;
    state->outcome = (shove_outcome){now->ids.items, now->ids.count, now->push};
    now->ids = earlier;
}

static shove_status perform(act *now) {
    shove_world *world = now->world;
    chronicle *undo = &now->state->undo;
    bool kept = TYPES[now->command->type].undoable && now->command->history != SHOVE_HISTORY_NONE;
    if (kept && !history_reserve(world, undo, now->whose))
        return world->status;
    shove_status status = TYPES[now->command->type].work(now);
    if (status != SHOVE_OK) {
        edit_abandon(world, &now->journal);
        return world->status = status;
    }
    uint64_t serial = 0;
    if (kept && edit_settle(world, &now->journal))
        serial = history_record(world, undo, now->whose, &now->journal, now->merges);
    if (now->grabber)
        gun_find(guns_of(now->world), now->grabber)->step = serial;
    edit_release(world, &now->journal);
    publish(now);
    return SHOVE_OK;
}

static shove_status run(shove_world *world, const shove_command *command, command_source source) {
    act now = {world, construction_of(world), command, .merges = command->history == SHOVE_HISTORY_MERGE};
    const char *subject = command->owner ? command->owner : subject_of(world, command);
    shove_status status = SHOVE_OK;
    if (keep_text(world, command->owner, &now.owner) && keep_text(world, subject, &subject)) {
        now.whose = (authorship){now.owner, subject, source == FROM_SCRIPT};
        status = perform(&now);
    } else {
        status = fail_for_memory(world);
    }
    ARRAY_RELEASE(world->allocator, now.ids);
    text_drop(&world->texts, now.owner);
    text_drop(&world->texts, now.whose.subject);
    return status;
}

/* A command is made of many calls, some of which may fail on the way. The host hears only how the whole ended. */
typedef struct hush {
    void (*on_message)(void *context, shove_severity severity, const char *text);
    uint32_t warnings;
} hush;

static hush hush_begin(shove_world *world) {
    hush quiet = {world->def.on_message, world->warnings.count};
    world->def.on_message = NULL;
    return quiet;
}

static void hush_end(shove_world *world, hush quiet) {
    world->def.on_message = quiet.on_message;
    for (uint32_t i = quiet.warnings; quiet.on_message && i < world->warnings.count; i++)
        quiet.on_message(world->def.context, SHOVE_WARNING, world->warnings.items[i]);
}

const shove_outcome *command_apply(shove_world *world, const shove_command *command, command_source source) {
    checked_command checked;
    hush quiet = hush_begin(world);
    shove_status status = command_check(world, command, &checked);
    hush_end(world, quiet);
    if (status == SHOVE_OK && source == FROM_HOST)
        listeners_hear_command(world, &checked.command);
    if (status == SHOVE_OK && checked.command.type == SHOVE_DO_INPUT) { /* its listeners make calls of their own */
        status = run(world, &checked.command, source);
    } else if (status == SHOVE_OK) {
        quiet = hush_begin(world);
        status = run(world, &checked.command, source);
        hush_end(world, quiet);
    }
    return world_finish(world, status) == SHOVE_OK ? &construction_of(world)->outcome : NULL;
}

const shove_outcome *shove_apply(shove_world *world, const shove_command *command) {
    return command_apply(world, command, FROM_HOST);
}
