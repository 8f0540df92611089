#include "view/meshes/primitives.h"

#include "base/math/trig.h"

/* A point of a profile that is revolved about Y. */
typedef struct ring {
    double radius, y;
    double slope; /* the normal's angle above the horizontal */
} ring;

enum { MOST_SIDES = 48 };

typedef struct profile {
    ring rings[MOST_SIDES];
    uint32_t count;
} profile;

static bool add_triangle(mesh_lod *lod, uint32_t a, uint32_t b, uint32_t c) {
    lod->triangle_count++;
    return ARRAY_PUSH(HEAP, lod->indices, a) && ARRAY_PUSH(HEAP, lod->indices, b) && ARRAY_PUSH(HEAP, lod->indices, c);
}

/* Each face lists corners of the box, whose bits are X, Y and Z, counter-clockwise from outside. */
static bool add_faces(mesh_lod *lod, dvec3 size, const char *const *faces) {
    bool done = true;
    for (; *faces && done; faces++) {
        vec3 corners[4] = {{0}};
        uint32_t count = 0, first = lod->vertices.count;
        for (const char *at = *faces; *at; at++)
            corners[count++] =
                vec3_from(dvec3_mul(size, (dvec3){*at & 1 ? 0.5 : -0.5, *at & 2 ? 0.5 : -0.5, *at & 4 ? 0.5 : -0.5}));
        vec3 normal = vec3_unit_or(vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])),
                                   (vec3){0, 1, 0});
        for (uint32_t i = 0; i < count && done; i++)
            done = ARRAY_PUSH(HEAP, lod->vertices, (vertex){corners[i], normal}) &&
                   (i < 2 || add_triangle(lod, first, first + i - 1, first + i));
    }
    return done;
}

static bool add_lathe(mesh_lod *lod, const profile *outline, uint32_t sides) {
    bool done = true;
    for (uint32_t i = 0; i < outline->count; i++) {
        ring here = outline->rings[i], below = outline->rings[i ? i - 1 : 0];
        bool has_band = here.radius != below.radius || here.y != below.y;
        for (uint32_t side = 0; side < sides && done; side++) {
            double c = cos(2 * PI * side / sides), s = sin(2 * PI * side / sides), out = cos(here.slope);
            vertex corner = {vec3_from((dvec3){here.radius * c, here.y, here.radius * s}),
                             vec3_from((dvec3){out * c, sin(here.slope), out * s})};
            uint32_t a = i * sides + side, b = i * sides + (side + 1) % sides;
            done = ARRAY_PUSH(HEAP, lod->vertices, corner) &&
                   (!has_band || here.radius < 1e-9 || add_triangle(lod, a - sides, a, b)) &&
                   (!has_band || below.radius < 1e-9 || add_triangle(lod, a - sides, b, b - sides));
        }
    }
    return done;
}

static void add_arc(profile *outline, double radius, double y, double from, double to, uint32_t sides) {
    int steps = (int)fmax(1, ceil((to - from) * sides / (2 * PI) - 1e-6));
    for (int i = 0; i <= steps; i++) {
        double slope = from + (to - from) * i / steps;
        outline->rings[outline->count++] = (ring){radius * cos(slope), y + radius * sin(slope), slope};
    }
}

static profile profile_of(const shove_shape_def *def, uint32_t sides) {
    double low = def->radius, high = def->type == SHOVE_CONE ? 0 : def->radius_top >= 0 ? def->radius_top : low;
    double half = def->height / 2;
    profile outline = {0};
    if (def->type == SHOVE_SPHERE) {
        add_arc(&outline, low, 0, -PI / 2, PI / 2, sides);
    } else if (def->type == SHOVE_CAPSULE) {
        /* The side touches both caps at this slope. If one cap holds the other, it is all there is. */
        double slope = asin(fmin(fmax((low - high) / fmax(def->height, 1e-12), -1), 1));
        if (slope > -PI / 2)
            add_arc(&outline, low, -half, -PI / 2, slope, sides);
        if (slope < PI / 2)
            add_arc(&outline, high, half, slope, PI / 2, sides);
    } else {
        double slope = atan2(low - high, def->height);
        outline = (profile){{{0, -half, -PI / 2},
                             {low, -half, -PI / 2},
                             {low, -half, slope},
                             {high, half, slope},
                             {high, half, PI / 2},
                             {0, half, PI / 2}},
                            6};
    }
    return outline;
}

static bool add_lods(render_mesh *self, const shove_shape_def *def) {
    static const char *const box[] = {"0462", "1375", "0154", "2673", "0231", "4576", NULL};
    static const char *const wedge[] = {"042", "135", "0154", "2453", "0231", NULL};
    static const uint32_t sides[MOST_LODS] = {MOST_SIDES, 20, 8};
    if (def->type == SHOVE_BOX || def->type == SHOVE_WEDGE) {
        self->lod_count = 1;
        return add_faces(&self->lods[0], def->size, def->type == SHOVE_BOX ? box : wedge);
    }
    self->lod_count = MOST_LODS;
    for (int i = 0; i < MOST_LODS; i++) {
        profile outline = profile_of(def, sides[i]);
        if (!add_lathe(&self->lods[i], &outline, sides[i]))
            return false;
    }
    return true;
}

bool tessellate_primitive(render_mesh *self, const shove_shape_def *def) {
    self->pattern = def->type == SHOVE_BOX        ? PATTERN_BEVEL
                    : def->type == SHOVE_SPHERE   ? PATTERN_BALL
                    : def->type == SHOVE_CYLINDER ? PATTERN_WHEEL
                                                  : PATTERN_PLAIN;
    if (!add_lods(self, def))
        return false;
    render_mesh_fit_bounds(self);
    return true;
}
