#include <shove/formats.h>
#include <shove/shove.h>
#include <stdio.h>

static uint64_t hash_after(shove_world *world, int steps) {
    for (int i = 0; i < steps; i++)
        shove_step(world);
    return shove_hash(world);
}

int main(int count, char **arguments) {
    char save[4096], recording[4096];
    snprintf(save, sizeof save, "%s.json", arguments[count - 1]);
    snprintf(recording, sizeof recording, "%s.replay", arguments[count - 1]);

    shove_world *world = shove_world_create(NULL);
    shove_spawn(world, &SHOVE_OBJECT(.mobility = SHOVE_ANCHORED, .shape = shove_box(world, 20, 1, 20)));
    shove_recorder *recorder = shove_record_start(world, recording, NULL);
    shove_object_def crate = SHOVE_OBJECT(.shape = shove_box(world, 1, 1, 1), .position = {0, 3, 0});
    shove_apply(world, &SHOVE_COMMAND(.type = SHOVE_DO_SPAWN, .object = &crate));
    hash_after(world, 45);
    bool good = shove_save_level(world, save, NULL);
    uint64_t hash = hash_after(world, 45);
    good &= shove_record_finish(recorder);
    shove_world_destroy(world);

    world = shove_load_level(save, NULL);
    good &= world && hash_after(world, 45) == hash;
    shove_world_destroy(world);

    world = NULL;
    shove_replay *replay = shove_replay_open(recording, NULL);
    shove_replay_status status = shove_replay_next(replay, &world); /* SHOVE_REPLAY_WORLD: start scripts here */
    while (world && (status = shove_replay_next(replay, &world)) == SHOVE_REPLAY_STEP)
        shove_step(world);
    good &= status == SHOVE_REPLAY_END;
    shove_replay_close(replay);
    shove_world_destroy(world);
    return !good;
}
