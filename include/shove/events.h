/* What happened in the last call of `shove_step` or `shove_advance`, in a repeatable order.
 *
 * world.h has the rules for units, errors and threads. */
#ifndef SHOVE_EVENTS_H
#define SHOVE_EVENTS_H

#include "shove/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum shove_event_kind {
    SHOVE_TOUCH, /* a and b began to touch */
    SHOVE_ENTER, /* b entered the sensor a, or two objects whose classes notify began to overlap */
    SHOVE_LEAVE, /* follows each enter, also when one of the two has been removed */
    SHOVE_BREAK, /* the joint between a and b broke, and is gone */
    SHOVE_CRUSH, /* a, a path or scripted object, began to squeeze b against something that cannot give way */
} shove_event_kind;

/* A step has at most one event of a kind for a pair of objects. */
typedef struct shove_event {
    shove_event_kind kind;
    uint64_t step; /* counted from 1 */
    shove_id a, b;
    uint32_t part_a, part_b;  /* which parts of compounds, counted depth first; for a touch, those that hit hardest */
    shove_vec3 point, normal; /* touch and crush; the normal points from a to b */
    double impulse;           /* touch and crush: N s along the normal, over the whole step */
    shove_id joint;           /* break */
    const char *joint_name;   /* break; null when it had none */
} shove_event;

/* How many there are, over all the steps of that call. */
size_t shove_event_count(const shove_world *world);
/* It lasts until the next step or restored snapshot, whatever else is changed. Null past the last. */
const shove_event *shove_event_at(const shove_world *world, size_t index);

#ifdef __cplusplus
}
#endif

#endif
