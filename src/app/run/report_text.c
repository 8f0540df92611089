#include <inttypes.h>

#include "app/run/report.h"
#include "base/math/dvec.h"
#include "formats/files/text.h"

enum { MOST_ROWS = 12 };

const char *const SIMD_NAMES[] = {"auto", "scalar", "sse2", "avx2", "avx512", "neon", NULL};

static const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }

static void end_row_with_name(FILE *out, const shove_world *world, shove_id object) {
    const char *name = shove_name(world, object);
    write_visible(out, name ? name : "(no name)");
    fputc('\n', out);
}

static bool can_move(shove_world *world, shove_id object) {
    shove_value mobility;
    return shove_get(world, object, "mobility", &mobility) == SHOVE_OK && mobility.choice != SHOVE_ANCHORED &&
           mobility.choice != SHOVE_SCENERY;
}

static void write_objects(FILE *out, shove_world *world) {
    size_t rows = 0;
    for (shove_id object = shove_first(world, SHOVE_KIND_OBJECT); object; object = shove_next(world, object)) {
        if (!can_move(world, object) || ++rows > MOST_ROWS)
            continue;
        if (rows == 1)
            fprintf(out, "\n%10s %10s %10s %10s  object\n", "x", "y", "z", "speed");
        shove_vec3 p = shove_position(world, object);
        fprintf(out, "%10.3f %10.3f %10.3f ", p.x, p.y, p.z);
        if (shove_is_asleep(world, object))
            fprintf(out, "%10s  ", "asleep");
        else
            fprintf(out, "%10.3f  ", dvec3_length(shove_velocity(world, object)));
        end_row_with_name(out, world, object);
    }
    if (rows > MOST_ROWS)
        fprintf(out, "... and %zu more that can move; --json lists every object.\n", rows - MOST_ROWS);
}

static void write_stages(FILE *out, const run_result *result) {
    const timing *times = result->times;
    fprintf(out, "\n%10s %6s  stage\n", "ms a step", "share");
    for (uint32_t i = 0; i < times->stages.count; i++) {
        double ms = 1000 * times->stages.items[i].seconds / times->step_seconds.count;
        fprintf(out, "%10.3f %5.1f%%  %s\n", ms, 100 * ms / result->step_ms.mean, times->stages.items[i].name);
    }
    fprintf(out, "Last step: awake bodies %" PRIu32 ", contacts %" PRIu32 ", islands %" PRIu32 ".\n",
            result->last->awake_bodies, result->last->contacts, result->last->islands);
}

static void write_islands(FILE *out, const run_result *result) {
    uint32_t count = result->times->islands.count;
    if (count == 0) {
        fputs("\nNo island got extra work.\n", out);
        return;
    }
    fprintf(out, "\nIslands that got extra work:\n%10s %10s %12s %10s %10s  with the object\n", "steps", "bodies",
            "constraints", "direct", "sub-steps");
    for (uint32_t i = 0; i < count && i < MOST_ROWS; i++) {
        const busy_island *island = &result->times->islands.items[i];
        fprintf(out, "%10" PRIu64 " %10" PRIu32 " %12" PRIu32 " %10" PRIu32 " %10" PRIu32 "  ", island->steps,
                island->bodies, island->constraints, island->direct, island->substeps);
        end_row_with_name(out, result->world, island->object);
    }
    if (count > MOST_ROWS)
        fprintf(out, "... and %" PRIu32 " more; --json lists them all.\n", count - MOST_ROWS);
}

void report_text(FILE *out, const run_result *result) {
    shove_world *world = result->world;
    const step_summary *ms = &result->step_ms;
    size_t objects = shove_count(world, SHOVE_KIND_OBJECT), joints = shove_count(world, SHOVE_KIND_JOINT);
    uint64_t steps = shove_step_count(world);
    fprintf(out, "%zu object%s and %zu joint%s, %" PRIu64 " step%s on the %s back end (%s, %d thread%s)\n", objects,
            plural(objects), joints, plural(joints), steps, plural(steps), result->last->backend,
            SIMD_NAMES[result->last->simd], result->last->threads, plural((uint64_t)result->last->threads));
    fprintf(out, "ms a step: mean %.3f, median %.3f, 99th percentile %.3f, max %.3f\n", ms->mean, ms->median, ms->p99,
            ms->max);
    fprintf(out, "hash: %016" PRIx64 "\n", shove_hash(world));
    write_objects(out, world);
    if (result->profiled) {
        write_stages(out, result);
        write_islands(out, result);
    }
}
