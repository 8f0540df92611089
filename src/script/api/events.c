/* The arguments of event handlers. Whatever an event is about may be gone when a handler hears of it, as when a bullet
 * removes itself on touching. That must not stop the script of what it hit. */
#include "script/api/api.h"
#include "systems/mail/boxes.h"

#include <string.h>

enum { MOST_KEPT_MAIL = 4096 };

static void push_contact(lua_State *L, const shove_event *event, bool is_a) {
    lua_createtable(L, 0, 5);
    push_vec(L, event->point);
    lua_setfield(L, -2, "point");
    push_vec(L, is_a ? event->normal : dvec3_sub(DVEC3_ZERO, event->normal));
    lua_setfield(L, -2, "normal");
    lua_pushnumber(L, event->impulse);
    lua_setfield(L, -2, "impulse");
    lua_pushinteger(L, (lua_Integer)(is_a ? event->part_a : event->part_b) + 1);
    lua_setfield(L, -2, "part");
    lua_pushinteger(L, (lua_Integer)(is_a ? event->part_b : event->part_a) + 1);
    lua_setfield(L, -2, "other_part");
}

int push_event(lua_State *L, const void *context) {
    const shove_event *event = context;
    bool is_a = engine_of(L)->call.script->id == event->a;
    push_handle(L, event->kind == SHOVE_BREAK ? event->joint : is_a ? event->b : event->a);
    if (event->kind != SHOVE_TOUCH && event->kind != SHOVE_CRUSH)
        return 1;
    push_contact(L, event, is_a);
    return 2;
}

bool is_removed_in_event(lua_State *L, shove_id id) {
    const shove_event *event = engine_of(L)->call.event;
    return event && id && (id == event->a || id == event->b || id == event->joint) && !shove_exists(world_of(L), id);
}

void push_from_tombstone(lua_State *L, shove_id id, const char *name) {
    const engine *scripts = engine_of(L);
    const shove_event *event = scripts->call.event;
    if (!is_removed_in_event(L, id))
        script_fail(L, "that %s has been removed", id ? field_table_of(id_kind(id))->noun : "object");
    const uint64_t *kept = keymap_find(&scripts->tombstones, (keymap_key){id, 0});
    const shove_mail *value = kept ? shove_mail_find(pointer_from_word(*kept), shove_mail_text(name)) : NULL;
    if (value)
        push_mail(L, value);
    else if (strcmp(name, "mail") == 0)
        lua_newtable(L);
    else if (id == event->joint && strcmp(name, "name") == 0)
        push_string(L, event->joint_name);
    else
        push_handle_or_nil(L, id != event->joint || name[1] ? SHOVE_NO_ID : *name == 'a' ? event->a : event->b);
}

static shove_mail *add_pair(shove_mail *pair, const char *key, shove_mail value) {
    pair[0] = shove_mail_text(key);
    pair[1] = value;
    return value.type == SHOVE_MAIL_NONE ? pair : pair + 2;
}

/* Only within a step: a save between steps would not have them. The keys are in a stored map's order. */
void tombstones_keep(engine *scripts, shove_id id) {
    shove_world *world = scripts->world;
    if (!scripts->in_step || !scripts->places.count || keymap_find(&scripts->tombstones, (keymap_key){id, 0}))
        return;
    const object *it = object_at(world, id_slot(id));
    const mailbox *box = mailbox_find(world, id);
    shove_mail pairs[14], *end = pairs;
    end = add_pair(end, "class", shove_mail_text(SETTING(it, stored_text, class_name)));
    if (box && box->mail_size <= MOST_KEPT_MAIL)
        end = add_pair(end, "mail", box->mail);
    end = add_pair(end, "mass", shove_mail_number(it->mass));
    end = add_pair(end, "name", shove_mail_text(it->entry.name));
    end = add_pair(end, "owner", shove_mail_text(SETTING(it, stored_text, owner)));
    end = add_pair(end, "position", (shove_mail){SHOVE_MAIL_VECTOR, .vector = shove_position(world, id)});
    end = add_pair(end, "velocity", (shove_mail){SHOVE_MAIL_VECTOR, .vector = shove_velocity(world, id)});
    shove_mail *copy = shove_mail_copy(&scripts->allocator,
                                       &(shove_mail){SHOVE_MAIL_MAP, (uint32_t)(end - pairs) / 2, .items = pairs});
    uint64_t *kept = copy ? keymap_add(&scripts->allocator, &scripts->tombstones, (keymap_key){id, 0}) : NULL;
    if (kept)
        *kept = word_from_pointer(copy);
    else
        shove_mail_release(&scripts->allocator, copy);
}

void tombstones_forget(engine *scripts) {
    if (!scripts->tombstones.count)
        return;
    for (uint32_t i = 0; i < scripts->tombstones.capacity; i++)
        if (scripts->tombstones.slots[i].key.a)
            shove_mail_release(&scripts->allocator, pointer_from_word(scripts->tombstones.slots[i].value));
    keymap_release(&scripts->allocator, &scripts->tombstones);
    scripts->tombstones = (keymap){0};
}
