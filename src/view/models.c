#include "view/models.h"

#include "shove/solids.h"

enum { KEY_SHAPE = 1, KEY_UNIT };

static bool is_primitive(shove_shape_type type) { return type <= SHOVE_CONE; }

/* `shape` is needed only where `def` is not a primitive. */
static form *form_under(model_store *self, keymap_key key, const shove_shape_def *def, shove_world *world,
                        const shove_shape *shape) {
    const uint64_t *known = keymap_find(&self->forms, key);
    form *it = known ? pointer_from_word(*known) : memory_allocate(HEAP, 1, sizeof *it);
    if (!it)
        return NULL;
    it->seen = self->frame;
    if (known)
        return it;
    bool made = is_primitive(def->type) ? form_of_primitive(it, def) : form_of_surface(it, world, shape);
    uint64_t *value = made ? keymap_add(HEAP, &self->forms, key) : NULL;
    if (value) {
        *value = word_from_pointer(it);
        return it;
    }
    form_release(it);
    memory_release(HEAP, it);
    return NULL;
}

form *unit_form(model_store *self, shove_shape_type type) {
    shove_shape_def def = SHOVE_SHAPE(.type = type, .size = {1, 1, 1}, .radius = 0.5, .height = 1);
    return form_under(self, (keymap_key){KEY_UNIT, type}, &def, NULL, NULL);
}

/* The size to which a unit form must be stretched; false if none will do. */
static bool unit_size(const shove_shape_def *def, dvec3 *size) {
    double width = 2 * def->radius;
    *size = def->type == SHOVE_BOX || def->type == SHOVE_WEDGE
                ? def->size
                : (dvec3){width, def->type == SHOVE_SPHERE ? width : def->height, width};
    return is_primitive(def->type) && def->type != SHOVE_CAPSULE &&
           !(def->type == SHOVE_CYLINDER && def->radius_top != SHOVE_UNSET);
}

static linear_map turned_and_scaled(const linear_map *outer, dquat turn, dvec3 scale) {
    linear_map inner = {dquat_rotate(turn, (dvec3){scale.x, 0, 0}), dquat_rotate(turn, (dvec3){0, scale.y, 0}),
                        dquat_rotate(turn, (dvec3){0, 0, scale.z})};
    return linear_mul(outer, &inner);
}

/* `place` says where the shape goes, and what it inherits. Compounds nest only so deep. */
static bool add_pieces(model_store *self, model *whole, shove_world *world, const shove_shape *shape, piece place) {
    const shove_shape_def *def = shove_shape_describe(world, shape);
    if (!def)
        return true;
    if (def->type != SHOVE_COMPOUND) {
        dvec3 size;
        bool stretches = unit_size(def, &size);
        if (stretches)
            place.map.axes = turned_and_scaled(&place.map.axes, (dquat){0, 0, 0, 1}, size);
        place.form =
            stretches ? unit_form(self, def->type)
                      : form_under(self, (keymap_key){KEY_SHAPE, shove_shape_serial(world, shape)}, def, world, shape);
        return place.form && ARRAY_PUSH(HEAP, whole->pieces, place);
    }
    for (size_t i = 0; i < def->part_count; i++) {
        const shove_part_def *part = &def->parts[i];
        piece inner = {.map = {turned_and_scaled(&place.map.axes, part->rotation, part->scale),
                               dvec3_add(place.map.origin, linear_apply(&place.map.axes, part->position))},
                       .color = part->color.x != SHOVE_UNSET ? rgba_from(part->color, 1) : place.color,
                       .sensor = place.sensor || part->sensor};
        if (!add_pieces(self, whole, world, part->shape, inner))
            return false;
    }
    return true;
}

static bool add_figure(model_store *self, model *whole) {
    shove_shape_def def = SHOVE_SHAPE(.type = SHOVE_CAPSULE, .radius = 0.3, .height = 1.2);
    form *capsule = form_under(self, (keymap_key){KEY_UNIT, SHOVE_CAPSULE}, &def, NULL, NULL);
    return capsule && ARRAY_PUSH(HEAP, whole->pieces, (piece){capsule, .map.axes = LINEAR_IDENTITY});
}

static void model_free(model *it) {
    ARRAY_RELEASE(HEAP, it->pieces);
    memory_release(HEAP, it);
}

model *model_of(model_store *self, shove_world *world, const shove_shape *shape) {
    keymap_key key = {shape ? KEY_SHAPE : KEY_UNIT, shape ? shove_shape_serial(world, shape) : 0};
    const uint64_t *known = keymap_find(&self->models, key);
    if (known)
        return pointer_from_word(*known);
    model *it = memory_allocate(HEAP, 1, sizeof *it);
    if (!it)
        return NULL;
    bool made = shape ? add_pieces(self, it, world, shape, (piece){.map.axes = LINEAR_IDENTITY}) : add_figure(self, it);
    uint64_t *value = made ? keymap_add(HEAP, &self->models, key) : NULL;
    if (!value) {
        model_free(it);
        return NULL;
    }
    *value = word_from_pointer(it);
    return it;
}

/* Removing a key may move another into its slot, so that slot is looked at again. */
void models_sweep(model_store *self, uint64_t since, void (*dropping)(form *it)) {
    for (uint32_t i = 0; i < self->models.capacity; i++)
        for (const keymap_slot *slot = &self->models.slots[i]; slot->key.a;) {
            model *it = pointer_from_word(slot->value);
            if (it->seen >= since)
                break;
            model_free(it);
            keymap_remove(&self->models, slot->key);
        }
    for (uint32_t i = 0; i < self->forms.capacity; i++)
        for (const keymap_slot *slot = &self->forms.slots[i]; slot->key.a;) {
            form *it = pointer_from_word(slot->value);
            if (it->seen >= since)
                break;
            if (dropping)
                dropping(it);
            form_release(it);
            memory_release(HEAP, it);
            keymap_remove(&self->forms, slot->key);
        }
}

void models_release(model_store *self, void (*dropping)(form *it)) {
    models_sweep(self, UINT64_MAX, dropping);
    keymap_release(HEAP, &self->models);
    keymap_release(HEAP, &self->forms);
}
