/* What reading and writing glTF share: its constants, its limits, and the rule that one error ends the job. */
#ifndef SHOVE_FORMATS_MESH_GLTF_JOB_H
#define SHOVE_FORMATS_MESH_GLTF_JOB_H

#include "formats/diagnostics/message.h"
#include "formats/files/heap.h"
#include "formats/json/json.h"

#define GLTF_BODIES "KHR_physics_rigid_bodies"
#define GLTF_SHAPES "KHR_implicit_shapes"

#define GLTF_NONE UINT32_MAX

enum { GLB_MAGIC = 0x46546c67, GLB_JSON = 0x4e4f534a, GLB_BIN = 0x004e4942, GLB_HEADER = 12, GLB_CHUNK_HEADER = 8 };
enum { GLTF_I8 = 5120, GLTF_U8, GLTF_I16, GLTF_U16, GLTF_U32 = 5125, GLTF_F32 };
enum {
    GLTF_MAX_NODES = 1 << 20,
    GLTF_FILE_LIMIT_MIB = 1024,
    GLTF_MAX_FILTERS = 2048,
    GLTF_MAX_IGNORED_PAIRS = 1 << 18
};

typedef struct gltf_job {
    diagnostics *log;
    bool failed; /* once it is set, nothing more is reported and every result is thrown away */
} gltf_job;

/* The first two are always false. */
PRINTF_LIKE(3, 4) bool gltf_fail(gltf_job *job, const location *where, const char *format, ...);
bool gltf_no_memory(gltf_job *job);
PRINTF_LIKE(3, 4) void gltf_warn(gltf_job *job, const location *where, const char *format, ...);

#endif
