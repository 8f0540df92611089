/* glTF and GLB, each read as a scene and as one mesh. */
#include <stdlib.h>
#include <string.h>

#include "files/checks.h"
#include "files/mutate.h"
#include "formats/files/little_endian.h"
#include "formats/gltf/import/import.h"
#include "formats/mesh/gltf/job.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const float triangle[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    write_scratch("a.bin", triangle, sizeof triangle);
    scratch_path path = write_scratch("input.gltf", data, size);
    check_mesh_file(path.text);
    shove_world *world = load_checked(path.text);
    if (!world)
        return 0;
    step_checked(world);
    step_checked(world);
    if (size / 4 % 4 == 0)
        check_export(world, "export.glb");
    else if (size / 4 % 4 == 1)
        check_save(world, true);
    shove_world_destroy(world);
    return 0;
}

static void write_chunk(FILE *out, uint32_t type, const void *bytes, size_t size) {
    write_u32(out, (uint32_t)size);
    write_u32(out, type);
    fwrite(bytes, 1, size, out);
}

static void write_glb(FILE *out, const char *text, const uint8_t *binary, size_t binary_size) {
    write_u32(out, GLB_MAGIC);
    write_u32(out, 2);
    write_u32(out, (uint32_t)(GLB_HEADER + 2 * GLB_CHUNK_HEADER + strlen(text) + binary_size));
    write_chunk(out, GLB_JSON, text, strlen(text));
    write_chunk(out, GLB_BIN, binary, binary_size);
}

/* A GLB is taken apart, and put together again with the lengths that fit. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    enum { START = GLB_HEADER + GLB_CHUNK_HEADER };
    chance_seed(seed);
    bool is_glb = size > START && load_u32(data) == GLB_MAGIC && load_u32(data + GLB_HEADER) <= size - START;
    size_t json_size = is_glb ? load_u32(data + GLB_HEADER) : size, binary = START + json_size + GLB_CHUNK_HEADER;
    json_t *scene = one_in(30) ? NULL : parse_json(data + (is_glb ? START : 0), json_size);
    if (!scene)
        return LLVMFuzzerMutate(data, size, room);
    binary = binary < size ? binary : size;
    if (is_glb && binary < size && one_in(3))
        size = binary + mutate_binary(data + binary, size - binary, room - binary);
    else
        mutate_json(scene, NULL);
    char *text = NULL, *file = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    json_write_inline(out, scene);
    fclose(out);
    if (is_glb) {
        out = open_memstream(&file, &length);
        write_glb(out, text, data + binary, size - binary);
        fclose(out);
    }
    if (length <= room)
        memcpy(data, is_glb ? file : text, size = length);
    free(text);
    free(file);
    json_decref(scene);
    return size;
}
