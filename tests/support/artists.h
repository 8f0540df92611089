/* Seeded hulls and meshes as artists and their programs make them: bevelled, noisy, thin, rounded to few digits. */
#ifndef SHOVE_TESTS_SUPPORT_ARTISTS_H
#define SHOVE_TESTS_SUPPORT_ARTISTS_H

#include "support/scene.h"

enum { MODEL_POINTS = 600 };

typedef enum model_kind { BEVELLED_BOX, UNEVEN_PLATE, SCANNED_BLOCK, SHARD, ROCK, MODEL_KINDS } model_kind;
extern const char *const MODEL_NAMES[MODEL_KINDS];

/* The points of a hull, about the origin. */
typedef struct model {
    model_kind kind;
    size_t count;
    dvec3 points[MODEL_POINTS];
} model;

/* `segments` faces go round each edge. */
void bevelled_box(model *made, dvec3 half, double radius, int segments);
/* A prism about Y, whose corners are each out along Y by up to `unevenness`. */
void uneven_plate(model *made, dice *random, int sides, double radius, double height, double unevenness);
/* Any kind, about `size` long and at least 1% of that and 2 mm thick. */
void roll_model(model *made, dice *random, double size);

/* A square that faces up, of irregular triangles and slivers. Its heights are from 0 to `roughness`. */
enum { GROUND_CELLS = 16 };
typedef struct ground_model {
    size_t point_count, triangle_count;
    dvec3 points[(GROUND_CELLS + 1) * (GROUND_CELLS + 1)];
    uint32_t triangles[6 * GROUND_CELLS * GROUND_CELLS];
} ground_model;

void roll_ground(ground_model *made, dice *random, int cells, double side, double roughness);

/* The number in an environment variable, by which a long run asks for more cases or for other seeds. */
long number_or(const char *variable, long usual);

#endif
