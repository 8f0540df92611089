#include "app/play/player.h"

#include "app/play/rotations.h"
#include "shove/queries.h"

static const double WALK_SPEED = 4, FLY_SPEED = 8, RUN_FACTOR = 2, JUMP_SPEED = 4.8; /* m/s */
static const double STRENGTH = 2400;                                                 /* N, of a player that is made */
static const double LOOK_PER_COUNT = 0.002, STEEPEST_LOOK = 89 * DEGREE, FIELD_OF_VIEW = 65 * DEGREE;
static const double BROW = 0.15;                          /* m from the eye to the top of the head */
static const double SEATED_EYE = 0.5, CHASE_DISTANCE = 6; /* m */
static const double SEATED_MIDDLE = 0.5, DISMOUNT = 1.8;  /* m above the cushion, and to the side */
static const double DEEPEST_FALL = 300;                   /* m below the start */

bool player_set_untracked(play_player *player, shove_id id, const char *field, shove_value value) {
    return PLAYER_DO(player, SET, .history = SHOVE_HISTORY_NONE, .target = id, .name = field, .value = value) != NULL;
}

shove_gun_def player_gun(const play_player *player) {
    shove_gun_def gun = SHOVE_GUN(.aimed = false);
    shove_describe_gun(player->session->world, player->body, &gun);
    return gun;
}

static bool is_playable(const play_player *player, shove_id id) {
    shove_value mobility = session_get(player->session, id, "mobility");
    return mobility.type != SHOVE_TYPE_NONE &&
           (mobility.choice == SHOVE_CHARACTER ||
            (mobility.choice == SHOVE_ATTACHED &&
             session_get(player->session, id, "detaches_as").choice == SHOVE_CHARACTER));
}

static bool is_anything_watched(const play_player *player) {
    shove_world *world = player->session->world;
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id; id = shove_next(world, id))
        if (session_get(player->session, id, "watched").boolean)
            return true;
    return false;
}

static void look_along(play_player *player, dquat rotation) {
    player->yaw = heading_of(rotation);
    player->pitch = clamp(asin(clamp(dquat_rotate(rotation, FORWARD).y, -1, 1)), -STEEPEST_LOOK, STEEPEST_LOOK);
}

/* In a level with rooms it is watched if anything is, so that the rooms about it run. */
static void make_body(play_player *player, dvec3 position, bool flying) {
    shove_world *world = player->session->world;
    display_text name = shove_find(world, SHOVE_KIND_OBJECT, "player") ? session_fresh_name(player->session, "player")
                                                                       : for_display("player");
    shove_object_def body =
        SHOVE_OBJECT(.name = name.text, .mobility = SHOVE_CHARACTER, .position = position, .flying = flying,
                     .admin = true, .strength = STRENGTH, .watched = is_anything_watched(player));
    player->body = SHOVE_NO_ID;
    const shove_outcome *made = PLAYER_DO(player, SPAWN, .history = SHOVE_HISTORY_NONE, .object = &body);
    if (!made)
        return;
    player->body = made->ids[0];
    player_set_untracked(player, SHOVE_THE_WORLD, "player", shove_text(name.text));
}

void player_enter(play_player *player) {
    shove_world *world = player->session->world;
    shove_value name = session_get(player->session, SHOVE_THE_WORLD, "player");
    bool named = name.type == SHOVE_TYPE_TEXT && name.text;
    *player = (play_player){.session = player->session,
                            .timestep = player->timestep,
                            .body = named ? shove_find(world, SHOVE_KIND_OBJECT, name.text) : SHOVE_NO_ID,
                            .sensitivity = player->sensitivity,
                            .first_person_seat = player->first_person_seat};
    if (is_playable(player, player->body)) {
        shove_gun_def gun = player_gun(player);
        look_along(player, gun.aimed ? gun.frame.rotation : shove_rotation(world, player->body));
    } else {
        shove_pose camera = view_frame_world(world, 16.0 / 9).pose;
        look_along(player, camera.rotation);
        make_body(player, camera.position, true);
    }
    player->start = shove_position(world, player->body);
    player->starts_flying = player_is_flying(player);
    if (player_seat(player)) {
        player->yaw = 0;
        player->controls = (seat_controls){2, 2, true}; /* none that a key gives, so the seat hears all three anew */
    }
}

static void move_to(play_player *player, dvec3 position) {
    player_set_untracked(player, player->body, "position", shove_vector(position.x, position.y, position.z));
}

void player_carry_over(play_player *player, const play_player *before, dvec3 position, bool flying) {
    if (player_seat(player))
        return;
    player->yaw = before->yaw;
    player->pitch = before->pitch;
    move_to(player, position);
    PLAYER_DO(player, FLY, .on = flying);
}

bool player_is_flying(const play_player *player) {
    return session_get(player->session, player->body, "flying").boolean;
}

shove_id player_seat(const play_player *player) {
    bool sits = session_get(player->session, player->body, "mobility").choice == SHOVE_ATTACHED;
    return sits ? session_get(player->session, player->body, "attached_to").id : SHOVE_NO_ID;
}

static double eye_height(const play_player *player) {
    shove_pose pose;
    const shove_shape *body = shove_collider(player->session->world, player->body, &pose);
    const shove_shape_def *capsule = body ? shove_shape_describe(player->session->world, body) : NULL;
    return capsule ? fmax(capsule->height / 2 + capsule->radius - BROW, 0) : SEATED_EYE;
}

static shove_pose eye_at(const play_player *player, double blend) {
    shove_id seat = player_seat(player);
    double yaw = player->yaw + (seat ? heading_of(view_object_pose(player->session->world, seat, blend).rotation) : 0);
    dvec3 body = view_object_pose(player->session->world, player->body, blend).position;
    return (shove_pose){dvec3_add_scaled(body, UPWARD, eye_height(player)),
                        dquat_mul(rotation_about(UPWARD, yaw), rotation_about(RIGHTWARD, player->pitch))};
}

shove_pose player_eye(const play_player *player) { return eye_at(player, 1); }

bool player_sees_itself(const play_player *player) { return player_seat(player) && !player->first_person_seat; }

view_camera player_camera(const play_player *player) {
    shove_pose eye = eye_at(player, timestep_blend(player->timestep));
    if (player_sees_itself(player)) {
        dvec3 back = dquat_rotate(eye.rotation, (dvec3){0, 0.15, 1});
        shove_hit wall = {0};
        shove_cast_ray(player->session->world, eye.position, back, CHASE_DISTANCE,
                       &SHOVE_FILTER(.mobilities = 1U << SHOVE_ANCHORED), &wall);
        eye.position = dvec3_add_scaled(eye.position, back, 0.9 * (wall.object ? wall.distance : CHASE_DISTANCE));
    }
    return (view_camera){eye, FIELD_OF_VIEW};
}

static void aim_from(play_player *player, shove_pose eye) {
    shove_gun_def gun = player_gun(player);
    shove_pose change = pose_relative(gun.frame, eye);
    double turned = dvec3_length((dvec3){change.rotation.x, change.rotation.y, change.rotation.z});
    if (!gun.aimed || dvec3_length(change.position) > 1e-5 || turned > 1e-7)
        PLAYER_DO(player, AIM, .position = eye.position, .rotation = eye.rotation);
}

void player_aim(play_player *player) { aim_from(player, player_eye(player)); }

static int held_axis(const play_player *player, held_key more, held_key less) {
    return player->held[more] - player->held[less];
}

static dvec3 wanted_velocity(const play_player *player, bool flying) {
    dvec3 wish = {held_axis(player, HELD_RIGHT, HELD_LEFT), 0, held_axis(player, HELD_BACK, HELD_FORWARD)};
    wish = dquat_rotate(flying ? player_eye(player).rotation : rotation_about(UPWARD, player->yaw), wish);
    wish.y = flying ? wish.y + held_axis(player, HELD_UP, HELD_DOWN) : 0;
    double speed = (flying ? FLY_SPEED : WALK_SPEED) * (player->held[HELD_RUN] ? RUN_FACTOR : 1);
    return dvec3_scale(dvec3_unit_or(wish, (dvec3){0, 0, 0}), speed);
}

static void tell_seat(play_player *player, const char *action, shove_value value) {
    PLAYER_DO(player, INPUT, .history = SHOVE_HISTORY_NONE, .name = action, .value = value);
}

static void drive(play_player *player, seat_controls wanted) {
    seat_controls heard = player->controls;
    player->controls = wanted;
    if (wanted.throttle != heard.throttle)
        tell_seat(player, "throttle", shove_number(wanted.throttle));
    if (wanted.steer != heard.steer)
        tell_seat(player, "steer", shove_number(wanted.steer));
    if (wanted.brake != heard.brake)
        tell_seat(player, "brake", shove_boolean(wanted.brake));
}

static void walk(play_player *player) {
    dvec3 wanted = wanted_velocity(player, player_is_flying(player));
    if (!is_zero(dvec3_sub(wanted, session_get(player->session, player->body, "walk").vector)))
        PLAYER_DO(player, WALK, .vector = wanted);
    if (player->held[HELD_UP])
        player_jump(player);
}

/* Brings back a player whom a script has removed, or who has fallen off the level. */
static void respawn(play_player *player) {
    if (!is_playable(player, player->body)) {
        make_body(player, player->start, player->starts_flying);
    } else if (shove_position(player->session->world, player->body).y < player->start.y - DEEPEST_FALL &&
               !player_is_flying(player)) {
        player_stand(player);
        move_to(player, player->start);
        player_set_untracked(player, player->body, "velocity", shove_vector(0, 0, 0));
        PLAYER_DO(player, FLY, .on = player->starts_flying);
    } else {
        return;
    }
    log_add(player->session->log, LOG_NOTICE, "Back at the start");
}

void player_before_step(play_player *player) {
    respawn(player);
    if (player_seat(player)) {
        drive(player, (seat_controls){held_axis(player, HELD_FORWARD, HELD_BACK),
                                      held_axis(player, HELD_RIGHT, HELD_LEFT), player->held[HELD_UP]});
        return;
    }
    walk(player);
    /* From where the eye will be after the step, so that what is held does not trail behind. */
    shove_pose eye = player_eye(player);
    eye.position = dvec3_add_scaled(eye.position, shove_velocity(player->session->world, player->body),
                                    1 / session_get(player->session, SHOVE_THE_WORLD, "step_rate").number);
    aim_from(player, eye);
}

void player_move_paused(play_player *player, double seconds) {
    if (player_seat(player) || !is_playable(player, player->body))
        return;
    dvec3 wanted = wanted_velocity(player, player_is_flying(player));
    dvec3 next = dvec3_add_scaled(shove_position(player->session->world, player->body), wanted, seconds);
    if (dvec3_length(wanted) > 0)
        move_to(player, next);
    player_aim(player);
}

void player_look(play_player *player, int right, int down) {
    double step = LOOK_PER_COUNT * player->sensitivity;
    player->yaw = remainder(player->yaw - right * step, 2 * PI);
    player->pitch = clamp(player->pitch - down * step, -STEEPEST_LOOK, STEEPEST_LOOK);
}

void player_jump(play_player *player) {
    shove_id body = player->body;
    if (!player_seat(player) && !player->timestep->paused &&
        session_get(player->session, body, "mode").choice == SHOVE_MODE_GROUND &&
        session_get(player->session, body, "jump").number == 0)
        PLAYER_DO(player, JUMP, .amount = JUMP_SPEED);
}

void player_toggle_flight(play_player *player) {
    bool flying = !player_is_flying(player);
    if (player_seat(player))
        player->first_person_seat = !player->first_person_seat;
    else if (PLAYER_DO(player, FLY, .on = flying))
        log_add(player->session->log, LOG_DETAIL, flying ? "Flying" : "Walking");
}

/* The command stands the character on the seat's highest point. */
static void sink_into_seat(play_player *player, shove_id seat) {
    shove_world *world = player->session->world;
    shove_pose frame = shove_object_pose(world, seat);
    dvec3 up = dquat_rotate(frame.rotation, UPWARD);
    double height = dvec3_dot(dvec3_sub(shove_position(world, player->body), frame.position), up);
    shove_hit cushion = {0};
    shove_cast_ray(world, dvec3_add_scaled(frame.position, up, height), dvec3_scale(up, -1), fabs(height), NULL,
                   &cushion);
    if (cushion.object == seat)
        move_to(player, dvec3_add_scaled(cushion.point, up, SEATED_MIDDLE));
}

/* To the left or the right if the way is clear, and otherwise above. */
static void step_out(play_player *player, double heading) {
    shove_world *world = player->session->world;
    shove_pose pose;
    const shove_shape *body = shove_collider(world, player->body, &pose);
    if (!body)
        return;
    pose.position.y += eye_height(player) + BROW;
    for (int side = -1; side <= 1; side += 2) {
        dvec3 way = dquat_rotate(rotation_about(UPWARD, heading), dvec3_scale(RIGHTWARD, side));
        shove_hit obstacle = {0};
        shove_cast_shape(world, body, pose, way, DISMOUNT, &SHOVE_FILTER(.ignore = player->body), &obstacle);
        if (!obstacle.object) {
            pose.position = dvec3_add_scaled(pose.position, way, DISMOUNT);
            break;
        }
    }
    move_to(player, pose.position);
}

void player_sit(play_player *player, shove_id seat) {
    PLAYER_DO(player, WALK, .vector = {0, 0, 0});
    if (!PLAYER_DO(player, SIT, .target = seat))
        return;
    sink_into_seat(player, seat);
    player->yaw = 0;
    player->pitch = -15 * DEGREE;
    player->controls = (seat_controls){0, 0, true};
    log_add(player->session->log, LOG_DETAIL, "Sitting in %s", session_object_label(player->session, seat).text);
}

void player_stand(play_player *player) {
    if (!player_seat(player))
        return;
    double yaw = heading_of(player_eye(player).rotation);
    drive(player, (seat_controls){0, 0, true});
    if (!PLAYER_DO(player, STAND, .target = SHOVE_NO_ID))
        return;
    step_out(player, yaw - player->yaw);
    player->yaw = yaw;
    log_add(player->session->log, LOG_DETAIL, "Standing");
}
