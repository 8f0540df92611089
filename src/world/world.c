/* Making and ending a world, and removing things from it. */
#include "world/backends.h"
#include "world/events.h"
#include "world/ids.h"
#include "world/interactions.h"
#include "world/joints/joints.h"
#include "world/objects/mobility.h"
#include "world/objects/objects.h"
#include "world/shapes/shapes.h"
#include "world/state.h"
#include "world/systems.h"

enum { MAX_THREADS = 1024 };

static bool import_def(const shove_world_def *given, shove_world_def *def, refusal why) {
    if (!def_import(SHOVE_KIND_WORLD, def, given, why))
        return false;
    if (def->threads < 0 || def->threads > MAX_THREADS)
        return decline(why, "\"threads\" must be from 0 to %d, not %d", MAX_THREADS, def->threads);
    if ((unsigned)def->simd > SHOVE_SIMD_WASM)
        return decline(why, "\"simd\" must be one of the SHOVE_SIMD_ values");
    if (!def->allocator.allocate != !def->allocator.release)
        return decline(why, "\"allocator\" must have both \"allocate\" and \"release\", or neither");
    if (!def->jobs.start != !def->jobs.finish)
        return decline(why, "\"jobs\" must have both \"start\" and \"finish\", or neither");
    return true;
}

/* Swaps the caller's texts in the descriptor for stored ones. */
static shove_status keep_texts(shove_world *world) {
    const shove_field *field = NULL;
    for (size_t i = 0; (field = shove_field_at(SHOVE_KIND_WORLD, i)); i++) {
        shove_value value = shove_field_read(field, &world->def);
        if (value.type != SHOVE_TYPE_TEXT)
            continue;
        value.text = text_keep(&world->texts, value.text);
        if (!value.text)
            return fail_for_memory(world);
        field_store(field, (char *)&world->def + row_of(field)->offset, &value);
    }
    return SHOVE_OK;
}

static shove_status start_records(shove_world *world) {
    world->objects = (registry){.record_size = sizeof(object), .kind = SHOVE_KIND_OBJECT};
    world->joints = (registry){.record_size = sizeof(joint), .kind = SHOVE_KIND_JOINT};
    if (!systems_start(world))
        return fail_for_memory(world);
    for (shove_kind kind = 0; field_table_of(kind); kind++)
        if (field_table_of(kind)->records)
            *registry_of(world, kind) = (registry){.record_size = field_table_of(kind)->records->size, .kind = kind};
    return SHOVE_OK;
}

shove_world *shove_world_create(const shove_world_def *def) {
    shove_world_def checked;
    char reason[256] = "out of memory";
    bool valid =
        import_def(def ? def : field_defaults_of(SHOVE_KIND_WORLD), &checked, (refusal){reason, sizeof reason});
    shove_world *world =
        valid ? memory_allocate(&checked.allocator, 1, sizeof(whole_world) + SYSTEM_COUNT * sizeof(system_row)) : NULL;
    if (!world) {
        if (checked.on_message)
            checked.on_message(checked.context, SHOVE_ERROR, reason);
        return NULL;
    }
    world->def = checked;
    tracker_start(&world_lasting(world)->memory, &checked.allocator);
    world->allocator = world->texts.allocator = &world_lasting(world)->memory.allocator;
    if (world_finish(world, start_records(world)) != SHOVE_OK || world_finish(world, keep_texts(world)) != SHOVE_OK ||
        world_finish(world, backend_start(world, &world->def.backend, &world->physics)) != SHOVE_OK) {
        shove_world_destroy(world);
        return NULL;
    }
    world->backend = world->def.backend;
    return world;
}

static void end_mobilities(shove_world *world) {
    FOR_EACH_SLOT (&world->objects, slot) {
        object *it = object_at(world, slot);
        if (handler_of(it->mobility)->end)
            handler_of(it->mobility)->end(world, it);
    }
}

/* The back end is gone, and small blocks go all at once, so only shapes and whole allocations need letting go. */
static void release_records(shove_world *world) {
    FOR_EACH_SLOT (&world->objects, slot) {
        shape_release(object_at(world, slot)->collider);
        settings_release(&world->texts, SHOVE_KIND_OBJECT, &object_at(world, slot)->settings);
    }
    memory_release(world->allocator, world->objects.records);
    memory_release(world->allocator, world->joints.records);
}

void shove_world_destroy(shove_world *world) {
    if (!world)
        return;
    shove_allocator allocator = *world->allocator, host = world->def.allocator;
    while (world_lasting(world)->snapshots)
        shove_snapshot_release(world, world_lasting(world)->snapshots);
    extensions_release(world);
    end_mobilities(world);
    systems_release(world);
    if (world->backend)
        world->backend->destroy(world->physics);
    release_records(world);
    world_shapes_release(world);
    events_release(world);
    classes_release(world);
    ARRAY_RELEASE(&allocator, world->surfaces);
    ARRAY_RELEASE(&allocator, world->densities);
    ARRAY_RELEASE(&allocator, world->contacts);
    ARRAY_RELEASE(&allocator, world->hits);
    ARRAY_RELEASE(&allocator, world->stages);
    ARRAY_RELEASE(&allocator, world->warnings);
    text_store_release(&world->texts);
    memory_release(&host, world);
}

shove_status shove_remove(shove_world *world, shove_id id) {
    void *record = world_lookup(world, id_kind(id), id);
    if (!record)
        return world_finish(world, SHOVE_NOT_FOUND);
    const record_kind *kind = field_table_of(id_kind(id))->records;
    if (kind)
        return world_finish_for(world, id, kind->remove(world, record));
    if (id_kind(id) == SHOVE_KIND_OBJECT)
        object_remove(world, record);
    else
        joint_remove(world, record);
    return SHOVE_OK;
}

int shove_version(void) { return SHOVE_VERSION; }
