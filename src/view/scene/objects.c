#include "view/scene/objects.h"

#include "shove/fields.h"
#include "view/appearance.h"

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

/* Where and how one model is drawn. */
typedef struct model_instance {
    shove_pose pose;
    dvec3 scale;
    material material;
    bool is_static, as_character;
} model_instance;

static void make_sensor(material *surface) {
    surface->color.alpha = SENSOR_ALPHA;
    surface->layers = surface->layers & 1 << LAYER_OPAQUE ? 1 << LAYER_SENSORS : surface->layers & ~SHADOW_LAYERS;
}

/* Finds the grounds, which get the grid, and the bottom of the level. */
static void note_static(scene *self, const render_mesh *mesh, const mat3 *axes, vec3 origin, material *surface) {
    vec3 half = world_extents(axes, aabb_half(mesh->bounds));
    float middle = origin.y + mat3_apply(axes, aabb_center(mesh->bounds)).y;
    self->lowest = fmin(self->lowest, self->frustum.eye.y + middle - half.y);
    self->lowest_top = fmin(self->lowest_top, self->frustum.eye.y + middle + half.y);
    if (is_ground(half) && !is_zero(self->gravity) && surface->layers & 1 << LAYER_OPAQUE)
        surface->pattern = PATTERN_GROUND;
}

/* Sectors show a round thing turning, which a compound's outline already does and a static thing never does. */
static surface_pattern pattern_of(const render_mesh *mesh, bool alone, const model_instance *drawn) {
    if (!alone || drawn->is_static)
        return mesh->pattern == PATTERN_BEVEL ? PATTERN_BEVEL : PATTERN_PLAIN;
    return drawn->as_character ? PATTERN_CHARACTER : mesh->pattern;
}

static bool add_model(scene *self, model *whole, const model_instance *drawn) {
    mat3 outer = mat3_from_quat(quat_from(drawn->pose.rotation));
    outer = (mat3){vec3_scale(outer.x, (float)drawn->scale.x), vec3_scale(outer.y, (float)drawn->scale.y),
                   vec3_scale(outer.z, (float)drawn->scale.z)};
    vec3 place = from_eye(&self->frustum, drawn->pose.position);
    bool visible = false, ghost = drawn->material.layers == 1 << LAYER_GHOSTS;
    whole->last_used = self->cache.frame;
    for (uint32_t i = 0; i < whole->parts.count; i++) {
        const model_part *part = &whole->parts.items[i];
        mat3 axes = {mat3_apply(&outer, vec3_from(part->map.axes.x)), mat3_apply(&outer, vec3_from(part->map.axes.y)),
                     mat3_apply(&outer, vec3_from(part->map.axes.z))};
        vec3 origin = vec3_add(place, mat3_apply(&outer, vec3_from(part->map.origin)));
        material surface = drawn->material;
        surface.pattern = pattern_of(part->mesh, whole->parts.count == 1, drawn);
        if (part->color.alpha && !ghost)
            surface.color = (rgba){part->color.red, part->color.green, part->color.blue, surface.color.alpha};
        if (part->sensor && !ghost)
            make_sensor(&surface);
        if (drawn->is_static)
            note_static(self, part->mesh, &axes, origin, &surface);
        visible |= scene_add(self, part->mesh, &axes, origin, &surface);
    }
    return visible;
}

/* On foot or seated. */
static bool is_character(shove_world *world, shove_id id, const shove_appearance *it) {
    shove_value former;
    if (it->mobility == SHOVE_ATTACHED && shove_get(world, id, "detaches_as", &former) == SHOVE_OK)
        return former.choice == SHOVE_CHARACTER;
    return it->mobility == SHOVE_CHARACTER;
}

static model_instance instance_of(shove_id id, const shove_appearance *it, bool as_character, const view_frame *frame) {
    model_instance drawn = {id == frame->in_hand ? frame->hand : it->pose,
                            it->scale,
                            {.color = it->color.x != SHOVE_UNSET ? rgba_from(it->color, 1) : default_color(id, it),
                             .glow = glow_of(frame, id),
                             .layers = id == frame->hidden ? SHADOW_LAYERS : OPAQUE_LAYERS},
                            is_static(it),
                            as_character};
    if (it->sensor)
        make_sensor(&drawn.material);
    return drawn;
}

void gather_objects(scene *self, shove_world *world, const view_frame *frame) {
    const shove_shape *last_shape = NULL;
    model *last = NULL;
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id && !self->failed; id = shove_next(world, id)) {
        shove_appearance it;
        shove_object_appearance(world, id, self->blend, &it);
        const shove_shape *shape = visible_shape(&it);
        bool as_character = !it.looks && is_character(world, id, &it);
        if (!shape && !as_character)
            continue;
        if (!last || shape != last_shape)
            last = model_cache_get(&self->cache, world, shape);
        last_shape = shape;
        model_instance drawn = instance_of(id, &it, as_character, frame);
        if (last)
            self->visible_objects += add_model(self, last, &drawn);
        self->failed |= !last;
    }
    for (size_t i = 0; i < frame->ghost_count && !self->failed; i++) {
        const view_ghost *ghost = &frame->ghosts[i];
        if (!ghost->shape)
            continue;
        rgba color = rgba_of(ghost->color), glow = {color.red, color.green, color.blue, 255};
        model *whole = model_cache_get(&self->cache, world, ghost->shape);
        if (whole)
            add_model(self, whole,
                      &(model_instance){
                          ghost->pose, ghost->scale, {.color = color, .glow = glow, .layers = 1 << LAYER_GHOSTS}});
        self->failed |= !whole;
    }
}
