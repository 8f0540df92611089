#include "base/math/rotation.h"

#include "base/math/trig.h"

dvec3 turn_vector(dquat turn) {
    dvec3 axis = dvec3_scale((dvec3){turn.x, turn.y, turn.z}, turn.w < 0 ? -1 : 1);
    double sine = dvec3_length(axis);
    return dvec3_scale(axis, sine > 1e-8 ? 2 * trig_atan2(sine, fabs(turn.w)) / sine : 2);
}

dquat turn_from_vector(dvec3 vector) {
    double angle = dvec3_length(vector);
    if (angle < 1e-8)
        return (dquat){vector.x / 2, vector.y / 2, vector.z / 2, 1};
    dvec3 axis = dvec3_scale(vector, trig_sin(angle / 2) / angle);
    return (dquat){axis.x, axis.y, axis.z, trig_cos(angle / 2)};
}

dquat rotation_from_axes(dvec3 x, dvec3 y, dvec3 z) {
    double trace = x.x + y.y + z.z;
    if (trace > 0)
        return dquat_unit((dquat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + trace});
    if (x.x >= y.y && x.x >= z.z)
        return dquat_unit((dquat){1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y});
    if (y.y >= z.z)
        return dquat_unit((dquat){y.x + x.y, 1 + y.y - x.x - z.z, z.y + y.z, z.x - x.z});
    return dquat_unit((dquat){z.x + x.z, z.y + y.z, 1 + z.z - x.x - y.y, x.y - y.x});
}
