/* shove render: pictures of a level, with no display. */
#include "app/open.h"
#include "app/render/shot.h"
#include "formats/diagnostics/output.h"
#include "view/offscreen.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_MESSAGES = 30, MOST_PIXELS_TO_DOUBLE = 2560 * 1440 };

typedef struct render {
    shot shot;
    console terminal;
    diagnostics log;
    shove_world *world;
    offscreen *canvas;
    view *view;
    view_frame frame;
} render;

static void on_script_log(void *context, bool is_error, const char *text) {
    render *self = context;
    if (is_error)
        log_warning(&self->log, NULL, "%s", text);
}

static bool open_view(render *self) {
    const shot *asked = &self->shot;
    char error[512];
    self->canvas = offscreen_open(asked->width, asked->height, error, sizeof error);
    self->view = self->canvas ? view_create(error, sizeof error) : NULL;
    if (!self->view) {
        fprintf(stderr, "shove render: %s\n", error);
        return false;
    }
    /* Drawing at twice the size smooths shading and thin lines as well as edges. */
    bool doubled = asked->width * asked->height <= MOST_PIXELS_TO_DOUBLE;
    view_quality fine = {.samples = !doubled, .shadow_size = 2048, .scale = doubled ? 2 : 1, .occlusion = true};
    view_quality fast = {.samples = 1, .shadow_size = 1024, .scale = 1};
    self->frame = (view_frame){asked->width, asked->height, .blend = 1, .quality = asked->fast ? fast : fine,
                               .overlays = asked->overlays};
    return true;
}

static bool take_steps(render *self, long count) {
    for (long i = 0; i < count; i++)
        if (shove_step(self->world) != SHOVE_OK)
            return log_error(&self->log, NULL, "step %llu failed: %s",
                             (unsigned long long)shove_step_count(self->world) + 1, shove_error(self->world));
    return true;
}

/* From malloc. In a sequence, the frame's number goes before ".png". */
static char *path_of_frame(const shot *asked, long index) {
    size_t size = strlen(asked->output) + 32;
    char *path = malloc(size);
    int stem = (int)strlen(asked->output) - (file_has_extension(asked->output, ".png") ? 4 : 0);
    int digits = asked->frames > 10000 ? 5 : 4;
    if (path && asked->numbered)
        snprintf(path, size, "%.*s-%0*ld%s", stem, asked->output, digits, index,
                 asked->output[stem] ? asked->output + stem : ".png");
    else if (path)
        snprintf(path, size, "%s", asked->output);
    return path;
}

static bool write_picture(render *self, const char *path) {
    diagnostics log = {path, console_print, &self->terminal};
    output_file file;
    if (!output_begin(&file, &log))
        return false;
    bool encoded = offscreen_write_png(self->canvas, file.stream) || ferror(file.stream);
    return output_end(&file, encoded || log_error(&log, NULL, "out of memory"), &log);
}

static bool draw_frame(render *self, long index) {
    if (!take_steps(self, index ? self->shot.every : self->shot.steps) ||
        !shot_aim(&self->shot, self->world, index == 0, &self->frame, &self->log))
        return false;
    if (!view_draw(self->view, self->world, &self->frame))
        return log_error(&self->log, NULL, "it cannot be drawn: %s", view_error(self->view));
    char *path = path_of_frame(&self->shot, index);
    bool written = path ? write_picture(self, path) : log_error(&self->log, NULL, "out of memory");
    free(path);
    return written;
}

static bool draw_frames(render *self) {
    bool counts = self->shot.frames > 1 && isatty(STDERR_FILENO), done = true;
    for (long i = 0; i < self->shot.frames && done; i++) {
        done = draw_frame(self, i);
        if (counts && done) {
            fprintf(stderr, "frame %ld of %ld%s", i + 1, self->shot.frames, i + 1 < self->shot.frames ? "\r" : "\n");
            fflush(stderr);
        }
    }
    for (size_t i = 0; shove_warning(self->world, i); i++)
        log_warning(&self->log, NULL, "%s", shove_warning(self->world, i));
    return done;
}

static int render_level(char **arguments) {
    render self = {.terminal = {MOST_MESSAGES}};
    if (!shot_parse(&self.shot, arguments))
        return EXIT_USAGE;
    self.log = (diagnostics){self.shot.file, console_print, &self.terminal};
    const shove_backend *backends[1];
    shove_load_def load = load_settings(&self.terminal, backends);
    load.world = &SHOVE_WORLD(.threads = (int)self.shot.threads);
    load.backend = self.shot.backend;
    script_listener script_output = {on_script_log, &self};
    self.world = open_world(self.shot.file, &load, &script_output);

    bool done = self.world && open_view(&self) && draw_frames(&self);
    console_finish(&self.terminal);
    view_destroy(self.view);
    offscreen_close(self.canvas);
    shove_world_destroy(self.world);
    return done ? EXIT_DONE : EXIT_REFUSED;
}

const command RENDER_COMMAND = {
    "render",
    "write a picture of a level, with no display",
    "Usage: shove render FILE -o OUT.png [OPTION...]\n"
    "Writes a picture of a level, a save or a glTF scene. It needs no display.\n\n"
    "  -o, --output OUT   the PNG file to write\n"
    "  --steps N          how many steps to take first (0)\n"
    "  --size WxH         in pixels (1280x720)\n"
    "  --at X,Y,Z|NAME    a point to look at, or an object to follow\n"
    "  --from X,Y,Z       where to look at it from\n"
    "  --camera NAME      look out of an object, along its -Z\n"
    "  --fov DEGREES      the angle from the top of the picture to the bottom\n"
    "  --overlay A,B...   contacts, joints, sleep, islands, rooms, paths, tanks, shapes, or all\n"
    "  --frames N         write a sequence: OUT-0000.png, OUT-0001.png and so on\n"
    "  --every N          the steps between two frames (1)\n"
    "  --fast             rougher, and several times faster without a graphics card\n"
    "  --backend NAME     native or ode (the level's choice)\n"
    "  --threads T        how many threads the physics uses (0: one for each core)\n\n"
    "With no --at or --camera, it looks out of the level's shapeless object \"camera\", or else frames the scene.\n",
    render_level,
};
