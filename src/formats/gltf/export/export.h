/* Writing a world as a glTF 2.0 scene. */
#ifndef SHOVE_FORMATS_GLTF_EXPORT_EXPORT_H
#define SHOVE_FORMATS_GLTF_EXPORT_EXPORT_H

#include "formats/diagnostics/message.h"

/* `binary` chooses GLB. It needs the C locale. It reports its own errors, but those of the stream are the caller's to
 * find. */
bool gltf_write_world(FILE *out, shove_world *world, bool binary, int sides, diagnostics *log);

#endif
