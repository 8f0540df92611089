#include "world/objects/moulds.h"

#include "geometry/build.h"
#include "world/fields/compare.h"
#include "world/lasting.h"

static mould *mould_for(shove_world *world, const shove_shape *shape) {
    return &world_lasting(world)->moulds[word_from_pointer(shape) * UINT64_C(0x9e3779b97f4a7c15) >> (64 - MOULD_BITS)];
}

static const char *text_in(const shove_object_def *def, const field_row *row) {
    return *(const stored_text *)((const char *)def + row->offset);
}

static const char *stored_or_null(const shove_world *world, const char *text) {
    return text ? text_find(&world->texts, text) : NULL;
}

/* Of the other mobilities, the plan also follows the name, the pose or other objects. */
static bool is_plain(const shove_object_def *def) {
    return def->mobility == SHOVE_RIGID || def->mobility == SHOVE_ANCHORED || def->mobility == SHOVE_SCRIPTED;
}

void mould_remember(shove_world *world, const shove_object_def *def, uint64_t given, const body_plan *plan) {
    if (!is_plain(def) || def->path || shape_part_count(plan->body.shape) > 1)
        return;
    mould *it = mould_for(world, def->shape);
    it->rows = 0;
    while (given) {
        uint64_t bit = given & -given;
        const field_row *row = next_row(field_table_of(SHOVE_KIND_OBJECT), &given);
        if (row->effect != EFFECT_REBUILD)
            continue;
        it->rows |= bit;
        memcpy((char *)&it->def + row->offset, (const char *)def + row->offset, field_size(&row->field));
    }
    it->def.class_name = stored_or_null(world, def->class_name);
    it->def.owner = stored_or_null(world, def->owner);
    it->def.paid_by = stored_or_null(world, def->paid_by);
    it->def.path = NULL;
    it->plan = *plan;
    it->surface = plan->body.surfaces[0];
    it->plan.body.surfaces = &it->surface;
}

static __attribute__((noinline)) bool row_matches(const field_row *row, const shove_object_def *def,
                                                  const shove_object_def *known) {
    if (row->field.type != SHOVE_TYPE_TEXT)
        return !row_differs(row, def, known);
    const char *ours = text_in(def, row), *theirs = text_in(known, row);
    return ours && theirs && strcmp(ours, theirs) == 0;
}

body_plan *mould_recall(shove_world *world, const shove_object_def *def, uint64_t given) {
    mould *it = mould_for(world, def->shape);
    if (!it->rows || it->def.shape != def->shape || (it->rows & ~given))
        return NULL;
    const field_table *table = field_table_of(SHOVE_KIND_OBJECT);
    for (uint64_t rows = it->rows & ~ROW_BIT(OBJECT_ROW_SHAPE); rows;)
        if (!row_matches(next_row(table, &rows), def, &it->def))
            return NULL;
    for (uint64_t rows = given & ~it->rows; rows;)
        if (next_row(table, &rows)->effect == EFFECT_REBUILD)
            return NULL;
    shape_retain(it->plan.body.shape);
    return &it->plan;
}

void moulds_forget(shove_world *world) {
    for (int i = 0; i < MOULD_COUNT; i++)
        world_lasting(world)->moulds[i].rows = 0;
}
