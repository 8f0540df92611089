/* Lines: the frame's own, its beams, and the overlays. */
#include "view/scene.h"

/* So that a crowded world's overlays leave the window usable. */
enum { MOST_STROKES = 1 << 20 };

typedef struct inker {
    scene *scene;
    float pixel; /* one of the frame's pixels, in those that are drawn */
} inker;

static void add(const inker *self, bool on_top, dvec3 from, dvec3 to, stroke style) {
    scene *all = self->scene;
    style.from = lens_place(&all->lens, from);
    style.to = lens_place(&all->lens, to);
    style.width *= self->pixel;
    vec3 half = vec3_scale(vec3_sub(style.to, style.from), 0.5f), middle = vec3_add(style.from, half);
    if (lens_sees(&all->lens, middle, vec3_length(half) + 0.02f * vec3_length(middle)) &&
        all->strokes[on_top].count < MOST_STROKES)
        all->failed |= !ARRAY_PUSH(HEAP, all->strokes[on_top], style);
}

static void overlay_line(void *context, shove_vec3 from, shove_vec3 to, uint32_t color) {
    add(context, true, from, to, (stroke){.width = 1.6f, .color = rgba_of_hex(color)});
}

static void overlay_point(void *context, shove_vec3 at, uint32_t color) {
    add(context, true, at, at, (stroke){.width = 7, .color = rgba_of_hex(color)});
}

static void add_beam(const inker *self, const view_beam *beam) {
    enum { PIECES = 24 };
    rgba color = rgba_of(beam->color);
    rgba core = {(uint8_t)(170 + color.red / 3), (uint8_t)(170 + color.green / 3), (uint8_t)(170 + color.blue / 3),
                 color.alpha};
    const stroke styles[] = {{.width = 18, .glows = 1, .color = color}, {.width = 2.5f, .color = core}};
    for (int pass = 0; pass < 2; pass++) {
        dvec3 last = beam->from;
        for (int i = 1; i <= PIECES; i++) {
            double t = (double)(i * i) / (PIECES * PIECES); /* shorter pieces near the hand, where they look longer */
            dvec3 next = blend(blend(beam->from, beam->through, t), blend(beam->through, beam->to, t), t);
            add(self, false, last, next, styles[pass]);
            last = next;
        }
    }
    color.alpha /= 2;
    add(self, true, beam->to, beam->to, (stroke){.width = 16, .color = color});
    add(self, true, beam->to, beam->to, (stroke){.width = 8, .color = core});
}

void gather_strokes(scene *self, shove_world *world, const view_frame *frame) {
    inker ink = {self, (float)self->height / (float)frame->height};
    for (size_t i = 0; i < frame->line_count; i++) {
        const view_line *line = &frame->lines[i];
        add(&ink, line->on_top, line->from, line->to, (stroke){.width = line->width, .color = rgba_of(line->color)});
    }
    for (size_t i = 0; i < frame->beam_count; i++)
        add_beam(&ink, &frame->beams[i]);
    if (frame->overlays)
        self->failed |= shove_debug_draw(world, &SHOVE_DEBUG_DRAW(.what = frame->overlays, .line = overlay_line,
                                                                  .point = overlay_point, .context = &ink,
                                                                  .blend = self->blend)) != SHOVE_OK;
}
