#include "view/scene/lines.h"

/* So that a crowded world's overlays leave the window usable. */
enum { MOST_LINES = 1 << 20 };

typedef struct line_writer {
    scene *scene;
    float pixel; /* one of the frame's pixels, in those that are drawn */
} line_writer;

static void add(const line_writer *self, bool on_top, dvec3 from, dvec3 to, line_instance style) {
    scene *all = self->scene;
    style.from = from_eye(&all->frustum, from);
    style.to = from_eye(&all->frustum, to);
    style.width *= self->pixel;
    vec3 half = vec3_scale(vec3_sub(style.to, style.from), 0.5f), middle = vec3_add(style.from, half);
    if (frustum_touches(&all->frustum, middle, vec3_length(half) + 0.02f * vec3_length(middle)) &&
        all->lines[on_top].count < MOST_LINES)
        all->failed |= !ARRAY_PUSH(HEAP, all->lines[on_top], style);
}

static void overlay_line(void *context, shove_vec3 from, shove_vec3 to, uint32_t color) {
    add(context, true, from, to, (line_instance){.width = 1.6f, .color = rgba_of_hex(color)});
}

static void overlay_point(void *context, shove_vec3 at, uint32_t color) {
    add(context, true, at, at, (line_instance){.width = 7, .color = rgba_of_hex(color)});
}

static void add_beam(const line_writer *self, const view_beam *beam) {
    enum { SEGMENTS = 24 };
    rgba color = rgba_of(beam->color);
    rgba core = {(uint8_t)(170 + color.red / 3), (uint8_t)(170 + color.green / 3), (uint8_t)(170 + color.blue / 3),
                 color.alpha};
    const line_instance styles[] = {{.width = 18, .glows = 1, .color = color}, {.width = 2.5f, .color = core}};
    for (int pass = 0; pass < 2; pass++) {
        dvec3 last = beam->from;
        for (int i = 1; i <= SEGMENTS; i++) {
            double t =
                (double)(i * i) / (SEGMENTS * SEGMENTS); /* shorter segments near the hand, where they look longer */
            dvec3 next = blend(blend(beam->from, beam->through, t), blend(beam->through, beam->to, t), t);
            add(self, false, last, next, styles[pass]);
            last = next;
        }
    }
    color.alpha /= 2;
    add(self, true, beam->to, beam->to, (line_instance){.width = 16, .color = color});
    add(self, true, beam->to, beam->to, (line_instance){.width = 8, .color = core});
}

void gather_lines(scene *self, shove_world *world, const view_frame *frame) {
    line_writer writer = {self, (float)self->height / (float)frame->height};
    for (size_t i = 0; i < frame->line_count; i++) {
        const view_line *line = &frame->lines[i];
        add(&writer, line->on_top, line->from, line->to,
            (line_instance){.width = line->width, .color = rgba_of(line->color)});
    }
    for (size_t i = 0; i < frame->beam_count; i++)
        add_beam(&writer, &frame->beams[i]);
    if (frame->overlays)
        self->failed |= shove_debug_draw(world, &SHOVE_DEBUG_DRAW(.what = frame->overlays, .line = overlay_line,
                                                                  .point = overlay_point, .context = &writer,
                                                                  .blend = self->blend)) != SHOVE_OK;
}
