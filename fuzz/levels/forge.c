#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "formats/json/packed.h"
#include "levels/levels.h"
#include "world/visit/resume.h"

bool hashes_are_forged;

/* The linker's --wrap sends the calls of `shove_hash` here. */
uint64_t __real_shove_hash(shove_world *world);
uint64_t __wrap_shove_hash(shove_world *world);

uint64_t __wrap_shove_hash(shove_world *world) {
    uint64_t hash = __real_shove_hash(world);
    return hashes_are_forged ? 0 : hash;
}

bool forge_seals(json_t *save) {
    file_text data;
    if (!unpack_bytes(json_object_get(json_object_get(save, "resume"), "data"), &data))
        return false;
    uint64_t checksum = 0;
    if (data.length >= 2 * sizeof checksum) {
        size_t sealed = data.length - sizeof checksum;
        /* A save on ODE has no hash. */
        if (!json_object_get(json_object_get(save, "world"), "backend"))
            memset(data.bytes + sealed - sizeof checksum, 0, sizeof checksum);
        checksum = resume_checksum(data.bytes, sealed);
        memcpy(data.bytes + sealed, &checksum, sizeof checksum);
    }
    json_object_del(save, "resume");
    json_t *digest = json_sprintf("%016" PRIx64, json_hash(save));
    json_object_set_new(save, "resume",
                        json_pack("{so so}", "digest", digest, "data", pack_bytes(data.bytes, data.length)));
    free(data.bytes);
    return true;
}
