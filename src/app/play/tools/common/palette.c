#include "app/play/tools/common/palette.h"

/* All are light enough to carry, but for the anvil. */
const palette_item PALETTE[] = {
    {"crate", SHOVE_BOX, {1, 1, 1}, 40, 0, {0.78, 0.57, 0.32}},
    {"platform", SHOVE_BOX, {2.5, 0.25, 1.5}, 160, 0, {0.25, 0.5, 0.8}},
    {"plank", SHOVE_BOX, {3, 0.1, 0.5}, 200, 0, {0.85, 0.7, 0.45}},
    {"post", SHOVE_BOX, {0.25, 2.5, 0.25}, 250, 0, {0.55, 0.4, 0.28}},
    {"wall", SHOVE_BOX, {3, 2.5, 0.25}, 120, 0, {0.85, 0.82, 0.75}},
    {"brick", SHOVE_BOX, {0.5, 0.25, 0.25}, 400, 0, {0.72, 0.3, 0.22}},
    {"domino", SHOVE_BOX, {0.6, 1.2, 0.15}, 120, 0, {0.93, 0.93, 0.9}},
    {"ramp", SHOVE_WEDGE, {2.5, 1, 4}, 60, 0, {0.9, 0.6, 0.2}},
    {"ball", SHOVE_SPHERE, {0.8, 0.8, 0.8}, 150, 0.2, {0.85, 0.22, 0.2}},
    {"bouncer", SHOVE_SPHERE, {0.5, 0.5, 0.5}, 40, 0.85, {0.95, 0.8, 0.2}},
    {"barrel", SHOVE_CYLINDER, {0.7, 1, 0.7}, 100, 0, {0.25, 0.6, 0.4}},
    {"disc", SHOVE_CYLINDER, {2, 0.15, 2}, 150, 0, {0.3, 0.65, 0.7}},
    {"cone", SHOVE_CONE, {0.6, 0.9, 0.6}, 80, 0, {0.95, 0.45, 0.15}},
    {"capsule", SHOVE_CAPSULE, {0.5, 1.4, 0.5}, 150, 0, {0.6, 0.4, 0.75}},
    {"anvil", SHOVE_BOX, {0.6, 0.4, 0.4}, 7800, 0, {0.35, 0.37, 0.42}},
    {NULL},
};
