/* The world as scripts see it. A `push_` function puts a value on the stack; a `take_` function reads one, or raises an
 * error. */
#ifndef SHOVE_SCRIPT_API_API_H
#define SHOVE_SCRIPT_API_API_H

#include "edit/corridor.h"
#include "geometry/build.h"
#include "script/lib/natives.h"

/* Adds to the globals, which are on top of the stack. */
void open_api(lua_State *L);
void open_vectors(lua_State *L);
void open_handles(lua_State *L);
void open_mail(lua_State *L);
void open_guns(lua_State *L);
void open_blueprints(lua_State *L);
/* The methods of objects and of joints, and the functions of `world`. */
extern const native OBJECT_METHODS[], JOINT_METHODS[], REMOVAL[], WORLD_QUERIES[], WORLD_BUILDING[], WORLD_BLUEPRINTS[];

/* Every userdata that a script can hold starts with its metatable's item. */
void *push_userdata(lua_State *L, vm_item meta, size_t size);
static inline void *test_userdata(lua_State *L, int index, vm_item meta) {
    vm_item *it = lua_type(L, index) == LUA_TUSERDATA ? lua_touserdata(L, index) : NULL;
    return it && *it == meta ? it : NULL;
}
/* Pushes a metatable with these metamethods. */
void push_metatable(lua_State *L, const char *name, const native *metamethods);

/* vec, quat and frame. Taking accepts plain lists too; `what` names the value in an error. */
void push_vec(lua_State *L, dvec3 vector);
void push_quat(lua_State *L, dquat rotation);
void push_frame(lua_State *L, shove_pose pose);
bool test_vec(lua_State *L, int index, dvec3 *vector);
bool test_quat(lua_State *L, int index, dquat *rotation);
/* Whether it is a list of exactly this many numbers. */
bool test_numbers(lua_State *L, int index, int count, double *numbers);
dvec3 take_vec(lua_State *L, int index, const char *what);
dquat take_quat(lua_State *L, int index, const char *what);
double take_number(lua_State *L, int index, const char *what);
const char *take_text(lua_State *L, int index, const char *what);
/* A frame; or a position and a rotation, which may be left out. `*index` moves past them. */
shove_pose take_pose(lua_State *L, int *index, dquat fallback);
_Noreturn void refuse_value(lua_State *L, int index, const char *what, const char *wanted);

/* Handles: of the world, objects, joints, paths and rooms. One thing has one handle, also after undo brings it back. */
void push_handle(lua_State *L, shove_id id);
void push_handle_or_nil(lua_State *L, shove_id id);
int push_handles(lua_State *L, const shove_id *ids, size_t count);
/* The thing may have been removed. */
bool test_handle(lua_State *L, int index, shove_id *id);
shove_id take_handle(lua_State *L, int index, shove_kind kind, const char *what);
/* Pushes what the name at `index` means for this kind: a field as light userdata, true for a group of them, or more. */
int push_member(lua_State *L, shove_kind kind, int index);
_Noreturn void refuse_member(lua_State *L, shove_kind kind, const char *name);

/* Fields. `field` may be null for a value that is not of one. */
void push_value(lua_State *L, const shove_field *field, shove_value value);
shove_value take_value(lua_State *L, int index, const shove_field *field);
void push_field(lua_State *L, shove_id id, const shove_field *field);
void set_field(lua_State *L, shove_id id, const shove_field *field, int index);
void open_groups(lua_State *L);
void push_group(lua_State *L, shove_id id, const char *name);
void set_group(lua_State *L, shove_id id, const char *name, int index);
/* Replaces a group with a table of its fields. False for any other value. */
bool unfold_group(lua_State *L, int index);

/* Descriptors. Text in one lasts until the function that took it returns. The caller reads the members in `others`,
 * which ends with null, from the table that is left at `index`. */
void take_record(lua_State *L, int index, shove_kind kind, void *def, const char *const *others);
/* Hands each field of such a table to `use`. `group` is what their names start with, or null. */
typedef void (*field_user)(lua_State *L, void *context, const shove_field *field, shove_value value);
void take_fields(lua_State *L, int index, shove_kind kind, const char *group, const char *const *others, field_user use,
                 void *context);
/* Leaves an ordinary table at `index`, in place of a view of mail or a group of fields. */
void take_plain_table(lua_State *L, int index, const char *what);
int push_raw_field(lua_State *L, int index, const char *name);
/* Pushes a table's member, which must be a list, and gives its length. */
size_t push_list(lua_State *L, int index, const char *name);
/* Zeroed room that lasts as long as text does. */
void *take_room(lua_State *L, size_t count, size_t size);
/* Keeps the value on top, which it pops, for as long. */
void keep_alive(lua_State *L);
const shove_shape *take_shape(lua_State *L, int index);
void push_shape(lua_State *L, shove_id id, const shove_field *field, const shove_shape *shape);
/* Refuses a name that leads out of the level's folder. */
const char *take_file_name(lua_State *L, int index);
/* Gives a script that names only a file its source. */
const char *take_source(lua_State *L, const char *file);
enum { FILE_WORK = 200 };
/* As `leave_world`, after asking the host for a file. */
void leave_for_file(lua_State *L, bool succeeded);
/* Reads a table as `world.spawn` takes it. */
void take_object(lua_State *L, int index, shove_object_def *def, shove_mail *mail);
/* Lets go of all that the last call made on its way. A call that takes descriptors starts with this. */
void reset_temporaries(lua_State *L);

/* Mail. */
void push_mail(lua_State *L, const shove_mail *value);
shove_mail take_mail(lua_State *L, int index, bool as_map);
void push_mailbox(lua_State *L, shove_id id);
void set_mailbox_from(lua_State *L, shove_id id, int index);
/* The most that the running script may let an owner's mail grow to. The second refuses more. */
size_t mail_budget_of(lua_State *L, const char *owner);
void check_mail_budget(lua_State *L, const char *owner, size_t old_size, size_t size, size_t budget);
/* What a view shows now; null if that is gone. */
const shove_mail *view_contents(lua_State *L, int index);
lua_Integer push_view_keys(lua_State *L, int index);

/* Events. A handler may read a little of a thing in its event that has just been removed, from its tombstone. */
int push_event(lua_State *L, const void *context); /* a `shove_event` */
bool is_removed_in_event(lua_State *L, shove_id id);
void push_from_tombstone(lua_State *L, shove_id id, const char *name);
void tombstones_keep(engine *scripts, shove_id id);
void tombstones_forget(engine *scripts);

/* Whose rights the running script has: its owner's, or those of whoever holds it as a tool. Null for the level's, which
 * one of the level's tools keeps in an admin's hand. */
const char *rights_of(lua_State *L);
/* Refuses unless the thing is the script's own object, or belongs to those rights and is not merely shared. */
void check_own(lua_State *L, shove_id id, const char *action);
/* A tool acts with its holder's rights, so nobody else may steer it. */
void check_not_held(lua_State *L, shove_id id);
void check_level(lua_State *L, const char *action);

/* These two stand around a call to the world, which is paid for in work and not in time. */
static inline shove_world *enter_world(lua_State *L, int64_t work) {
    meter_watch(engine_of(L), false);
    spend(L, work);
    return world_of(L);
}
/* Raises the world's error unless the call succeeded. */
static inline void leave_world(lua_State *L, bool succeeded) {
    meter_watch(engine_of(L), true);
    if (!succeeded)
        script_fail(L, "%s", shove_error(engine_of(L)->site));
}
/* Every change that a script makes to the world goes through the first of these, and so down the corridor. The request
 * names its owner. The first gives false for a refusal, and the second raises it. */
bool try_request(lua_State *L, request *asked, int64_t work);
void do_request(lua_State *L, request *asked, int64_t work);
/* With the script's rights. The first gives null for a refusal, and the second raises it. */
const shove_outcome *try_command(lua_State *L, shove_command command, int64_t work);
const shove_outcome *do_command(lua_State *L, shove_command command, int64_t work);
/* Charges for what a command made, and pushes the list. */
int push_made(lua_State *L, const shove_outcome *made);
/* `holder:gun()`. */
int push_gun(lua_State *L);
/* Returns `nil, reason` from the world's error. */
int push_refusal(lua_State *L);
/* How much there is to the object's shape: a factor in the work of changing it. */
int64_t complexity_of(const shove_world *world, shove_id id);

#endif
