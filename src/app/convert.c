/* shove convert: from any file that holds a world to any other format. */
#include <stdlib.h>

#include "app/command.h"
#include "formats/files/file.h"
#include "shove/gltf.h"

enum { MOST_MESSAGES = 200 };

typedef struct request {
    const char *from, *to, *object;
    shove_export_def settings;
} request;

static bool is_mesh_file(const char *path) {
    return file_has_extension(path, ".obj") || file_has_extension(path, ".stl");
}

static bool parse_scale(const char *text, double *scale) {
    char *end = NULL;
    if (text)
        *scale = strtod(text, &end);
    return !text || (end != text && !*end && *scale >= 1e-9 && *scale <= 1e9) ||
           wrong_usage(&CONVERT_COMMAND, "--scale must be a number from 1e-9 to 1e9, not %s", quote(text).text);
}

static bool parse_request(char **arguments, request *wanted) {
    const char *scale = NULL, *sides = NULL, *files[2] = {NULL, NULL};
    long side_count = wanted->settings.sides;
    const option options[] = {{"--object", &wanted->object},
                              {"--scale", &scale},
                              {"--sides", &sides},
                              {"--colliders", NULL, &wanted->settings.colliders},
                              {NULL}};
    if (!parse_files(&CONVERT_COMMAND, arguments, options, files, 2) || !parse_scale(scale, &wanted->settings.scale) ||
        !parse_count(&CONVERT_COMMAND, "--sides", sides, 4, 1024, &side_count))
        return false;
    if (!files[1])
        return wrong_usage(&CONVERT_COMMAND, "name the file to read and the file to write");
    wanted->from = files[0];
    wanted->to = files[1];
    wanted->settings.sides = (int)side_count;
    if (is_mesh_file(wanted->to))
        return true;
    if (!file_has_extension(wanted->to, ".json") && !file_has_extension(wanted->to, ".gltf") &&
        !file_has_extension(wanted->to, ".glb"))
        return wrong_usage(&CONVERT_COMMAND, "OUT must end with .json, .gltf, .glb, .obj or .stl, and %s does not",
                           quote(wanted->to).text);
    return (!wanted->object && !scale && !wanted->settings.colliders) ||
           wrong_usage(&CONVERT_COMMAND, "--object, --scale and --colliders are only for OBJ and STL");
}

static bool find_object(shove_world *world, request *wanted, console *terminal) {
    if (!wanted->object)
        return true;
    wanted->settings.object = shove_find(world, SHOVE_KIND_OBJECT, wanted->object);
    return wanted->settings.object || log_error(&(diagnostics){wanted->from, console_print, terminal}, NULL,
                                                "no object is named %s", quote(wanted->object).text);
}

/* Scripts are not started, so a level stays one that has not begun. */
static int convert_file(char **arguments) {
    console terminal = {MOST_MESSAGES};
    request wanted = {.settings = SHOVE_EXPORT(.on_message = console_print, .context = &terminal)};
    if (!parse_request(arguments, &wanted))
        return EXIT_USAGE;
    const shove_backend *backends[1];
    shove_load_def load = load_settings(&terminal, backends);
    load.world = &SHOVE_WORLD(.threads = 1);
    shove_world *world = shove_load_level(wanted.from, &load);
    bool done = world && find_object(world, &wanted, &terminal);
    if (done && file_has_extension(wanted.to, ".json"))
        done = shove_save_level(world, wanted.to,
                                &SHOVE_SAVE(.without_resume = true, .on_message = console_print, .context = &terminal));
    else if (done)
        done = shove_export(world, wanted.to, &wanted.settings);
    shove_world_destroy(world);
    console_finish(&terminal);
    return done ? EXIT_DONE : EXIT_REFUSED;
}

const command CONVERT_COMMAND = {
    "convert",
    "turn a level, a save or a glTF scene into another, or into OBJ or STL",
    "Usage: shove convert IN OUT [OPTION...]\n"
    "Reads a level, a save, or a glTF or GLB scene. OUT's extension chooses what is written:\n\n"
    "  .json          a level that needs no other file\n"
    "  .gltf, .glb    a glTF 2.0 scene with its physics\n"
    "  .obj, .stl     triangles alone\n\n"
    "  --sides N      how many sides a circle gets, from 4 to 1024 (32)\n"
    "For OBJ and STL:\n"
    "  --object NAME  only this object, about its own origin\n"
    "  --scale F      the file's units to a metre, such as 1000 for millimetres (1)\n"
    "  --colliders    what objects collide as, even where they have other looks\n",
    convert_file,
};
