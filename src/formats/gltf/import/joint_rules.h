/* A glTF joint's limits and drives, sorted by coordinate. */
#ifndef SHOVE_FORMATS_GLTF_IMPORT_JOINT_RULES_H
#define SHOVE_FORMATS_GLTF_IMPORT_JOINT_RULES_H

#include "formats/gltf/axes.h"
#include "formats/mesh/gltf/document.h"

/* Motors are not used: a drive is a spring. */
typedef struct gltf_joint_rules {
    shove_axis_def axes[2][3];
    shove_axis_def radial; /* the distance between the frames */
    int cone_axis;         /* -1 if there is no cone */
    double cone;
} gltf_joint_rules;

/* Gives the mass or the inertia that a coordinate moves. It is asked only about drives in "acceleration" mode. */
typedef struct mass_query {
    double (*effective_mass)(void *context, int motion_type, int axis);
    void *context;
} mass_query;

/* In a mirrored joint, linear coordinates run the other way. */
bool gltf_read_joint_rules(const gltf_record *definition, mass_query masses, bool mirrored, gltf_joint_rules *rules);

#endif
