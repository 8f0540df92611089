/* The gun's rule, and snapping. */
#include "base/math/rotation.h"
#include "base/math/trig.h"
#include "systems/gun/gun.h"

static double nearest_multiple(double value, double unit) { return floor(value / unit + 0.5) * unit; }

static dquat turn_about(dvec3 axis, double angle) { return turn_from_vector(dvec3_scale(axis, angle)); }

/* Rounds its heading about Y, its pitch about X, and then the roll about Z that is left. When it points straight up or
 * down, heading and roll are one turn, which is taken as heading. */
static dquat snapped_rotation(dquat rotation, double unit) {
    const dvec3 east = {1, 0, 0}, south = {0, 0, 1};
    dvec3 x = dquat_rotate(rotation, east), z = dquat_rotate(rotation, south);
    double pitch = nearest_multiple(trig_atan2(-z.y, sqrt(z.x * z.x + z.z * z.z)), unit);
    bool vertical = fabs(fabs(pitch) - PI / 2) < 1e-6;
    double heading = nearest_multiple(vertical ? trig_atan2(-x.z, x.x) : trig_atan2(z.x, z.z), unit);
    dquat aimed = dquat_mul(turn_about(DVEC3_UP, heading), turn_about(east, pitch));
    dvec3 rolled = dquat_unrotate(aimed, x);
    return dquat_mul(aimed, turn_about(south, nearest_multiple(trig_atan2(rolled.y, rolled.x), unit)));
}

/* The grid is for the object's origin, so that things line up wherever they were grabbed. */
shove_pose gun_target(const shove_world *world, const gun *self) {
    shove_pose target = pose_mul(gun_frame(world, self), self->offset);
    target.rotation = dquat_unit(self->angle > 0 ? snapped_rotation(target.rotation, self->angle) : target.rotation);
    if (self->grid > 0) {
        dvec3 arm = dquat_rotate(target.rotation, self->grip), origin = dvec3_sub(target.position, arm);
        origin = (dvec3){nearest_multiple(origin.x, self->grid), nearest_multiple(origin.y, self->grid),
                         nearest_multiple(origin.z, self->grid)};
        target.position = dvec3_add(origin, arm);
    }
    return target;
}
