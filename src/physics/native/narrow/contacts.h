/* Reading the contacts of one body. */
#ifndef SHOVE_NATIVE_NARROW_CONTACTS_H
#define SHOVE_NATIVE_NARROW_CONTACTS_H

#include "physics/native/state.h"

typedef struct patch_report {
    dvec3 point;                                    /* the centre of pressure, on b's surface */
    vec3 center;                                    /* the patch's, from there */
    vec3 points[PATCH_POINTS];                      /* from the centre, in a's frame */
    float gaps[PATCH_POINTS], shares[PATCH_POINTS]; /* of each point, and of the push */
    vec3 normal;                                    /* from a to b */
    float separation, impulse;
} patch_report;

patch_report report_manifold(const native *self, const pair *touching, const manifold *source);

/* Visits each manifold that a body of the solver's has. `is_b` tells which end it is. */
typedef void contact_visitor(void *context, const pair *touching, const manifold *source, bool is_b);
void contacts_visit(native *self, uint32_t id, contact_visitor *visit, void *context);
size_t native_contacts(void *backend, shove_body id, shove_body_contact *contacts, size_t capacity);
/* Call before active pairs change places or bodies. */
void contacts_forget_index(native *self);
/* Of part b's middle against a's. */
vec3 pair_velocity(const native *self, const pair *it);

#endif
