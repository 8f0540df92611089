#include "formats/mesh/export.h"

#include "base/keymap.h"
#include "base/math/affine.h"
#include "formats/files/little_endian.h"
#include "formats/files/number.h"
#include "formats/mesh/stl.h"
#include "shove/objects.h"
#include "shove/solids.h"

typedef struct piece {
    const char *name;
    const shove_skin *skin;
    shove_pose pose;
    dvec3 scale;
} piece;

typedef struct model {
    shove_world *world;
    const shove_export_def *def;
    diagnostics *log;
    ARRAY(piece) pieces;
    keymap skins; /* by shape */
    uint64_t triangle_count;
    size_t sensors_left_out, open_pieces;
} model;

/* A sensor would only be in the way, unless it is what was asked for. */
static bool is_written(const model *whole, const shove_skin_triangle *triangle) {
    return !triangle->sensor || whole->def->object;
}

static dvec3 point_of(const model *whole, const piece *it, size_t index) {
    return dvec3_scale(pose_point(it->pose, dvec3_mul(it->skin->points[index], it->scale)), whole->def->scale);
}

static const shove_skin *find_skin(model *whole, const shove_shape *shape) {
    uint64_t *slot = keymap_add(&C_HEAP, &whole->skins, (keymap_key){word_from_pointer(shape)});
    if (slot && !*slot)
        *slot = word_from_pointer(shove_shape_surface(whole->world, shape, whole->def->sides));
    if (!slot || !*slot)
        log_error(whole->log, NULL, "%s", slot ? shove_error(whole->world) : "out of memory");
    return slot ? pointer_from_word(*slot) : NULL;
}

static bool add_object(model *whole, shove_id id) {
    shove_object_def def = SHOVE_OBJECT();
    if (shove_describe(whole->world, id, &def) != SHOVE_OK)
        return log_error(whole->log, NULL, "%s", shove_error(whole->world));
    const shove_shape *shape = def.looks && !whole->def->colliders ? def.looks : def.shape;
    if (!shape || (def.sensor && !whole->def->object)) {
        whole->sensors_left_out += shape != NULL;
        return true;
    }
    piece it = {def.name, find_skin(whole, shape), {def.position, def.rotation}, def.scale};
    if (!it.skin)
        return false;
    if (whole->def->object)
        it.pose = (shove_pose){{0, 0, 0}, {0, 0, 0, 1}};
    size_t written = 0;
    for (size_t i = 0; i < it.skin->triangle_count; i++)
        written += is_written(whole, &it.skin->triangles[i]);
    whole->triangle_count += written;
    whole->sensors_left_out += written < it.skin->triangle_count;
    whole->open_pieces += !it.skin->closed;
    if (whole->triangle_count > MOST_EXPORTED_TRIANGLES)
        return log_error(whole->log, NULL, "would have more than the limit of %d triangles", MOST_EXPORTED_TRIANGLES);
    return !written || ARRAY_PUSH(&C_HEAP, whole->pieces, it) || log_error(whole->log, NULL, "out of memory");
}

static bool gather(model *whole) {
    shove_id only = whole->def->object;
    for (shove_id id = only ? only : shove_first(whole->world, SHOVE_KIND_OBJECT); id;
         id = only ? SHOVE_NO_ID : shove_next(whole->world, id))
        if (!add_object(whole, id))
            return false;
    if (!whole->triangle_count)
        return log_error(whole->log, NULL, "would have no triangles: %s",
                         only ? "the object has no shape" : "no object has a shape that is not a sensor");
    if (whole->sensors_left_out)
        log_warning(whole->log, NULL, "sensors are left out, in %zu object%s", whole->sensors_left_out,
                    whole->sensors_left_out == 1 ? "" : "s");
    if (!only)
        log_warning(whole->log, NULL,
                    "holds only triangles: colours, motion, joints and all other attributes are not carried over");
    return true;
}

static void release(model *whole) {
    for (uint32_t i = 0; i < whole->skins.capacity; i++)
        if (whole->skins.slots[i].key.a)
            shove_skin_release(pointer_from_word(whole->skins.slots[i].value));
    keymap_release(&C_HEAP, &whole->skins);
    ARRAY_RELEASE(&C_HEAP, whole->pieces);
}

/* A name is one word, with nothing in it that a reader takes for the end of a line, a comment or a continuation. */
static void write_obj_name(FILE *out, const char *name, uint32_t index) {
    fputs("o ", out);
    if (!name || !*name)
        fprintf(out, "object%u", index);
    while (name && *name) {
        uint32_t code = 0;
        size_t length = utf8_decode(name, &code);
        bool is_safe = length && code > ' ' && code != '#' && code != '\\' && !(code >= 0x7f && code <= 0xa0) &&
                       !(code >= 0x2000 && code <= 0x206f);
        fwrite(is_safe ? name : "_", 1, is_safe ? length : 1, out);
        name += length ? length : 1;
    }
    fputc('\n', out);
}

bool obj_write_world(FILE *out, shove_world *world, const shove_export_def *def, diagnostics *log) {
    model whole = {world, def, log};
    bool done = gather(&whole);
    size_t first = 1;
    for (uint32_t p = 0; done && p < whole.pieces.count; p++) {
        const piece *it = &whole.pieces.items[p];
        write_obj_name(out, it->name, p);
        for (size_t i = 0; i < it->skin->point_count; i++) {
            dvec3 v = point_of(&whole, it, i);
            fprintf(out, "v %s %s %s\n", number(v.x + 0.0).text, number(v.y + 0.0).text, number(v.z + 0.0).text);
        }
        for (const shove_skin_triangle *t = it->skin->triangles; t < it->skin->triangles + it->skin->triangle_count;
             t++)
            if (is_written(&whole, t))
                fprintf(out, "f %zu %zu %zu\n", first + t->corners[0], first + t->corners[1], first + t->corners[2]);
        first += it->skin->point_count;
    }
    release(&whole);
    return done;
}

static void write_facet(FILE *out, dvec3 a, dvec3 b, dvec3 c) {
    const dvec3 vectors[] = {dvec3_unit_or(area_vector(a, b, c), (dvec3){0, 0, 0}), a, b, c};
    for (int i = 0; i < 4; i++) { /* some readers join corners by their bytes, so there is only one zero */
        write_f32(out, (float)vectors[i].x + 0.0f);
        write_f32(out, (float)vectors[i].y + 0.0f);
        write_f32(out, (float)vectors[i].z + 0.0f);
    }
    fwrite("\0", 1, 2, out);
}

bool stl_write_world(FILE *out, shove_world *world, const shove_export_def *def, diagnostics *log) {
    model whole = {world, def, log};
    bool done = gather(&whole);
    if (done) {
        fprintf(out, "%-*s", STL_TITLE_SIZE, "Written by Shove");
        write_u32(out, (uint32_t)whole.triangle_count);
    }
    if (done && whole.open_pieces)
        log_warning(log, NULL, "has %zu surface%s that enclose%s no volume, which a printer cannot make",
                    whole.open_pieces, whole.open_pieces == 1 ? "" : "s", whole.open_pieces == 1 ? "s" : "");
    for (uint32_t p = 0; done && p < whole.pieces.count; p++) {
        const piece *it = &whole.pieces.items[p];
        for (const shove_skin_triangle *t = it->skin->triangles; t < it->skin->triangles + it->skin->triangle_count;
             t++)
            if (is_written(&whole, t))
                write_facet(out, point_of(&whole, it, t->corners[0]), point_of(&whole, it, t->corners[1]),
                            point_of(&whole, it, t->corners[2]));
    }
    release(&whole);
    return done;
}
