#include <inttypes.h>
#include <math.h>

#include "app/run/report.h"
#include "formats/files/text.h"

#ifdef SHOVE_HAS_SCRIPTS
#include "shove/script.h"
#endif

/* 17 digits always read back as the same double. JSON has no word for a number that is not finite. */
static void write_number(FILE *out, double value) {
    if (value == 0)
        fputc('0', out);
    else if (isfinite(value))
        fprintf(out, "%.17g", value);
    else
        fputs("null", out);
}

static void write_numbers(FILE *out, const char *name, const double *values, int count) {
    fprintf(out, ", \"%s\": [", name);
    for (int i = 0; i < count; i++) {
        fputs(i ? ", " : "", out);
        write_number(out, values[i]);
    }
    fputc(']', out);
}

static void write_vector(FILE *out, const char *name, shove_vec3 v) {
    write_numbers(out, name, (double[]){v.x, v.y, v.z}, 3);
}

static void write_name(FILE *out, const char *before, const char *name) {
    fputs(before, out);
    if (name)
        write_json_string(out, name);
    else
        fputs("null", out);
}

static void write_character_mode(FILE *out, shove_world *world, shove_id object) {
    const shove_field *field = shove_field_find(SHOVE_KIND_OBJECT, "mode");
    shove_value mobility, mode;
    if (shove_get(world, object, "mobility", &mobility) == SHOVE_OK && shove_field_applies(field, mobility.choice) &&
        shove_get(world, object, "mode", &mode) == SHOVE_OK)
        write_name(out, ", \"mode\": ", field->choices[mode.choice]);
}

static void write_object(FILE *out, shove_world *world, shove_id object) {
    shove_pose pose = shove_object_pose(world, object);
    write_name(out, "{\"name\": ", shove_name(world, object));
    write_vector(out, "position", pose.position);
    write_numbers(out, "rotation", (double[]){pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w}, 4);
    write_vector(out, "velocity", shove_velocity(world, object));
    write_vector(out, "angular_velocity", shove_angular_velocity(world, object));
    fputs(", \"mass\": ", out);
    write_number(out, shove_mass(world, object));
    fprintf(out, ", \"asleep\": %s", shove_is_asleep(world, object) ? "true" : "false");
    write_character_mode(out, world, object);
    fputc('}', out);
}

/* `gap` comes before each object. */
static void write_objects(FILE *out, shove_world *world, const char *gap) {
    fputs("\"objects\": [", out);
    shove_id first = shove_first(world, SHOVE_KIND_OBJECT);
    for (shove_id object = first; object; object = shove_next(world, object)) {
        fprintf(out, "%s%s", object == first ? "" : ",", gap);
        write_object(out, world, object);
    }
    fputc(']', out);
}

static void write_event(FILE *out, const shove_world *world, const shove_event *event) {
    static const char *const kinds[] = {[SHOVE_TOUCH] = "touch",
                                        [SHOVE_ENTER] = "enter",
                                        [SHOVE_LEAVE] = "leave",
                                        [SHOVE_BREAK] = "break",
                                        [SHOVE_CRUSH] = "crush"};
    write_name(out, "{\"kind\": ", kinds[event->kind]);
    write_name(out, ", \"a\": ", shove_name(world, event->a));
    write_name(out, ", \"b\": ", shove_name(world, event->b));
    if (event->kind == SHOVE_BREAK)
        write_name(out, ", \"joint\": ", event->joint_name);
    if (event->kind == SHOVE_TOUCH || event->kind == SHOVE_CRUSH) {
        write_vector(out, "point", event->point);
        write_vector(out, "normal", event->normal);
        fputs(", \"impulse\": ", out);
        write_number(out, event->impulse);
    }
    fputc('}', out);
}

void report_trace_line(FILE *out, shove_world *world) {
    fprintf(out, "{\"step\": %" PRIu64 ", ", shove_step_count(world));
    write_objects(out, world, "");
    fputs(", \"events\": [", out);
    for (size_t i = 0, count = shove_event_count(world); i < count; i++) {
        fputs(i ? ", " : "", out);
        write_event(out, world, shove_event_at(world, i));
    }
    fputs("]}\n", out);
}

static void write_profile(FILE *out, const run_result *result) {
    const timing *times = result->times;
    fputs(" \"profile\": {\"stage_ms\": {", out);
    for (uint32_t i = 0; i < times->stages.count; i++) {
        write_name(out, i ? ", " : "", times->stages.items[i].name);
        fprintf(out, ": %.6f", 1000 * times->stages.items[i].seconds / times->step_seconds.count);
    }
    fprintf(out, "},\n  \"awake_bodies\": %" PRIu32 ", \"contacts\": %" PRIu32 ", \"islands\": %" PRIu32,
            result->last->awake_bodies, result->last->contacts, result->last->islands);
    fputs(",\n  \"extra_work\": [", out);
    for (uint32_t i = 0; i < times->islands.count; i++) {
        const busy_island *island = &times->islands.items[i];
        write_name(out, i ? ",\n   {\"object\": " : "\n   {\"object\": ", shove_name(result->world, island->object));
        fprintf(out,
                ", \"steps\": %" PRIu64 ", \"bodies\": %" PRIu32 ", \"constraints\": %" PRIu32 ", \"direct\": %" PRIu32
                ", \"substeps\": %" PRIu32 "}",
                island->steps, island->bodies, island->constraints, island->direct, island->substeps);
    }
    fputs("]},\n", out);
}

static void write_log(FILE *out, const shove_world *world) {
#ifdef SHOVE_HAS_SCRIPTS
    if (shove_log_first(world))
        fprintf(out, "\n  \"(%zu earlier lines are not kept)\"", shove_log_first(world));
    for (size_t i = shove_log_first(world); i < shove_log_count(world); i++)
        write_name(out, i ? ",\n  " : "\n  ", shove_log_at(world, i)->text);
#else
    (void)out, (void)world;
#endif
}

void report_json(FILE *out, const run_result *result) {
    const step_summary *ms = &result->step_ms;
    fprintf(out, "{\"steps\": %" PRIu64, shove_step_count(result->world));
    write_name(out, ", \"backend\": ", result->last->backend);
    fprintf(out, ", \"simd\": \"%s\", \"threads\": %d, \"hash\": \"%016" PRIx64 "\",\n", SIMD_NAMES[result->last->simd],
            result->last->threads, shove_hash(result->world));
    fprintf(out, " \"step_ms\": {\"mean\": %.6f, \"median\": %.6f, \"p99\": %.6f, \"max\": %.6f},\n", ms->mean,
            ms->median, ms->p99, ms->max);
    if (result->profiled)
        write_profile(out, result);
    fputc(' ', out);
    write_objects(out, result->world, "\n  ");
    fputs(",\n \"log\": [", out);
    write_log(out, result->world);
    fputs("]}\n", out);
}
