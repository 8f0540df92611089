/* Usage: bench_frames OBJECTS FRAMES [draw]
 * Times the preparation of frames in which every object moves and is in sight, and prints the figures as JSON. With
 * "draw" it also draws them, as the window would on this machine. */
#include "shove/shove.h"
#include "view/offscreen.h"
#include "view/scene/prepare.h"
#include "view/view.h"

#include <stdlib.h>
#include <time.h>

enum { WIDTH = 1280, HEIGHT = 720 };

static double milliseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static shove_world *falling_crowd(long count) {
    shove_world *world = shove_world_create(&SHOVE_WORLD(.threads = 1));
    if (!world)
        return NULL;
    const shove_vec3 corners[] = {{0.4, 0, 0}, {-0.3, 0, 0.3}, {-0.3, 0, -0.3}, {0, 0.5, 0}, {0, -0.4, 0}};
    const shove_shape *shapes[] = {shove_box(world, 0.8, 0.8, 0.8), shove_sphere(world, 0.4),
                                   shove_capsule(world, 0.2, 0.4), shove_cylinder(world, 0.3, 0.7),
                                   shove_hull(world, corners, 5)};
    shove_spawn(world, &SHOVE_OBJECT(.mobility = SHOVE_ANCHORED, .shape = shove_box(world, 400, 1, 400)));
    long side = (long)ceil(sqrt((double)count / 4));
    for (long i = 0; i < count; i++) {
        long column = i % side, row = i / side % side, storey = i / side / side;
        shove_spawn(world, &SHOVE_OBJECT(.shape = shapes[i % 5], .color = {0.9, 0.1 * (double)(i % 9), 0.3},
                                         .position = {1.2 * (double)column, 2 + (double)storey, 1.2 * (double)row},
                                         .angular_velocity = {0, 1, 0}));
    }
    shove_step(world);
    return world;
}

static bool time_preparing(shove_world *world, const view_frame *frame, long frames) {
    scene all = {0};
    bool done = scene_prepare(&all, world, frame);
    double start = milliseconds(CLOCK_THREAD_CPUTIME_ID);
    for (long i = 0; i < frames && done; i++)
        done = scene_prepare(&all, world, frame);
    printf("\"prepare_ms\": %g, \"seen\": %u", (milliseconds(CLOCK_THREAD_CPUTIME_ID) - start) / (double)frames,
           all.visible_objects);
    scene_release(&all, NULL);
    return done;
}

static bool time_drawing(shove_world *world, view_frame frame) {
    enum { DRAWS = 10 };
    char error[512];
    offscreen *canvas = offscreen_open(WIDTH, HEIGHT, error, sizeof error);
    view *viewer = canvas ? view_create(error, sizeof error) : NULL;
    if (viewer) {
        frame.quality = view_default_quality(viewer);
        view_draw(viewer, world, &frame);
        offscreen_read(canvas);
        double start = milliseconds(CLOCK_MONOTONIC);
        for (int i = 0; i < DRAWS; i++)
            view_draw(viewer, world, &frame);
        offscreen_read(canvas);
        printf(", \"draw_ms\": %g, \"draw_calls\": %u", (milliseconds(CLOCK_MONOTONIC) - start) / DRAWS,
               view_last_statistics(viewer).draw_calls);
    } else {
        fprintf(stderr, "%s\n", error);
    }
    bool done = viewer != NULL;
    view_destroy(viewer);
    offscreen_close(canvas);
    return done;
}

int main(int count, char **arguments) {
    long objects = count > 2 ? strtol(arguments[1], NULL, 10) : 0,
         frames = count > 2 ? strtol(arguments[2], NULL, 10) : 0;
    shove_world *world = objects > 0 && frames > 0 ? falling_crowd(objects) : NULL;
    if (!world) {
        fputs("Usage: bench_frames OBJECTS FRAMES [draw]\n", stderr);
        return 2;
    }
    view_frame frame = {WIDTH, HEIGHT, view_frame_world(world, (double)WIDTH / HEIGHT), .blend = 0.5,
                        .quality = {.samples = 4, .shadow_size = 2048, .scale = 1}};
    printf("{");
    bool done = time_preparing(world, &frame, frames) && (count < 4 || time_drawing(world, frame));
    printf("}\n");
    shove_world_destroy(world);
    return !done;
}
