/* The overlay of the parts that collide. */
#include "base/math/trig.h"
#include "shove/backend_shapes.h"
#include "world/debug/overlays.h"

static void outline_hull(const pen *self, shove_pose pose, const hull *solid, uint32_t color) {
    for (uint32_t i = 0; i < solid->edge_count; i++) {
        vec3 tail = column_at(solid->edge_tails, i), head = vec3_add(tail, column_at(solid->edge_spans, i));
        pen_line(self, pose_point(pose, dvec3_from(tail)), pose_point(pose, dvec3_from(head)), color);
    }
}

static void outline_mesh(const pen *self, shove_pose pose, const mesh *surface, uint32_t color) {
    for (uint32_t i = 0; i < surface->triangle_count; i++) {
        const mesh_triangle *triangle = &surface->triangles[i];
        for (int edge = 0; edge < 3; edge++) {
            vec3 from = triangle->corners[edge], to = triangle->corners[(edge + 1) % 3];
            /* Of the two triangles that share an edge, only one has it running this way. */
            bool ours = from.x != to.x ? from.x < to.x : from.y != to.y ? from.y < to.y : from.z < to.z;
            dvec3 start = pose_point(pose, dvec3_from(from));
            if ((ours || triangle->bends[edge] == EDGE_OPEN) &&
                pen_reaches(self, start, vec3_length(vec3_sub(to, from))))
                pen_line(self, start, pose_point(pose, dvec3_from(to)), color);
        }
    }
}

/* Traces the farthest points as a direction goes round: two profiles, and a ring near each end. */
static void outline_round(const pen *self, shove_pose pose, const shove_shape *shape, uint32_t part, uint32_t color) {
    enum { SIDES = 24 };
    for (int loop = 0; loop < 4; loop++) {
        dvec3 last = DVEC3_ZERO;
        for (int i = 0; i <= SIDES; i++) {
            double angle = 2 * PI * (i + 0.02) / SIDES, c = trig_cos(angle), s = trig_sin(angle);
            const dvec3 directions[] = {{c, s, 0}, {0, s, c}, {c, 1e-3, s}, {c, -1e-3, s}};
            dvec3 next = pose_point(pose, shove_part_support(shape, part, dvec3_unit_or(directions[loop], DVEC3_UP)));
            if (i > 0)
                pen_line(self, last, next, color);
            last = next;
        }
    }
}

bool draw_shapes(const pen *self) {
    const shove_world *world = self->world;
    FOR_EACH_SLOT (&world->objects, slot) {
        const object *it = object_at(world, slot);
        shove_pose frame;
        if (!pen_reaches_body(self, it, &frame))
            continue;
        uint32_t color = SETTING(it, bool, sensor) ? INK_PINK : INK_WHITE;
        for (uint32_t i = 0; i < shape_part_count(it->collider); i++) {
            const shape_part *part = &shape_parts(it->collider)[i];
            shove_pose pose =
                pose_mul(frame, (shove_pose){dvec3_from(part->frame.position), dquat_from(part->frame.rotation)});
            if (part->kind == PART_BOX || part->kind == PART_HULL)
                outline_hull(self, pose, part->hull, color);
            else if (part->kind == PART_MESH)
                outline_mesh(self, pose, part->mesh, color);
            else
                outline_round(self, pose, it->collider, i, color);
        }
    }
    return true;
}
