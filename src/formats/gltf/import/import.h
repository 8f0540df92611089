/* Reading a glTF 2.0 scene, as text or as GLB. */
#ifndef SHOVE_FORMATS_GLTF_IMPORT_IMPORT_H
#define SHOVE_FORMATS_GLTF_IMPORT_IMPORT_H

#include "formats/diagnostics/message.h"
#include "formats/json/json.h"

/* The scene in the file that `log` is about, as the JSON of an ordinary level; null after an error. Instances of a mesh
 * share its JSON. It needs the C locale. */
json_t *gltf_read_level(diagnostics *log);

#endif
