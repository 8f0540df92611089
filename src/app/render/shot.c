#include "app/render/shot.h"

#include "base/math/trig.h"
#include "formats/files/file.h"
#include "formats/level/format/record.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STEPS = 100000000, MOST_FRAMES = 100000, MOST_THREADS = 256, MOST_PIXELS_ALONG = 8192, MOST_OVERLAYS = 32 };

static const command *const OWNER = &RENDER_COMMAND;

static bool read_point(const char *text, shove_vec3 *point) {
    double numbers[3];
    for (int i = 0; i < 3; i++) {
        char *end = NULL;
        numbers[i] = strtod(text, &end);
        if (end == text || *end != (i < 2 ? ',' : '\0') || !(fabs(numbers[i]) <= 10 * SHOVE_MAX_POSITION))
            return false;
        text = end + 1;
    }
    *point = (shove_vec3){numbers[0], numbers[1], numbers[2]};
    return true;
}

static bool parse_camera(shot *self, const char *from, const char *at, const char *angle) {
    self->has_from = from != NULL;
    self->has_at = at && read_point(at, &self->at);
    self->target = self->has_at ? NULL : at;
    if (from && !read_point(from, &self->from))
        return wrong_usage(OWNER, "--from must be a point like 8,5,12, not %s", quote(from).text);
    if (self->camera && (from || at))
        return wrong_usage(OWNER, "--camera cannot go with --from or --at");
    if (from && !at)
        return wrong_usage(OWNER, "--from needs --at, which says what to look at");
    if (!angle)
        return true;
    char *end = NULL;
    double degrees = strtod(angle, &end);
    self->field_of_view = degrees * PI / 180;
    return (!*end && degrees >= 1 && degrees <= 150) ||
           wrong_usage(OWNER, "--fov must be from 1 to 150 degrees, not %s", quote(angle).text);
}

static bool parse_overlays(const char *text, uint32_t *overlays) {
    const char *names[MOST_OVERLAYS + 2] = {"all"};
    for (size_t i = 0; i < MOST_OVERLAYS; i++)
        names[i + 1] = shove_overlay_name(i);
    while (text) {
        char name[64];
        size_t length = strcspn(text, ",");
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        int choice = 0;
        if (!parse_choice(OWNER, "--overlay", name, names, &choice))
            return false;
        *overlays |= choice ? 1u << (choice - 1) : SHOVE_DRAW_ALL;
        text = text[length] ? text + length + 1 : NULL;
    }
    return true;
}

static bool check_output(const shot *self) {
    static const char *const others[] = {".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".mp4", ".json"};
    if (!self->output)
        return wrong_usage(OWNER, "name the picture to write, as in -o picture.png");
    if (file_is_same(self->file, self->output))
        return wrong_usage(OWNER, "-o would overwrite the level");
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (file_has_extension(self->output, others[i]))
            return wrong_usage(OWNER, "pictures are PNG files, so -o cannot end in %s", others[i]);
    return true;
}

bool shot_parse(shot *self, char **arguments) {
    *self = (shot){.frames = 1, .every = 1, .width = 1280, .height = 720};
    const char *steps = NULL, *frames = NULL, *every = NULL, *threads = NULL, *size = NULL, *overlays = NULL;
    const char *from = NULL, *at = NULL, *angle = NULL;
    const option options[] = {
        {"-o", &self->output},
        {"--output", &self->output},
        {"--steps", &steps},
        {"--size", &size},
        {"--from", &from},
        {"--at", &at},
        {"--camera", &self->camera},
        {"--fov", &angle},
        {"--overlay", &overlays},
        {"--frames", &frames},
        {"--every", &every},
        {"--fast", .flag = &self->fast},
        {"--backend", &self->backend},
        {"--threads", &threads},
        {NULL},
    };
    int backend = 0;
    bool parsed = parse_arguments(OWNER, arguments, options, &self->file) &&
                  parse_count(OWNER, "--steps", steps, 0, MOST_STEPS, &self->steps) &&
                  parse_count(OWNER, "--frames", frames, 1, MOST_FRAMES, &self->frames) &&
                  parse_count(OWNER, "--every", every, 1, MOST_STEPS, &self->every) &&
                  parse_count(OWNER, "--threads", threads, 0, MOST_THREADS, &self->threads) &&
                  parse_choice(OWNER, "--backend", self->backend, BACKEND_NAMES, &backend) &&
                  parse_size(OWNER, size, (pixel_size){1, 1}, MOST_PIXELS_ALONG, &self->width, &self->height) &&
                  parse_camera(self, from, at, angle) && parse_overlays(overlays, &self->overlays) &&
                  (frames || !every || wrong_usage(OWNER, "--every needs --frames")) && check_output(self);
    self->numbered = frames != NULL;
    return parsed;
}
