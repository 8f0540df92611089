/* Building JSON without a check at every step, and the `extras` in which Shove keeps what glTF cannot say. */
#ifndef SHOVE_FORMATS_GLTF_BUILDER_H
#define SHOVE_FORMATS_GLTF_BUILDER_H

#include "base/math/dvec.h"
#include "formats/mesh/gltf/job.h"

/* These take the value's reference. A null container or value stands for memory that ran out. */
void gltf_put(gltf_job *job, json_t *object, const char *key, json_t *value);
uint32_t gltf_add(gltf_job *job, json_t *list, json_t *value); /* returns its index */
/* The member, which is made if it is absent. */
json_t *gltf_object_in(gltf_job *job, json_t *object, const char *key);
json_t *gltf_list_in(gltf_job *job, json_t *object, const char *key);
/* Shares the member, if there is one. */
void gltf_copy(gltf_job *job, json_t *to, const json_t *from, const char *key);
/* Shares all the members of `from`, if it is an object: in place of those that `to` has, or else beside them. */
void gltf_merge(gltf_job *job, json_t *to, const json_t *from, bool replaces);
/* A shallow copy of an object. Jansson's own leaves out the members that it has no memory for. */
json_t *gltf_duplicate(gltf_job *job, const json_t *object);

json_t *gltf_vector_json(dvec3 v);
json_t *gltf_rotation_json(dquat q);

json_t *gltf_extra(const json_t *container, const char *key); /* extras.shove.KEY, or null */
void gltf_put_extra(gltf_job *job, json_t *container, const char *key, json_t *value);

/* Some things are written twice: as near as glTF can, and exactly in `extras`. A seal is a hash of the first, so that
 * the exact form is passed over once someone has edited what other programs see. */
void gltf_seal(gltf_job *job, json_t *container, uint64_t hash, json_t *exact);
json_t *gltf_unseal(const json_t *container, uint64_t hash);
/* Of a record's members, apart from its name and its extras. */
uint64_t gltf_hash_record(const json_t *record);
uint64_t gltf_hash_point(uint64_t hash, dvec3 p);

/* By `shove_combine`, as a level names them. */
const char *gltf_combine_name(shove_combine mode);

/* Adds to a list of things that a warning will name, with a comma before all but the first. */
typedef struct name_list {
    char text[800];
} name_list;

void name_list_add(name_list *list, const char *name);

#endif
