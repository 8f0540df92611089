/* The triangles of a shape's surface, for drawing and export. */
#include "geometry/surface.h"
#include "base/math/trig.h"
#include "geometry/round.h"
#include "world/shapes/shapes.h"

enum { USUAL_SIDES = 32, LEAST_SIDES = 4, MOST_SIDES = 1024, MOST_TRIANGLES = 1 << 25 };

typedef struct skin_block {
    shove_skin seen; /* first, so that the caller's pointer is ours */
    shove_allocator allocator;
    ARRAY(dvec3) points;
    ARRAY(shove_skin_triangle) triangles;
} skin_block;

/* Adds one part at a time, given in the frame of its leaf. */
typedef struct skinner {
    skin_block *made;
    uint32_t sides;
    affine_map map;
    linear_map normal_map;
    shove_skin_triangle style;
    uint32_t first_point;
    bool failed;
    csg_context *csg; /* for solids */
} skinner;

static void add_point(skinner *self, dvec3 point) {
    self->failed |= !ARRAY_PUSH(&self->made->allocator, self->made->points, affine_apply(&self->map, point));
}

/* The corners count from the part's first point. Without normals, the triangle is flat. */
static void add_triangle(skinner *self, const uint32_t corners[3], const dvec3 *normals) {
    if (self->failed)
        return;
    shove_skin_triangle triangle = self->style;
    const dvec3 *points = self->made->points.items + self->first_point;
    dvec3 flat = dvec3_unit_or(area_vector(points[corners[0]], points[corners[1]], points[corners[2]]), DVEC3_UP);
    for (int i = 0; i < 3; i++) {
        vec3 normal = vec3_from(normals ? dvec3_unit_or(linear_apply(&self->normal_map, normals[i]), flat) : flat);
        triangle.corners[i] = self->first_point + corners[i];
        for (int axis = 0; axis < 3; axis++)
            triangle.normals[i][axis] = vec3_at(normal, axis);
    }
    self->failed |= !ARRAY_PUSH(&self->made->allocator, self->made->triangles, triangle);
}

static void set_color(shove_skin_triangle *style, dvec3 color) {
    style->colored = is_set(color.x);
    for (int i = 0; i < 3; i++)
        style->color[i] = style->colored ? vec3_at(vec3_from(color), i) : 0;
}

static void add_polyhedron(skinner *self, const shove_shape *leaf) {
    polyhedron solid;
    shape_error error;
    self->failed |= polyhedron_from_leaf(&self->made->allocator, leaf, &solid, &error) != SHOVE_OK;
    for (uint32_t i = 0; !self->failed && i < solid.vertex_count; i++)
        add_point(self, solid.vertices[i]);
    for (uint32_t face = 0; !self->failed && face < solid.face_count; face++) {
        const uint16_t *v = solid.face_vertices;
        for (uint32_t first = solid.face_start[face], i = first + 2; i < solid.face_start[face + 1]; i++)
            add_triangle(self, (uint32_t[]){v[first], v[i - 1], v[i]}, NULL);
    }
}

static void add_mesh(skinner *self, const shove_shape *leaf) {
    const shove_allocator *allocator = &self->made->allocator;
    const shape_def *def = shape_describe(leaf);
    index_array corners = {0};
    uint32_t *numbers = memory_allocate(allocator, mesh_def_point_count(def), sizeof *numbers), used = 0;
    self->failed |= !numbers || !mesh_list_triangles(allocator, leaf, &corners);
    for (uint32_t i = 0; numbers && !self->failed && i < corners.count; i++) {
        uint32_t *number = &numbers[corners.items[i]]; /* from 1 */
        if (!*number) {
            add_point(self, mesh_def_point(def, corners.items[i]));
            *number = ++used;
        }
        corners.items[i] = *number - 1;
        if (i % 3 == 2)
            add_triangle(self, &corners.items[i - 2], NULL);
    }
    self->made->seen.closed &= shape_parts(leaf)->mesh->closed;
    memory_release(allocator, numbers);
    ARRAY_RELEASE(allocator, corners);
}

/* A circle of a round shape's surface, or a point on its axis. The normal is `out` from the axis and `rise` along it.
 */
typedef struct ring {
    double radius, y, out, rise;
    uint32_t first;
} ring;

static dvec3 around(const skinner *self, double steps, double out, double y) {
    double angle = 2 * PI * steps / self->sides;
    return (dvec3){out * trig_sin(angle), y, out * trig_cos(angle)};
}

static void add_band(skinner *self, const ring *low, const ring *high) {
    for (uint32_t i = 0; i < self->sides; i++) {
        uint32_t next = (i + 1) % self->sides;
        bool low_wide = low->radius > 0, high_wide = high->radius > 0;
        uint32_t a = low->first + low_wide * i, b = low->first + low_wide * next;
        uint32_t c = high->first + high_wide * next, d = high->first + high_wide * i;
        dvec3 at_a = around(self, low_wide ? i : i + 0.5, low->out, low->rise);
        dvec3 at_c = around(self, high_wide ? next : i + 0.5, high->out, high->rise);
        if (low_wide)
            add_triangle(self, (uint32_t[]){a, b, c}, (dvec3[]){at_a, around(self, next, low->out, low->rise), at_c});
        if (high_wide)
            add_triangle(self, (uint32_t[]){a, c, d}, (dvec3[]){at_a, at_c, around(self, i, high->out, high->rise)});
    }
}

/* Carries the surface on from the last ring. One in the same place only turns the normal. */
static void add_ring(skinner *self, ring *last, ring next, double size) {
    next.radius = next.radius < 1e-9 * size ? 0 : next.radius;
    if (fabs(next.radius - last->radius) + fabs(next.y - last->y) < 1e-9 * size) {
        last->out = next.out;
        last->rise = next.rise;
        return;
    }
    next.first = self->made->points.count - self->first_point;
    for (uint32_t i = 0; i < (next.radius > 0 ? self->sides : 1); i++)
        add_point(self, around(self, i, next.radius, next.y));
    add_band(self, last, &next);
    *last = next;
}

static void add_round(skinner *self, const shape_def *def) {
    round_solid solid = round_from_def(def, &LINEAR_IDENTITY);
    double size = solid.radius[0] + solid.radius[1];
    ring last = {0, solid.y[0] - (solid.balls ? solid.radius[0] : 0), 0, -1, 0};
    add_point(self, (dvec3){0, last.y, 0});
    if (!solid.balls) {
        const ring rings[] = {{solid.radius[0], solid.y[0], 0, -1},
                              {solid.radius[0], solid.y[0], solid.side_out, solid.side_rise},
                              {solid.radius[1], solid.y[1], solid.side_out, solid.side_rise},
                              {solid.radius[1], solid.y[1], 0, 1},
                              {0, solid.y[1], 0, 1}};
        for (size_t i = 0; i < sizeof rings / sizeof *rings; i++)
            add_ring(self, &last, rings[i], size);
        return;
    }
    const double latitudes[3] = {-PI / 2, trig_atan2(solid.side_rise, solid.side_out), PI / 2};
    for (int end = 0; end < 2; end++) {
        double arc = latitudes[end + 1] - latitudes[end];
        int steps = 1 + (int)(arc * self->sides / (2 * PI) - 1e-6);
        for (int i = 0; i <= steps; i++) {
            double out = trig_cos(latitudes[end] + arc * i / steps), rise = trig_sin(latitudes[end] + arc * i / steps);
            add_ring(self, &last, (ring){solid.radius[end] * out, solid.y[end] + solid.radius[end] * rise, out, rise},
                     size);
        }
    }
}

/* A sliver is no part, so its faces go with a neighbour's. */
static uint32_t part_of_cell(const cell_set *source, uint32_t cell) {
    uint32_t part = cell;
    for (uint32_t i = source->link_starts[cell]; cell >= source->part_count && i < source->link_starts[cell + 1]; i++)
        part = source->links[i] < part ? source->links[i] : part;
    return part < source->part_count ? part : 0;
}

/* All of its parts at once. `materials` starts at the first of them. */
static void add_solid(skinner *self, const cell_set *source, const part_material *materials) {
    solid_boundary boundary = solid_find_boundary(self->csg, source);
    uint32_t first_part = self->style.part;
    self->failed |= !csg_ok(self->csg);
    for (uint32_t i = 0; !self->failed && i < boundary.points.count; i++)
        add_point(self, boundary.points.items[i]);
    for (uint32_t i = 0; !self->failed && i < boundary.triangles.count; i++) {
        const boundary_triangle *triangle = &boundary.triangles.items[i];
        const polytope *form = source->cells[triangle->cell]->form;
        const solid_face *face = &form->faces[triangle->face];
        uint32_t part = part_of_cell(source, triangle->cell);
        solid_color color = face->color ? face->color : form->matter.color;
        dvec3 normal = plane_direction(&face->plane);
        self->style.part = first_part + part;
        set_color(&self->style, color || !materials ? color_unpacked(color) : materials[part].color);
        add_triangle(self, triangle->corners, (dvec3[]){normal, normal, normal});
    }
}

static void add_part(skinner *self, const shove_shape *shape, uint32_t part) {
    part_source source = shape_part_source(shape, part);
    const part_material *materials = shape_materials(shape);
    const shape_def *def = shape_describe(source.leaf);
    if (source.index > 0)
        return;
    self->map = (affine_map){{source.axes[0], source.axes[1], source.axes[2]}, source.origin};
    linear_map inverse = linear_inverse(&self->map.axes);
    self->normal_map = linear_transposed(&inverse);
    self->first_point = self->made->points.count;
    self->style = (shove_skin_triangle){.part = part, .sensor = materials && materials[part].sensor};
    if (materials)
        set_color(&self->style, materials[part].color);
    if (def->solid)
        add_solid(self, def->solid, materials ? materials + part : NULL);
    else if (shape_parts(source.leaf)->mesh)
        add_mesh(self, source.leaf);
    else if (shape_parts(source.leaf)->hull)
        add_polyhedron(self, source.leaf);
    else
        add_round(self, def);
}

static shove_status make_skin(shove_world *world, const shove_shape *shape, int sides, skin_block **result) {
    if (!check_shape(world, shape))
        return world->status;
    if (sides != 0 && (sides < LEAST_SIDES || sides > MOST_SIDES))
        return world_fail(world, SHOVE_INVALID, "\"sides\" must be 0 or from %d to %d, not %d", LEAST_SIDES, MOST_SIDES,
                          sides);
    skin_block *made = *result = memory_allocate(&world->def.allocator, 1, sizeof *made);
    if (!made)
        return fail_for_memory(world);
    *made = (skin_block){.seen.closed = true, .allocator = world->def.allocator};
    csg_context csg;
    shape_error error;
    csg_open(&csg, &made->allocator, 2 * SOLID_MAX_WORK, &error);
    skinner self = {.made = made, .csg = &csg, .sides = sides ? ((uint32_t)sides + 3) / 4 * 4 : USUAL_SIDES};
    for (uint32_t part = 0; !self.failed && csg_ok(&csg) && part < shape_part_count(shape); part++) {
        add_part(&self, shape, part);
        if (made->triangles.count > MOST_TRIANGLES)
            CSG_FAIL(&csg, "the surface has more than %d triangles", MOST_TRIANGLES);
    }
    if (csg_close(&csg) != SHOVE_OK)
        return world_fail(world, csg.status, "%s", error.text);
    made->seen = (shove_skin){made->points.items, made->points.count, made->triangles.items, made->triangles.count,
                              made->seen.closed};
    return self.failed ? fail_for_memory(world) : SHOVE_OK;
}

const shove_skin *shove_shape_surface(shove_world *world, const shove_shape *shape, int sides) {
    skin_block *made = NULL;
    if (world_finish(world, make_skin(world, shape, sides, &made)) == SHOVE_OK)
        return &made->seen;
    shove_skin_release(made ? &made->seen : NULL);
    return NULL;
}

void shove_skin_release(const shove_skin *skin) {
    skin_block *made = pointer_from_word(word_from_pointer(skin));
    if (!made)
        return;
    shove_allocator allocator = made->allocator;
    ARRAY_RELEASE(&allocator, made->points);
    ARRAY_RELEASE(&allocator, made->triangles);
    memory_release(&allocator, made);
}
