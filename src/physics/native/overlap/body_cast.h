/* Looks for what lies over or under a body. */
#ifndef SHOVE_NATIVE_OVERLAP_BODY_CAST_H
#define SHOVE_NATIVE_OVERLAP_BODY_CAST_H

#include "collide/queries/query.h"
#include "physics/native/state.h"

/* m: the largest size of a shape. */
#define LONGEST_SOUNDING 1e5f

typedef struct sounding {
    uint32_t body;
    vec3 offset, direction; /* it starts this far from the body's centre */
    float reach;
    bool sweeps;  /* the body's parts are cast, as well as a ray from its centre */
    bool resting; /* only what rests is looked at, which is quicker */
    void *context;
    bool (*wants)(void *context, uint32_t proxy_id);
    /* Hits come in no fixed order, and a part may have several. They are in its frame, which has the rotation `turn`.
     */
    void (*hear)(void *context, uint32_t proxy_id, const part_hit *hit, quat turn);
} sounding;

/* Tells of the other bodies' parts that are wanted, and would stop this one. The broad phase must be settled. */
void sounding_cast(native *self, const sounding *asked);

#endif
