/* Floors of flush tiles, and things that roll or slide across them. */
#ifndef SHOVE_TESTS_NATIVE_PAVEMENT_H
#define SHOVE_TESTS_NATIVE_PAVEMENT_H

#include "support/scene.h"

typedef enum tile_kind { BOXES, WEDGES, HULLS, SHEETS, SHELLS, FIELDS, MIXED, TILE_KINDS } tile_kind;
static const char *const TILE_NAMES[] = {"boxes", "wedges", "hulls", "sheets", "shells", "fields", "mixed"};

/* What holds the tiles together. A deck is one compound that moves, and a raft is welded. */
typedef enum bond { ANCHORS, COMPOUND, DECK, RAFT, BONDS } bond;
static const char *const BOND_NAMES[] = {"anchors", "compound", "deck", "raft"};

/* Square tiles along +X from -side, in rows about z = 0, with their tops at y = 0; all within `frame`. */
typedef struct pavement {
    tile_kind kind;
    bond bond;
    int columns, rows;
    double side, crack; /* m; a negative crack is an overlap */
    shove_pose frame;
} pavement;

enum { MOST_TILES = 128 };

/* Of a block that narrows downward from y = 0. */
static inline void tile_corners(dvec3 corners[8], double side) {
    for (int i = 0; i < 8; i++) {
        double half = side / 2 * (i & 2 ? 1 : 0.8);
        corners[i] = (dvec3){i & 1 ? half : -half, i & 2 ? 0 : -0.4, i & 4 ? half : -half};
    }
}

static inline shove_part_def tile_part(shove_world *world, tile_kind kind, double side) {
    static const double heights[9] = {0};
    dvec3 corners[8];
    tile_corners(corners, side);
    switch (kind) {
    case BOXES:
        return SHOVE_PART(.shape = shove_box(world, side, 0.4, side), .position = {0, -0.2, 0});
    case WEDGES:
        return SHOVE_PART(.shape = shove_wedge(world, side, 0.4, side), .position = {0, -0.2, 0},
                          .rotation = turn_about(1, 0, 0, HALF_TURN));
    case HULLS:
        return SHOVE_PART(.shape = shove_hull(world, corners, 8));
    case SHEETS:
        return SHOVE_PART(.shape = grid_mesh(world, 1, 1, side, NULL));
    case SHELLS:
        return SHOVE_PART(.shape = cube_mesh(world, side, false), .position = {0, -side / 2, 0});
    default:
        return SHOVE_PART(.shape = shove_shape_create(world,
                                                      &SHOVE_SHAPE(.type = SHOVE_HEIGHTFIELD, .heights = heights,
                                                                   .columns = 3, .rows = 3, .size = {side, 1, side})));
    }
}

/* A deck or raft floats, and is so heavy that its riders do not move it. */
static inline void pave(shove_world *world, const pavement *it, dice *random) {
    shove_part_def parts[MOST_TILES];
    int count = it->columns * it->rows;
    assert_true(count <= MOST_TILES);
    shove_id last = 0;
    for (int i = 0; i < count; i++) {
        int kinds = it->bond >= DECK ? SHEETS : MIXED, row = i / it->columns;
        parts[i] =
            tile_part(world, it->kind == MIXED ? (tile_kind)roll_index(random, kinds) : it->kind, it->side - it->crack);
        parts[i].position.x = (i % it->columns - 0.5) * it->side;
        parts[i].position.z = (row - (it->rows - 1) / 2.0) * it->side;
        if (it->bond != ANCHORS && it->bond != RAFT)
            continue;
        shove_pose pose = pose_mul(it->frame, (shove_pose){parts[i].position, parts[i].rotation});
        shove_id tile = it->bond == ANCHORS ? SPAWN(world, .shape = parts[i].shape, .position = pose.position,
                                                    .rotation = pose.rotation, .mobility = SHOVE_ANCHORED)
                                            : SPAWN(world, .shape = parts[i].shape, .position = pose.position,
                                                    .rotation = pose.rotation, .mass = 1e7, .gravity_scale = 0);
        if (it->bond == RAFT && last)
            JOIN(world, .type = SHOVE_WELD, .a = last, .b = tile, .anchor = pose.position);
        last = tile;
    }
    if (last)
        return;
    shove_object_def whole = SHOVE_OBJECT(.shape = shove_compound(world, parts, (size_t)count),
                                          .position = it->frame.position, .rotation = it->frame.rotation);
    if (it->bond == DECK) {
        whole.mass = 1e8;
        whole.gravity_scale = 0;
    } else {
        whole.mobility = SHOVE_ANCHORED;
    }
    made(world, shove_spawn(world, &whole));
}

typedef enum rider_kind { BALL, CAPSULE, WHEEL, TAPERED, LENS, TWIN, CRATE, PUCK, PRISM, RIDER_KINDS } rider_kind;
static const char *const RIDER_NAMES[] = {"ball", "capsule", "wheel", "tapered", "lens",
                                          "twin", "crate",   "puck",  "prism"};

static inline bool rider_slides(rider_kind kind) { return kind >= CRATE; }

/* It reaches `radius` from its Y axis, about which it rolls. One that slides stands on an end, `radius` below. */
static inline const shove_shape *rider_shape(shove_world *world, rider_kind kind, double radius) {
    const shove_shape *disc = shove_cylinder(world, radius, 0.3 * radius);
    /* Two tapered discs on one axle run on their rims. */
    const shove_shape *cone = shove_shape_create(
        world, &SHOVE_SHAPE(.type = SHOVE_CYLINDER, .radius = radius, .radius_top = radius / 2, .height = radius / 2));
    shove_part_def lens = SHOVE_PART(.shape = shove_sphere(world, radius), .scale = {1, 1.5, 1});
    shove_part_def twin[] = {SHOVE_PART(.shape = kind == TWIN ? disc : cone, .position = {0, 0.6 * radius, 0}),
                             SHOVE_PART(.shape = kind == TWIN ? disc : cone, .position = {0, -0.6 * radius, 0},
                                        .rotation = turn_about(1, 0, 0, HALF_TURN))};
    switch (kind) {
    case BALL:
        return shove_sphere(world, radius);
    case CAPSULE:
        return shove_capsule(world, radius, radius);
    case WHEEL:
        return shove_cylinder(world, radius, 0.6 * radius);
    case LENS:
        return shove_compound(world, &lens, 1);
    case TAPERED:
    case TWIN:
        return shove_compound(world, twin, 2);
    default:
        return sample_shape(world, kind == CRATE ? SHOVE_BOX : kind == PUCK ? SHOVE_CYLINDER : SHOVE_HULL, 2 * radius);
    }
}

/* `start` is on the floor, and faces along its +X. */
static inline shove_id add_rider(shove_world *world, rider_kind kind, double radius, double speed, shove_pose start) {
    bool slides = rider_slides(kind);
    shove_pose pose = pose_mul(start, (shove_pose){{0, radius, 0}, turn_about(1, 0, 0, slides ? 0 : HALF_TURN / 2)});
    return SPAWN(world, .shape = rider_shape(world, kind, radius), .position = pose.position, .rotation = pose.rotation,
                 .mass = 20, .friction = slides ? 0 : 1, .velocity = dquat_rotate(start.rotation, (dvec3){speed, 0, 0}),
                 .angular_velocity = dquat_rotate(start.rotation, (dvec3){0, 0, slides ? 0 : -speed / radius}));
}

#endif
