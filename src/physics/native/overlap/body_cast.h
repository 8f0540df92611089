/* Looks for what lies over or under a body. */
#ifndef SHOVE_NATIVE_OVERLAP_BODY_CAST_H
#define SHOVE_NATIVE_OVERLAP_BODY_CAST_H

#include "collide/queries/query.h"
#include "physics/native/state.h"

typedef struct body_cast {
    uint32_t body;
    vec3 offset, direction; /* it starts this far from the body's centre */
    float reach;
    bool casts_parts; /* the body's parts are cast, as well as a ray from its centre */
    bool resting;     /* only what rests is looked at, which is quicker */
    void *context;
    bool (*accepts)(void *context, uint32_t proxy_id);
    /* Hits come in no fixed order, and a part may have several. They are in its frame, which has the rotation
     * `turn`. */
    void (*on_hit)(void *context, uint32_t proxy_id, const part_hit *hit, quat turn);
} body_cast;

/* Tells of the other bodies' parts that are wanted, and would stop this one. The broad phase must be settled. */
void cast_from_body(native *self, const body_cast *asked);

#endif
