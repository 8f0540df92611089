/* Geometric stiffness (Tournier and others, 2015). A force F at the lever r turns a body back with the stiffness
 * K = F r, and pulls the ends of a rope of length L into line with F / L. A sub-step follows that only while h^2 K is
 * less than the inertia, so the excess is added to the inertia. An ordinary body gets none. */
#include "physics/native/direct/wide/stiffness.h"

#include "physics/native/direct/motion.h"

static bool revise_lateral(const direct_system *system, constraint *it, double tension) {
    double length = it->joint->poses[system->parity].values[0];
    double wanted = between(tension / greater(length, 1e-9) - it->mass, 0, it->penalty);
    row *rows = it->rows + it->row_count - 2;
    if (wanted + it->mass <= STIFFNESS_SLACK * (rows[0].slope + it->mass))
        return false;
    rows[0].slope = rows[1].slope = wanted;
    return true;
}

/* `scale` turns an impulse into h^2 times its force. */
static bool add_joint(const direct_system *system, constraint *it, double scale) {
    const joint_part *part = it->joint;
    spatial impulse = SPATIAL_ZERO;
    for (const row *added = it->rows; added < it->rows + it->row_count && added->model != MODEL_LATERAL; added++)
        impulse = spatial_add_scaled(impulse, added->direction, row_load(added));
    double force = scale * dvec3_length(DVEC3(impulse.linear));
    double torque = part->traits & JOINT_SLOTS ? scale * dvec3_length(DVEC3(impulse.angular)) : 0;
    for (int end = 0; end < 2; end++)
        it->ends[end]->wanted = dvec3_add_scaled(dvec3_add(it->ends[end]->wanted, (dvec3){torque, torque, torque}),
                                                 part->levers[end], force);
    return (part->traits >> JOINT_RADIAL_BIT & 1) && revise_lateral(system, it, force);
}

static bool revise_body(const direct_system *system, system_body *it) {
    dvec3 own = dvec3_add((dvec3){it->inertia.x.x, it->inertia.y.y, it->inertia.z.z}, it->pivoted), all = it->wanted;
    dvec3 enough = dvec3_scale(dvec3_add(own, it->added), STIFFNESS_SLACK);
    it->wanted = (dvec3){greater(all.x - own.x, 0), greater(all.y - own.y, 0), greater(all.z - own.z, 0)};
    if (all.x <= enough.x && all.y <= enough.y && all.z <= enough.z)
        return false;
    motion_stiffen(system, it);
    return true;
}

bool WIDE(stiffness_revise)(direct_system *system) {
    if (!system->joint_count || (system->kind != SOLVE_SUBSTEP && system->kind != SOLVE_POSITIONS))
        return false;
    double seconds = system->kind == SOLVE_POSITIONS ? system->substep : force_seconds(system);
    bool grown = false;
    for (uint32_t i = 0; i < system->all_bodies; i++)
        system->bodies[i].wanted = (dvec3){0, 0, 0};
    for (uint32_t i = 0; i < system->joint_count; i++)
        grown |= add_joint(system, &system->constraints[i], system->substep * system->substep / seconds);
    for (uint32_t i = 0; i < system->body_count; i++)
        grown |= revise_body(system, &system->bodies[i]);
    return grown;
}
