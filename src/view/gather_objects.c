/* Turns a world's objects, and the frame's ghosts, into items. */
#include "shove/fields.h"
#include "view/appearance.h"
#include "view/scene.h"

enum { SENSOR_ALPHA = 45 };

/* For an object that has no colour of its own. */
static rgba default_color(shove_id id, const shove_appearance *it) {
    static const uint32_t bright[] = {0xe8704f, 0xf2b84b, 0x58b08a, 0x4f94d4, 0xe9dcc3, 0x9b7fc7, 0xd98f5a, 0x5fbcc4};
    if (is_static(it))
        return rgba_of_hex(0xbfc0bd);
    return rgba_of_hex(bright[(uint32_t)id * UINT32_C(2654435761) >> 29]);
}

static rgba glow_of(const view_frame *frame, shove_id id) {
    for (size_t i = frame->highlight_count; i-- > 0;)
        if (frame->highlights[i].object == id)
            return rgba_of(frame->highlights[i].color);
    return (rgba){0};
}

/* How one shape is to be shown. */
typedef struct showing {
    shove_pose pose;
    dvec3 scale;
    item look;
    bool fixed, figure;
} showing;

static void make_sensor(item *look) {
    look->instance.color.alpha = SENSOR_ALPHA;
    look->layers = look->layers & 1 << LAYER_SOLID ? 1 << LAYER_SENSORS : look->layers & ~SHADOW_LAYERS;
}

/* Finds the grounds, which get the grid, and the bottom of the level. */
static void note_fixed(scene *self, const form *shape, const mat3 *axes, vec3 origin, item *look) {
    vec3 half = mat3_apply(&(mat3){vec3_abs(axes->x), vec3_abs(axes->y), vec3_abs(axes->z)}, aabb_half(shape->bounds));
    float middle = origin.y + mat3_apply(axes, aabb_center(shape->bounds)).y;
    self->lowest = fmin(self->lowest, self->lens.eye.y + middle - half.y);
    self->lowest_top = fmin(self->lowest_top, self->lens.eye.y + middle + half.y);
    if (is_ground(half) && !is_zero(self->gravity) && look->layers & 1 << LAYER_SOLID)
        look->marks = PATTERN_GROUND;
}

/* Sectors show a round thing turning, which a compound's outline already does and a fixed thing never does. */
static pattern marks_of(const form *shape, bool alone, const showing *how) {
    if (!alone || how->fixed)
        return shape->marks == PATTERN_BEVEL ? PATTERN_BEVEL : PATTERN_PLAIN;
    return how->figure ? PATTERN_FIGURE : shape->marks;
}

static bool add_model(scene *self, model *whole, const showing *how) {
    mat3 outer = mat3_from_quat(quat_from(how->pose.rotation));
    outer = (mat3){vec3_scale(outer.x, (float)how->scale.x), vec3_scale(outer.y, (float)how->scale.y),
                   vec3_scale(outer.z, (float)how->scale.z)};
    vec3 place = lens_place(&self->lens, how->pose.position);
    bool seen = false, ghost = how->look.layers == 1 << LAYER_GHOSTS;
    whole->seen = self->store.frame;
    for (uint32_t i = 0; i < whole->pieces.count; i++) {
        const piece *part = &whole->pieces.items[i];
        mat3 axes = {mat3_apply(&outer, vec3_from(part->map.axes.x)), mat3_apply(&outer, vec3_from(part->map.axes.y)),
                     mat3_apply(&outer, vec3_from(part->map.axes.z))};
        vec3 origin = vec3_add(place, mat3_apply(&outer, vec3_from(part->map.origin)));
        item look = how->look;
        look.marks = marks_of(part->form, whole->pieces.count == 1, how);
        if (part->color.alpha && !ghost)
            look.instance.color =
                (rgba){part->color.red, part->color.green, part->color.blue, look.instance.color.alpha};
        if (part->sensor && !ghost)
            make_sensor(&look);
        if (how->fixed)
            note_fixed(self, part->form, &axes, origin, &look);
        seen |= scene_add(self, part->form, &axes, origin, &look);
    }
    return seen;
}

/* On foot or seated. */
static bool is_character(shove_world *world, shove_id id, const shove_appearance *it) {
    shove_value former;
    if (it->mobility == SHOVE_ATTACHED && shove_get(world, id, "detaches_as", &former) == SHOVE_OK)
        return former.choice == SHOVE_CHARACTER;
    return it->mobility == SHOVE_CHARACTER;
}

static showing showing_of(shove_id id, const shove_appearance *it, bool figure, const view_frame *frame) {
    showing how = {id == frame->in_hand ? frame->hand : it->pose,
                   it->scale,
                   {.instance = {.color = it->color.x != SHOVE_UNSET ? rgba_from(it->color, 1) : default_color(id, it),
                                 .glow = glow_of(frame, id)},
                    .layers = id == frame->hidden ? SHADOW_LAYERS : OPAQUE_LAYERS},
                   is_static(it),
                   figure};
    if (it->sensor)
        make_sensor(&how.look);
    return how;
}

void gather_objects(scene *self, shove_world *world, const view_frame *frame) {
    const shove_shape *last_shape = NULL;
    model *last = NULL;
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id && !self->failed; id = shove_next(world, id)) {
        shove_appearance it;
        shove_object_appearance(world, id, self->blend, &it);
        const shove_shape *shape = visible_shape(&it);
        bool figure = !it.looks && is_character(world, id, &it);
        if (!shape && !figure)
            continue;
        if (!last || shape != last_shape)
            last = model_of(&self->store, world, shape);
        last_shape = shape;
        showing how = showing_of(id, &it, figure, frame);
        if (last)
            self->objects_seen += add_model(self, last, &how);
        self->failed |= !last;
    }
    for (size_t i = 0; i < frame->ghost_count && !self->failed; i++) {
        const view_ghost *ghost = &frame->ghosts[i];
        if (!ghost->shape)
            continue;
        rgba color = rgba_of(ghost->color), glow = {color.red, color.green, color.blue, 255};
        model *whole = model_of(&self->store, world, ghost->shape);
        if (whole)
            add_model(self, whole,
                      &(showing){ghost->pose,
                                 ghost->scale,
                                 {.instance = {.color = color, .glow = glow}, .layers = 1 << LAYER_GHOSTS}});
        self->failed |= !whole;
    }
}
