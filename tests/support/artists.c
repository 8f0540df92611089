#include "support/artists.h"

#include <stdlib.h>

const char *const MODEL_NAMES[MODEL_KINDS] = {"bevelled box", "uneven plate", "scanned block", "shard", "rock"};

static void add(model *made, dvec3 point) {
    assert_in_range(made->count, 0, MODEL_POINTS - 1);
    made->points[made->count++] = point;
}

static dvec3 octant(int corner) { return (dvec3){corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1}; }

void bevelled_box(model *made, dvec3 half, double radius, int segments) {
    made->kind = BEVELLED_BOX;
    made->count = 0;
    dvec3 inner = dvec3_sub(half, (dvec3){radius, radius, radius});
    for (int corner = 0; corner < 8; corner++)
        for (int i = 0; i <= segments; i++)
            for (int k = 0; k <= (i < segments ? segments : 0); k++) {
                double up = HALF_TURN / 2 * i / segments, round = HALF_TURN / 2 * k / segments;
                dvec3 way = {cos(up) * cos(round), sin(up), cos(up) * sin(round)};
                add(made, dvec3_mul(octant(corner), dvec3_add_scaled(inner, way, radius)));
            }
}

void uneven_plate(model *made, dice *random, int sides, double radius, double height, double unevenness) {
    made->kind = UNEVEN_PLATE;
    made->count = 0;
    for (int i = 0; i < 2 * sides; i++) {
        double angle = 2 * HALF_TURN * (i % sides) / sides;
        double y = (i < sides ? -height : height) / 2 + roll(random, -unevenness, unevenness);
        add(made, (dvec3){radius * cos(angle), y, radius * sin(angle)});
    }
}

/* A box's corners and points all over its faces, none of them quite in place. */
static void scanned_block(model *made, dice *random, dvec3 half, double noise) {
    for (int i = 0, count = (int)roll_magnitude(random, 8, MODEL_POINTS); i < count; i++) {
        dvec3 at = i < 8 ? octant(i) : roll_point(random, 1);
        at = dvec3_scale(at, 1 / fmax(fabs(at.x), fmax(fabs(at.y), fabs(at.z))));
        add(made, dvec3_add(dvec3_mul(at, half), roll_point(random, noise)));
    }
}

/* A few sharp corners, some of them given twice or half way along an edge, a little out. That makes slivers. */
static void shard(model *made, dice *random, dvec3 half, double noise) {
    static const int tetrahedron[] = {0, 3, 5, 6};
    for (int i = 0, count = 4 + roll_index(random, 5); i < count; i++)
        add(made, dvec3_mul(half, i < 4 ? octant(tetrahedron[i]) : roll_point(random, 1)));
    for (int i = 0, corners = (int)made->count, count = roll_index(random, 16); i < count; i++) {
        dvec3 from = made->points[roll_index(random, corners)], to = made->points[roll_index(random, corners)];
        dvec3 at = dvec3_add_scaled(from, dvec3_sub(to, from), i % 2 ? roll(random, 0, 1) : 0);
        add(made, dvec3_add(at, roll_point(random, noise)));
    }
}

/* A lump with a base that is cut nearly flat. */
static void rock(model *made, dice *random, dvec3 half, double noise) {
    for (int i = 0, count = (int)roll_magnitude(random, 16, 250); i < count; i++) {
        dvec3 at = i < 8 ? dvec3_scale(octant(i), 0.55) : roll_direction(random);
        at = dvec3_mul(half, dvec3_scale(at, roll(random, 0.85, 1)));
        at.y = fmax(at.y, -half.y / 2) + roll(random, -noise, noise);
        add(made, at);
    }
}

/* Some models are turned before they are written, and most are written with few digits. */
static void export(model *made, dice *random, double step) {
    dquat turn = roll(random, 0, 1) < 0.3 ? roll_rotation(random) : (dquat){0, 0, 0, 1};
    for (dvec3 *p = made->points; p < made->points + made->count; p++) {
        *p = dvec3_scale(dquat_rotate(turn, *p), 1 / step);
        *p = dvec3_scale((dvec3){round(p->x), round(p->y), round(p->z)}, step);
    }
}

void roll_model(model *made, dice *random, double size) {
    double thin = roll_magnitude(random, fmax(0.005 * size, 0.001), 0.4 * size),
           middling = roll_magnitude(random, thin, size / 2);
    double noise = fmin(size * roll_magnitude(random, 1e-5, 1e-2), thin / 4), bevel = roll_magnitude(random, 0.01, 0.6);
    dvec3 half = {size / 2, thin, middling};
    made->kind = (model_kind)roll_index(random, MODEL_KINDS);
    made->count = 0;
    if (made->kind == BEVELLED_BOX)
        bevelled_box(made, half, bevel * thin, 1 + roll_index(random, 5));
    else if (made->kind == UNEVEN_PLATE)
        uneven_plate(made, random, (int)roll_magnitude(random, 3, 64), size / 2, fmin(2 * thin, size / 4), noise);
    else if (made->kind == SCANNED_BLOCK)
        scanned_block(made, random, half, noise);
    else if (made->kind == SHARD)
        shard(made, random, half, noise);
    else
        rock(made, random, half, noise);
    export(made, random, fmin(size * pow(10, -3 - roll_index(random, 4)), thin / 4));
}

void roll_ground(ground_model *made, dice *random, int cells, double side, double roughness) {
    assert_in_range(cells, 1, GROUND_CELLS);
    double lines[2][GROUND_CELLS + 1];
    for (int axis = 0; axis < 2; axis++)
        for (int i = 0; i <= cells; i++) {
            bool inner = i > 0 && i < cells, sliver = inner && roll(random, 0, 1) < 0.2;
            lines[axis][i] = sliver ? lines[axis][i - 1] + side / cells * roll_magnitude(random, 1e-3, 0.1)
                                    : side * ((i + (inner ? roll(random, -0.4, 0.4) : 0)) / cells - 0.5);
        }
    /* Heights vary smoothly, so that a sliver is no cliff. */
    double wave = 2.0 * cells / side, phase = roll(random, 0, 7);
    made->point_count = made->triangle_count = 0;
    for (int row = 0; row <= cells; row++)
        for (int column = 0; column <= cells; column++) {
            uint32_t here = (uint32_t)made->point_count++, ahead = here + (uint32_t)cells + 1;
            double x = lines[0][column], z = lines[1][row];
            made->points[here] = (dvec3){x, roughness * (1 + sin(wave * x + phase) * cos(wave * z + 2 * phase)) / 2, z};
            if (row == cells || column == cells)
                continue;
            const uint32_t halves[2][6] = {{here, ahead, ahead + 1, here, ahead + 1, here + 1},
                                           {here, ahead, here + 1, here + 1, ahead, ahead + 1}};
            memcpy(made->triangles + 3 * made->triangle_count, halves[roll_index(random, 2)], sizeof *halves);
            made->triangle_count += 2;
        }
}

long number_or(const char *variable, long usual) {
    const char *text = getenv(variable);
    return text ? strtol(text, NULL, 10) : usual;
}
