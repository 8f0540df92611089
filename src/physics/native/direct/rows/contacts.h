/* A system's contacts as rows: one for each point, and then FRICTION_ROWS. Normals and arms stand still through a step,
 * and each gap changes by its row's speed, which is exact for a rolling body. */
#ifndef SHOVE_NATIVE_DIRECT_ROWS_CONTACTS_H
#define SHOVE_NATIVE_DIRECT_ROWS_CONTACTS_H

#include "physics/native/direct/system.h"

enum { CONTACT_MOST_ROWS = PATCH_POINTS + FRICTION_ROWS };

static inline row *friction_rows(const constraint *it) { return it->rows + it->row_count - FRICTION_ROWS; }

/* The constraint is attached to its bodies. */
void contact_rows_load(direct_system *system, constraint *it);
void contact_rows_set_targets(const direct_system *system, constraint *it);
/* Moves friction's rows to the centre of the points' impulses. */
void contact_rows_center_friction(const direct_system *system, constraint *it);
/* Friction's impulse along each tangent, and about the normal at the patch's centre. */
dvec3 contact_friction_impulse(const constraint *it);
/* J: what friction did in this velocity update by following a turning platform. */
double contact_centripetal_work(const direct_system *system, const constraint *it);
/* Call as the bodies move on. */
void contact_rows_accept(const direct_system *system, constraint *it);
/* Forgets where its friction acted. */
void contact_rows_let_go(constraint *it);
bool contact_bounces(const constraint *it);
void contact_rows_store(const direct_system *system, const constraint *it, double most_force);

#endif
