/* An open glTF file: its JSON, buffers, accessors, nodes and triangles. Nothing in the file is trusted. A function that
 * meets a fault reports it, fails the job and returns a harmless value, so callers need only check before they loop. */
#ifndef SHOVE_FORMATS_MESH_GLTF_DOCUMENT_H
#define SHOVE_FORMATS_MESH_GLTF_DOCUMENT_H

#include "formats/files/file.h"
#include "formats/mesh/gltf/job.h"
#include "formats/mesh/gltf/placement.h"
#include "formats/mesh/mesh.h"

/* Vertices and triangles read, where each copy of a mesh counts again. */
enum { GLTF_MAX_ITEMS = 1 << 24 };

typedef struct byte_span {
    const unsigned char *bytes;
    size_t length;
} byte_span;

typedef struct gltf_buffer {
    byte_span data; /* empty until it is needed */
    char *owned;
} gltf_buffer;

typedef struct gltf_node {
    json_t *json;
    uint32_t parent;
    uint32_t first, end; /* its own index in `order`, and the end of its descendants' */
    bool in_scene;
    dvec3 own_scale; /* with its signs */
    placement local, world;
} gltf_node;

typedef struct gltf_document {
    gltf_job job;
    json_t *root;
    file_text file;
    byte_span binary; /* a GLB's second chunk */
    ARRAY(gltf_buffer) buffers;
    size_t buffer_bytes;
    ARRAY(gltf_node) nodes;
    index_array order; /* every node, depth first */
    size_t items_read;
    index_array marks;  /* by vertex; zero between primitives */
    bool skipped_lines; /* a primitive had points or lines in place of triangles */
} gltf_document;

/* Close it whether or not it opened. */
bool gltf_open(gltf_document *doc, diagnostics *log);
void gltf_close(gltf_document *doc);
/* Whether Shove reads the extension. */
bool gltf_knows_extension(const char *name);
/* Counts work against GLTF_MAX_ITEMS. */
bool gltf_charge(gltf_document *doc, const location *where, size_t items);

/* members.c. A JSON object and its location; the JSON is null where the file leaves it out. The location points into
 * the record that holds this one, so that must outlast it. */
typedef struct gltf_record {
    gltf_document *doc;
    json_t *json;
    location where;
    uint32_t index; /* in its list, or GLTF_NONE */
} gltf_record;

gltf_record gltf_root(gltf_document *doc);
gltf_record gltf_member(const gltf_record *container, const char *key);
gltf_record gltf_extension_of(const gltf_record *container, const char *name);
/* The length of a list, and one of its objects. */
uint32_t gltf_count(const gltf_record *container, const char *key);
gltf_record gltf_item(const gltf_record *container, const char *key, uint32_t index);
/* The object in `holder`'s list that the member of `container` refers to. A null holder is the root. */
gltf_record gltf_follow(const gltf_record *container, const char *key, const gltf_record *holder, const char *list);
/* Fails if the member is absent. */
bool gltf_require(const gltf_record *container, const char *key);
PRINTF_LIKE(2, 3) bool gltf_refuse(const gltf_record *about, const char *format, ...);
const location *gltf_location(const gltf_record *record);

bool gltf_has(const gltf_record *container, const char *key);
bool gltf_flag(const gltf_record *container, const char *key);
const char *gltf_text(const gltf_record *container, const char *key);
/* The member's index among the names, which end with null; -1 if it is absent. */
int gltf_choice(const gltf_record *container, const char *key, const char *const *names);
double gltf_number(const gltf_record *container, const char *key, double fallback);
double gltf_amount(const gltf_record *container, const char *key, double fallback); /* not negative */
uint32_t gltf_whole(const gltf_record *container, const char *key, uint32_t fallback);
/* An item of a list of indices, each below `limit`; GLTF_NONE after a fault. */
uint32_t gltf_index_at(const gltf_record *container, const char *key, uint32_t index, uint32_t limit);
/* False, with the numbers left as they were, if the member is absent. */
bool gltf_numbers(const gltf_record *container, const char *key, size_t count, double *numbers);
dvec3 gltf_vector(const gltf_record *container, const char *key, dvec3 fallback);
dquat gltf_rotation(const gltf_record *container, const char *key);

/* buffers.c. Empty after a fault. */
byte_span gltf_buffer_data(const gltf_record *buffer);

/* accessors.c */
typedef struct gltf_column {
    const unsigned char *bytes; /* null: all zeros */
    size_t stride;
    uint32_t type;
} gltf_column;

typedef struct gltf_accessor {
    uint32_t count, width;
    bool normalized;
    gltf_column dense, sparse_indices, sparse_values;
    uint32_t sparse_count;
} gltf_accessor;

/* The accessor that the member refers to, of "SCALAR", "VEC3", "VEC4" or "MAT4". Every element lies in its buffer. */
bool gltf_accessor_open(const gltf_record *container, const char *key, const char *type, gltf_accessor *accessor);
void gltf_accessor_read(const gltf_accessor *accessor, uint32_t element, double *numbers);
dvec3 gltf_accessor_point(const gltf_accessor *accessor, uint32_t element);

/* nodes.c */
bool gltf_read_nodes(gltf_document *doc);
gltf_record gltf_node_record(gltf_document *doc, uint32_t node);
affine_map gltf_matrix(const double m[16]); /* by columns */

/* triangles.c. `node`, which may be GLTF_NONE, gives the morph weights and the skin; `map` follows them. */
typedef struct gltf_mesh_use {
    gltf_record mesh;
    uint32_t node;
    affine_map map;
} gltf_mesh_use;

bool gltf_append_primitive(const gltf_mesh_use *use, uint32_t primitive, file_mesh *out);
bool gltf_append_mesh(const gltf_mesh_use *use, file_mesh *out);
/* The node's own mesh, if it has one. */
bool gltf_append_node(gltf_document *doc, uint32_t node, const affine_map *map, file_mesh *out);

/* deform.c. Moves `points`, which are the primitive's vertices of the given numbers, by its morph targets and skin. */
bool gltf_deform(const gltf_mesh_use *use, const gltf_record *primitive, const index_array *vertices, dvec3 *points);

#endif
