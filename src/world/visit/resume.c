/* A section is its format, the ids, the world's state, the back end's, the world's hash, and a checksum. */
#include "world/visit/resume.h"

#include "base/hash.h"
#include "world/ids.h"
#include "world/snapshot.h"
#include "world/state.h"
#include "world/systems.h"
#include "world/visit/ids.h"

/* Raised by any release that changes what is written here, or what the back end makes of it. */
#define RESUME_FORMAT UINT64_C(3)

typedef struct header {
    uint64_t format, ids_size;
} header;

uint64_t resume_checksum(const void *bytes, size_t size) { return hash_bytes(size, bytes, size); }

typedef struct handle_lists {
    ARRAY(shove_body *) bodies;
    ARRAY(shove_constraint *) constraints;
    archive *file;
} handle_lists;

static void list_constraint(void *context, const held_constraint *it) {
    handle_lists *lists = context;
    archive_has_memory(lists->file, ARRAY_PUSH(lists->file->allocator, lists->constraints, it->handle));
}

static bool list_handles(shove_world *world, handle_lists *lists) {
    const shove_allocator *host = lists->file->allocator;
    if (!ARRAY_RESERVE(host, lists->bodies, (size_t)world->objects.living + 1) ||
        !ARRAY_RESERVE(host, lists->constraints, (size_t)world->joints.living + 1)) {
        archive_has_memory(lists->file, false);
        return false;
    }
    FOR_EACH_SLOT (&world->objects, slot)
        if (has_body(object_at(world, slot)))
            lists->bodies.items[lists->bodies.count++] = &object_at(world, slot)->body;
    FOR_EACH_SLOT (&world->joints, slot)
        if (joint_at(world, slot)->constraint != NO_CONSTRAINT)
            lists->constraints.items[lists->constraints.count++] = &joint_at(world, slot)->constraint;
    SYSTEMS_CALL(world, list_constraints, list_constraint, lists);
    return archive_ok(lists->file);
}

static bool transfer_physics(archive *file, shove_world *world) {
    bool exact = resumes_exactly(world), was_exact = exact;
    if (!archive_flag(file, &was_exact) || !archive_require(file, was_exact == exact) || !exact)
        return archive_ok(file);
    handle_lists lists = {.file = file};
    if (list_handles(world, &lists)) {
        shove_handles handles = {lists.bodies.items, lists.bodies.count, lists.constraints.items,
                                 lists.constraints.count};
        shove_status status = world->backend->transfer_caches(world->physics, file, &handles);
        file->status = archive_ok(file) ? status : file->status;
    }
    ARRAY_RELEASE(&world->def.allocator, lists.bodies);
    ARRAY_RELEASE(&world->def.allocator, lists.constraints);
    return archive_ok(file);
}

/* What is read must be what is there already. */
static bool transfer_known(archive *file, uint64_t known) {
    uint64_t word = known;
    archive_word(file, &word);
    return archive_require(file, word == known);
}

static uint64_t hash_ids(const shove_world *world) {
    uint64_t hash = 0;
    for (shove_kind kind = 0; field_table_of(kind); kind++)
        for (shove_id id = shove_first(world, kind); id; id = shove_next(world, id))
            hash = hash_word(hash, id);
    return hash;
}

bool resume_state(shove_world *world, archive *file) {
    return transfer_known(file, hash_ids(world)) && visit_world(world, file) && transfer_physics(file, world);
}

static bool transfer_state_and_hash(archive *file, shove_world *world) {
    return resume_state(world, file) && (!resumes_exactly(world) || transfer_known(file, shove_hash(world)));
}

shove_status shove_resume_write(shove_world *world, void (*write)(void *context, const void *bytes, size_t size),
                                void *context) {
    if (world_lasting(world)->stepping || !write)
        return world_finish(world,
                            world_fail(world, SHOVE_INVALID, "a world is saved between steps, through \"write\""));
    archive file = {.allocator = &world->def.allocator};
    header start = {RESUME_FORMAT, 0};
    if (shove_archive_bytes(&file, &start, sizeof start) && visit_ids(world, &file)) {
        start.ids_size = file.written.count - sizeof start;
        memcpy(file.written.items, &start, sizeof start);
        transfer_state_and_hash(&file, world);
    }
    uint64_t checksum = resume_checksum(file.written.items, file.written.count);
    if (archive_word(&file, &checksum))
        write(context, file.written.items, file.written.count);
    ARRAY_RELEASE(file.allocator, file.written);
    return world_finish(world, fail_if_backend_did(world, file.status, "write its caches"));
}

/* Opens the ids, or the state that follows them. */
static shove_status open_part(shove_world *world, const unsigned char *bytes, size_t size, bool ids, archive *file) {
    header start = {0};
    uint64_t checksum = 0;
    if (!bytes || size < sizeof start + sizeof checksum)
        return world_fail(world, SHOVE_INVALID, "\"resume\" is damaged");
    size -= sizeof checksum;
    memcpy(&start, bytes, sizeof start);
    memcpy(&checksum, bytes + size, sizeof checksum);
    if (start.format != RESUME_FORMAT)
        return world_fail(world, SHOVE_UNSUPPORTED, "\"resume\" was written by another release of Shove");
    if (checksum != resume_checksum(bytes, size) || start.ids_size > size - sizeof start)
        return world_fail(world, SHOVE_INVALID, "\"resume\" is damaged");
    size_t ids_end = sizeof start + (size_t)start.ids_size;
    *file = (archive){.allocator = &world->def.allocator,
                      .reading = true,
                      .next = bytes + (ids ? sizeof start : ids_end),
                      .left = ids ? (size_t)start.ids_size : size - ids_end};
    return SHOVE_OK;
}

/* Reads all of a part, or else puts the world back as it was. */
static shove_status read_part(shove_world *world, const void *bytes, size_t size, bool ids) {
    archive file = {0};
    if (open_part(world, bytes, size, ids, &file) != SHOVE_OK)
        return world->status;
    shove_snapshot *before = snapshot_take(world);
    if (!before)
        return world->status;
    if (ids ? visit_ids(world, &file) : transfer_state_and_hash(&file, world))
        archive_require(&file, file.left == 0);
    shove_status status = file.status;
    if (status != SHOVE_OK && snapshot_restore(world, before) != SHOVE_OK)
        status = SHOVE_OUT_OF_MEMORY;
    shove_snapshot_release(world, before);
    if (status == SHOVE_OUT_OF_MEMORY)
        return fail_for_memory(world);
    return status ? world_fail(world, SHOVE_INVALID, "\"resume\" does not fit the world or its back end") : SHOVE_OK;
}

shove_status shove_resume_begin(shove_world *world, const void *bytes, size_t size) {
    bool used = world->class_count > 0;
    for (shove_kind kind = 0; field_table_of(kind); kind++)
        used |= registry_of(world, kind) && registry_of(world, kind)->slots;
    if (used)
        return world_finish(world, world_fail(world, SHOVE_INVALID, "only a new world can resume"));
    return world_finish(world, read_part(world, bytes, size, true));
}

shove_status shove_resume_finish(shove_world *world, const void *bytes, size_t size) {
    return world_finish(world, read_part(world, bytes, size, false));
}
