/* Usage: bench_steps LEVEL STEPS THREADS
 * Prints one JSON line for each step: its time, the time that threads shared, and each stage's, in milliseconds. The
 * last line is the process's resident memory, in megabytes. */
#include "base/platform/platform.h"
#include "shove/formats.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void print_step(shove_world *world, double seconds) {
    const shove_profile *profile = shove_last_profile(world);
    printf("{\"step\": %.6f, \"shared\": %.6f", 1e3 * seconds, 1e3 * profile->shared_seconds);
    for (size_t i = 0; i < profile->stage_count; i++)
        printf(", \"%s\": %.6f", profile->stages[i].name, 1e3 * profile->stages[i].seconds);
    puts("}");
}

static double resident_megabytes(void) {
    char line[128] = "", *resident = line;
    FILE *file = fopen("/proc/self/statm", "r");
    if (file && fgets(line, sizeof line, file))
        strtol(line, &resident, 10);
    if (file)
        fclose(file);
    return (double)strtol(resident, NULL, 10) * (double)sysconf(_SC_PAGESIZE) / 1e6;
}

int main(int count, char **arguments) {
    if (count != 4)
        return 2;
    shove_world_def def = SHOVE_WORLD(.threads = (int)strtol(arguments[3], NULL, 10));
    shove_world *world = shove_load_level(arguments[1], &SHOVE_LOAD(.world = &def));
    if (!world)
        return 1;
    for (long left = strtol(arguments[2], NULL, 10); left > 0; left--) {
        double start = platform_seconds();
        if (shove_step(world) != SHOVE_OK)
            return 1;
        print_step(world, platform_seconds() - start);
    }
    printf("{\"megabytes\": %.1f}\n", resident_megabytes());
    shove_world_destroy(world);
}
