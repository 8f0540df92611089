/* The player's character: looking, walking, flying and sitting. */
#ifndef SHOVE_APP_PLAY_PLAYER_H
#define SHOVE_APP_PLAY_PLAYER_H

#include "app/play/session/queries.h"
#include "app/play/timestep.h"
#include "view/camera.h"

/* Keys that act for as long as they are down. */
typedef enum held_key {
    HELD_FORWARD,
    HELD_BACK,
    HELD_LEFT,
    HELD_RIGHT,
    HELD_UP, /* also jumps and brakes */
    HELD_DOWN,
    HELD_RUN, /* also snaps a turn */
    HELD_USE, /* turns and resizes what the gun holds */
    HELD_KEYS
} held_key;

typedef struct seat_controls {
    int throttle, steer;
    bool brake;
} seat_controls;

typedef struct play_player {
    play_session *session;
    const play_timestep *timestep;
    shove_id body;
    shove_vec3 start;
    bool starts_flying;
    double yaw, pitch;  /* rad; in a seat, the yaw is measured from the seat's heading */
    double sensitivity; /* a factor */
    bool held[HELD_KEYS];
    bool first_person_seat;
    seat_controls controls; /* as the seat last heard them */
} play_player;

/* Gives a command for the player's character, with the level's rights: a player who is alone may change anything. */
#define PLAYER_DO(player, what, ...) \
    session_apply((player)->session, &SHOVE_COMMAND(.type = SHOVE_DO_##what, .actor = (player)->body, __VA_ARGS__))
/* Sets a field in a way that is neither undone nor asked about. */
bool player_set_untracked(play_player *player, shove_id id, const char *field, shove_value value);

/* Takes the world's `player`, or makes one. */
void player_enter(play_player *player);
/* Puts the player where it stood in the world before, unless it sits. */
void player_carry_over(play_player *player, const play_player *before, shove_vec3 position, bool flying);

/* Turns the keys that are down into commands. */
void player_before_step(play_player *player);
/* Moves through a paused world. */
void player_move_paused(play_player *player, double seconds);

/* By the mouse's counts. */
void player_look(play_player *player, int right, int down);
void player_jump(play_player *player);
void player_toggle_flight(play_player *player);
void player_sit(play_player *player, shove_id seat);
void player_stand(play_player *player);

bool player_is_flying(const play_player *player);
/* SHOVE_NO_ID while it is on its feet. */
shove_id player_seat(const play_player *player);
/* As the world now stands. */
shove_pose player_eye(const play_player *player);
shove_gun_def player_gun(const play_player *player);
/* Points the gun from the eye, unless it already points so. */
void player_aim(play_player *player);
/* As the world is drawn. */
view_camera player_camera(const play_player *player);
bool player_sees_itself(const play_player *player);

#endif
