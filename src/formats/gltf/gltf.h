/* Reading and writing glTF 2.0, as text or as GLB. All of it needs the C locale. */
#ifndef SHOVE_FORMATS_GLTF_GLTF_H
#define SHOVE_FORMATS_GLTF_GLTF_H

#include "formats/json/json.h"
#include "formats/json/message.h"
#include "formats/mesh/obj.h"

/* The scene in the file that `log` is about, as the JSON of an ordinary level; null after an error. Instances of a mesh
 * share its JSON. */
json_t *gltf_read_level(messages *log);

/* Every triangle that the scene draws, where it stands. The mesh is empty after a failure. */
bool gltf_read_mesh(const char *path, obj_mesh *mesh, format_error *error);

/* `binary` chooses GLB. It reports its own errors, but those of the stream are the caller's to find. */
bool gltf_write_world(FILE *out, shove_world *world, bool binary, int sides, messages *log);

#endif
