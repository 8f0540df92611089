/* Reading a gun's state, restoring it and hashing it. */
#include "base/archive.h"
#include "base/descriptor.h"
#include "base/hash.h"
#include "systems/gun/gun.h"
#include "world/ids.h"
#include <string.h>

size_t shove_gun_def_init(shove_gun_def *def, size_t size) {
    return descriptor_init(def, size, &SHOVE_GUN(), sizeof *def);
}

static const gun *gun_of(const shove_world *world, shove_id holder) { return gun_find(guns_of(world), holder); }

static shove_gun_def describe(const shove_world *world, const gun *self) {
    shove_gun_def def =
        SHOVE_GUN(.aimed = self->aimed, .frame = gun_frame(world, self), .mode = self->mode, .grid = self->grid,
                  .angle = self->angle, .tool = shove_exists(world, self->tool) ? self->tool : SHOVE_NO_ID);
    if (self->held && SETTING(object_of(world, self->held), held_shape, shape) == self->shape) {
        def.held = self->held;
        def.owner = self->owner;
        def.grip = self->grip;
        def.offset = self->offset;
        def.members = self->members.count ? self->members.items : NULL;
        def.member_count = self->members.count;
    }
    return def;
}

shove_status shove_describe_gun(shove_world *world, shove_id holder, shove_gun_def *def) {
    if (!object_lookup(world, holder))
        return world_finish(world, SHOVE_NOT_FOUND);
    if (!check_given(def, world_refusal(world)))
        return world_finish(world, fail_as_worded(world));
    const gun *self = gun_of(world, holder);
    *def = describe(world, self ? self : &(gun){holder});
    return SHOVE_OK;
}

shove_id shove_gun_holder_at(const shove_world *world, size_t index) {
    return index < guns_of(world)->guns.count ? guns_of(world)->guns.items[index].holder : SHOVE_NO_ID;
}

shove_id shove_gun_held(const shove_world *world, shove_id holder) {
    const gun *self = gun_of(world, holder);
    return self && gun_held(world, self) ? self->held : SHOVE_NO_ID;
}

shove_id shove_tool_holder(const shove_world *world, shove_id tool) {
    const object *it = registry_find(&world->objects, tool);
    const gun *self = it ? gun_of(world, registry_id(&world->objects, it->carrier)) : NULL;
    return self && gun_tool(world, self) == tool ? self->holder : SHOVE_NO_ID;
}

bool shove_gun_beam(const shove_world *world, shove_id holder, shove_vec3 *grabbed, shove_vec3 *target) {
    if (!shove_gun_held(world, holder))
        return false;
    if (grabbed)
        *grabbed = gun_grip(world, gun_of(world, holder)).position;
    if (target)
        *target = gun_target(world, gun_of(world, holder)).position;
    return true;
}

static shove_status refuse(shove_world *world, const char *message) {
    return world_fail(world, SHOVE_INVALID, "%s", message);
}

/* m. A gun goes with its holder, which may fall or fly far past where anything can be put, and its save must open. */
#define FARTHEST 1e12

static bool check_far_pose(shove_world *world, shove_pose *pose) {
    shove_pose turn = {.rotation = pose->rotation};
    if (!check_vector(world, "position", pose->position, FARTHEST) || !check_pose(world, &turn))
        return false;
    pose->rotation = turn.rotation;
    return true;
}

static shove_status check_hold(shove_world *world, shove_id holder, shove_gun_def *def) {
    if (!registry_find(&world->objects, def->held) || def->held == holder)
        return refuse(world, "the gun's \"held\" must name an object other than its holder");
    if (def->owner && strlen(def->owner) > SHOVE_MAX_TEXT)
        return refuse(world, "the gun's \"owner\" is too long");
    if (def->member_count && (!def->members || def->member_count > shove_count(world, SHOVE_KIND_OBJECT)))
        return refuse(world, "the gun's \"members\" must be objects of the world");
    if (!check_vector(world, "grip", def->grip, FARTHEST) || !check_far_pose(world, &def->offset))
        return world->status;
    object_group seen = {0};
    shove_status status = SHOVE_OK;
    for (size_t i = 0; i < def->member_count && !status; i++) {
        shove_gun_member member = def->members[i];
        if (!registry_find(&world->objects, member.object) || group_has(&seen, member.object))
            status = refuse(world, "each of the gun's \"members\" must name a different object");
        else if (!check_far_pose(world, &member.pose) || !group_add(world, &seen, member.object))
            status = world->status;
    }
    group_release(world, &seen);
    return status;
}

static bool is_snap(double unit, double most) { return unit == 0 || (unit >= FINEST_SNAP && unit <= most); }

static shove_status check(shove_world *world, shove_id holder, shove_gun_def *def) {
    if (def->mode != SHOVE_CARRY && def->mode != SHOVE_PLACE)
        return refuse(world, "the gun's \"mode\" must be \"carry\" or \"place\"");
    if (!is_snap(def->grid, 1e6) || !is_snap(def->angle, 3.15))
        return refuse(world,
                      "the gun's \"grid\" must be 0 or from 1e-6 to 1e6 m, and its \"angle\" 0 or from 1e-6 to pi rad");
    if (def->tool && !registry_find(&world->objects, def->tool))
        return refuse(world, "the gun's \"tool\" must name an object");
    if (def->aimed && !check_far_pose(world, &def->frame))
        return world->status;
    return def->held ? check_hold(world, holder, def) : SHOVE_OK;
}

static shove_status restore(shove_world *world, shove_id holder, const shove_gun_def *given) {
    shove_gun_def def = SHOVE_GUN();
    if (!struct_import(&def, sizeof def, given, world_refusal(world)))
        return fail_as_worded(world);
    if (!object_lookup(world, holder) || check(world, holder, &def) != SHOVE_OK)
        return world->status;
    gun_state *all = guns_of(world);
    gun *self = gun_open(world, all, holder);
    size_t count = def.held && def.mode == SHOVE_PLACE ? def.member_count : 0;
    bool owned = def.held && def.owner && *def.owner;
    if (!self || !ARRAY_RESERVE(world->allocator, self->members, count) ||
        (owned && !(def.owner = text_keep(&world->texts, def.owner))))
        return fail_for_memory(world);
    gun_let_go(world, all, self);
    *self = (gun){holder,
                  def.tool,
                  def.aimed,
                  def.frame,
                  def.mode,
                  def.grid,
                  def.angle,
                  .offset = POSE_IDENTITY,
                  .members = self->members};
    if (!def.held)
        return SHOVE_OK;
    gun_take_hold(world, all, self, def.held, owned ? def.owner : NULL);
    text_drop(&world->texts, self->owner);
    self->grip = def.grip;
    self->offset = def.offset;
    for (; self->members.count < count; self->members.count++) {
        shove_gun_member *member = &self->members.items[self->members.count];
        *member = def.members[self->members.count];
        check_far_pose(world, &member->pose);
    }
    return SHOVE_OK;
}

shove_status shove_restore_gun(shove_world *world, shove_id holder, const shove_gun_def *def) {
    return world_finish_for(world, holder, restore(world, holder, def));
}

static uint64_t hash_gun(const shove_gun_def *def, uint64_t hash) {
    hash = hash_word(hash_word(hash_word(hash, def->mode), def->tool), def->held);
    hash = hash_number(hash_number(def->aimed ? hash_pose(hash, def->frame) : hash, def->grid), def->angle);
    hash = hash_pose(hash_dvec3(def->owner ? hash_word(hash, text_header_of(def->owner)->hash) : hash, def->grip),
                     def->offset);
    for (size_t i = 0; i < def->member_count; i++)
        hash = hash_pose(hash_word(hash, def->members[i].object), def->members[i].pose);
    return hash;
}

/* A save's text holds all of it. A gun that is as it was made adds nothing. */
void guns_visit(shove_world *world, archive *file) {
    const gun_state *all = guns_of(world);
    for (uint32_t i = 0; i < all->guns.count; i++) {
        shove_gun_def def = describe(world, &all->guns.items[i]);
        if (hash_gun(&def, 0) != hash_gun(&SHOVE_GUN(), 0))
            archive_mix(file, hash_gun(&def, all->guns.items[i].holder));
    }
}
