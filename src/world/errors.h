/* How a world words its refusals and warnings. Each of the `fail` functions returns the status that it records. */
#ifndef SHOVE_WORLD_ERRORS_H
#define SHOVE_WORLD_ERRORS_H

#include "world/state.h"

__attribute__((format(printf, 3, 4))) shove_status world_fail(shove_world *world, shove_status status,
                                                              const char *format, ...);
shove_status fail_for_memory(shove_world *world);
/* Passes on what the back end said to an attempt, such as "add a body". SHOVE_OK stays so. */
shove_status fail_if_backend_did(shove_world *world, shove_status status, const char *attempt);

/* Puts the thing's name before the message of a failure that is already recorded. SHOVE_OK stays so. */
shove_status world_fail_about(shove_world *world, shove_id id, shove_status status);

/* Every public call ends with one of these, which tell the host of a failure. The second names the thing first. */
shove_status world_finish(shove_world *world, shove_status status);
shove_status world_finish_for(shove_world *world, shove_id id, shove_status status);

/* Lets a check word its refusal straight into the world's error; `fail_as_worded` then records it. */
static inline refusal world_refusal(shove_world *world) { return (refusal){world->error, sizeof world->error}; }
static inline shove_status fail_as_worded(shove_world *world) { return world->status = SHOVE_INVALID; }

/* Each records a refusal and gives false. */
bool check_vector(shove_world *world, const char *name, dvec3 vector, double most);
bool check_pose(shove_world *world, shove_pose *pose);

/* `context` is the world. */
void world_warn(void *context, const char *message);

#endif
