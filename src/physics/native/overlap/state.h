/* Scratch for bodies that are in each other. None of it outlives a step. */
#ifndef SHOVE_NATIVE_OVERLAP_STATE_H
#define SHOVE_NATIVE_OVERLAP_STATE_H

#include "physics/native/records.h"

/* A contact between an awake body and another, which is 0 for all that is anchored. */
typedef struct overlap_contact {
    uint32_t mover, other;
    uint32_t chunk, link;
    pair *owner;      /* this and the rest are set only for two bodies that are looked into */
    vec3 normal;      /* towards the mover */
    vec3 point;       /* on the other's surface, from the mover's centre */
    float separation; /* m: of its deepest point */
} overlap_contact;

/* A body's escape path from another, and how long that still is, in m. */
typedef struct body_escape {
    uint32_t mover, other;
    vec3 direction;
    float distance;
} body_escape;

typedef ARRAY(body_escape) escape_array;

/* A body whose centre is under a heightfield, and its speed along gravity at the step's start, in m/s. */
typedef struct sunken_body {
    uint32_t body;
    float fall;
} sunken_body;

typedef struct overlap_scratch {
    ARRAY(bool) candidates; /* by node */
    ARRAY(overlap_contact) contacts;
    escape_array recalled; /* the last step's, sorted */
    escape_array escapes;  /* this step's, sorted */
    ARRAY(sunken_body) sunken;
} overlap_scratch;

#define FOR_EACH_OVERLAP_ARRAY(X) X(candidates) X(contacts) X(recalled) X(escapes) X(sunken)

#endif
