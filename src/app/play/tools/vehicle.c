#include "app/play/tools/vehicle.h"

#include "app/play/tools/common/targets.h"

static const double GRID = 0.25;        /* m, along the chassis, so that wheels line up */
static const double WHEEL_WIDTH = 0.6;  /* of its radius */
static const double WHEEL_SHARE = 0.08; /* of the chassis' mass */
static const double TRAVEL = 0.3;       /* of its radius, each way */
static const double SPRING_RATE = 16;   /* rad/s, with a quarter of the chassis on each wheel */
static const double SPRING_DAMPING = 0.7, TYRE_FRICTION = 1.2;

typedef struct surface_spot {
    dvec3 point, normal;
} surface_spot;

static bool is_wanted(void *wanted, shove_id object) { return object == *(const shove_id *)wanted; }

/* Where the object's surface is met by a ray that comes from `distance` out along the spot's normal. */
static bool find_surface(const play_toolbox *tools, shove_id object, surface_spot *spot, double distance) {
    shove_hit hit = {0};
    shove_cast_ray(tools->session->world, dvec3_add_scaled(spot->point, spot->normal, distance),
                   dvec3_scale(spot->normal, -1), 2 * distance, &SHOVE_FILTER(.accept = is_wanted, .context = &object),
                   &hit);
    if (!hit.object || hit.distance == 0)
        return false;
    spot->point = hit.point;
    return true;
}

/* Where the player points, moved to the object's own grid unless that is off its edge. */
static surface_spot snapped_spot(const play_toolbox *tools) {
    shove_hit hit = tools->hit;
    shove_pose frame = shove_object_pose(tools->session->world, hit.object);
    dvec3 local = dquat_unrotate(frame.rotation, dvec3_sub(hit.point, frame.position));
    dvec3 on_grid =
        pose_point(frame, (dvec3){rounded_to(local.x, GRID), rounded_to(local.y, GRID), rounded_to(local.z, GRID)});
    surface_spot spot = {dvec3_add(hit.point, project_on_plane(dvec3_sub(on_grid, hit.point), hit.normal)), hit.normal};
    return find_surface(tools, hit.object, &spot, GRID) ? spot : (surface_spot){hit.point, hit.normal};
}

static shove_pose wheel_pose(const play_toolbox *tools, surface_spot spot) {
    double half_width = tools->wheel_radius * WHEEL_WIDTH / 2;
    return (shove_pose){dvec3_add_scaled(spot.point, spot.normal, half_width + 0.02),
                        look_rotation(spot.normal, UPWARD)};
}

/* The wheel that the player points out, and its twin on the far side if there is one. Gives how many. */
static size_t wheel_poses(const play_toolbox *tools, shove_pose poses[2]) {
    shove_id chassis = tools->hit.object;
    surface_spot spot = snapped_spot(tools);
    double out = dvec3_dot(dvec3_sub(spot.point, shove_position(tools->session->world, chassis)), spot.normal);
    surface_spot twin = {dvec3_add_scaled(spot.point, spot.normal, -2 * out), dvec3_scale(spot.normal, -1)};
    poses[0] = wheel_pose(tools, spot);
    if (!find_surface(tools, chassis, &twin, fabs(out) + GRID))
        return 1;
    poses[1] = wheel_pose(tools, twin);
    return 2;
}

static const shove_shape *wheel_shape(play_toolbox *tools) {
    double radius = tools->wheel_radius;
    return tool_shape(tools, SHOVE_CYLINDER, (dvec3){2 * radius, WHEEL_WIDTH * radius, 2 * radius});
}

/* Spawns a part and joins it on, as one step of the history. */
static bool fit(play_toolbox *tools, const shove_object_def *part, shove_joint_def joint, shove_history history) {
    const shove_outcome *made = PLAYER_DO(tools->player, SPAWN, .object = part, .history = history);
    if (!made)
        return false;
    joint.b = made->ids[0];
    return PLAYER_DO(tools->player, JOIN, .joint = &joint, .history = SHOVE_HISTORY_MERGE) != NULL;
}

static bool fit_wheel(play_toolbox *tools, shove_id chassis, double load, shove_pose pose, shove_history history) {
    display_text name = session_fresh_name(tools->session, "wheel");
    shove_object_def wheel = SHOVE_OBJECT(.name = name.text, .shape = wheel_shape(tools), .position = pose.position,
                                          .rotation = pose.rotation, .mass = WHEEL_SHARE * load,
                                          .friction = TYRE_FRICTION, .color = {0.16, 0.16, 0.18});
    double travel = TRAVEL * tools->wheel_radius;
    dvec3 axle = dquat_rotate(pose.rotation, UPWARD);
    shove_joint_def joint = SHOVE_JOINT(.type = SHOVE_WHEEL, .a = chassis, .axis = axle, .limits = {-travel, travel},
                                        .spring.stiffness = load / 4 * SPRING_RATE * SPRING_RATE,
                                        .spring.damping = load / 4 * 2 * SPRING_DAMPING * SPRING_RATE);
    /* It rides along the chassis' own upright, so that a tilt while it is fitted does not stay in it. */
    dvec3 upright = project_on_plane(nearest_axis(shove_rotation(tools->session->world, chassis), UPWARD), axle);
    if (dvec3_length(upright) > 0.5)
        joint.up = upright;
    return fit(tools, &wheel, joint, history);
}

/* Not the ground, nor the wheel that a click has just put under the crosshair. */
static bool can_take_wheels(const play_toolbox *tools, shove_id object) {
    if (!object || session_is_anchored(tools->session, object))
        return false;
    for (shove_id joint = SHOVE_NO_ID; (joint = shove_next_joint(tools->session->world, object, joint));)
        if (session_get(tools->session, joint, "type").choice == SHOVE_WHEEL &&
            session_get(tools->session, joint, "b").id == object)
            return false;
    return true;
}

static void use_wheels(play_toolbox *tools, tool_input input) {
    if (adjust_by_step(&tools->wheel_radius, input, 0.05, 0.1, 2) ||
        (input != INPUT_PRIMARY && input != INPUT_SECONDARY) || !tool_require_target(tools))
        return;
    shove_id chassis = tools->hit.object;
    if (!can_take_wheels(tools, chassis)) {
        log_add(tools->log, LOG_NOTICE, "Point at the side of a platform, or of another loose thing");
        return;
    }
    shove_pose poses[2];
    size_t count = wheel_poses(tools, poses), fitted = 0;
    double load = session_group_mass(tools->session, chassis);
    while (fitted < (input == INPUT_PRIMARY ? count : 1) &&
           fit_wheel(tools, chassis, load, poses[fitted], fitted ? SHOVE_HISTORY_MERGE : SHOVE_HISTORY_STEP))
        fitted++;
    if (fitted)
        log_add(tools->log, LOG_NOTICE, "Fitted %s to %s", fitted > 1 ? "two wheels" : "a wheel",
                session_object_label(tools->session, chassis).text);
}

static void preview_wheels(play_toolbox *tools, tool_preview *preview) {
    if (!can_take_wheels(tools, tools->hit.object))
        return;
    shove_pose poses[2];
    for (size_t i = wheel_poses(tools, poses); i > 0; i--)
        preview_shape(preview, wheel_shape(tools), poses[i - 1], MAKING_COLOR);
}

static void describe_wheels(const play_toolbox *tools, tool_card *card) {
    card_setting(card, "radius %.2f m", tools->wheel_radius);
    card->help = for_display("Point at the side of a platform.");
    card_hint(card, "Left", "a wheel on each side");
    card_hint(card, "Right", "one wheel");
    card_hint(card, "Wheel", "size");
}

const tool WHEEL_TOOL = {
    "Wheel", 5, "Fits sprung wheels, which a seat drives and steers.", use_wheels, preview_wheels, describe_wheels};

/* A seat faces along -Z, and its origin is under its cushion. The caller releases the shape. */
static const shove_shape *make_seat_shape(shove_world *world) {
    shove_part_def parts[] = {SHOVE_PART(.shape = shove_box(world, 0.6, 0.15, 0.6), .position = {0, 0.075, 0}),
                              SHOVE_PART(.shape = shove_box(world, 0.6, 0.6, 0.12), .position = {0, 0.45, 0.24})};
    const shove_shape *seat = parts[0].shape && parts[1].shape ? shove_compound(world, parts, 2) : NULL;
    for (size_t i = 0; i < 2; i++)
        if (parts[i].shape)
            shove_shape_release(world, parts[i].shape);
    return seat;
}

/* The axle of one of the object's wheels; zero if it has none. */
static dvec3 axle_of(const play_toolbox *tools, shove_id chassis) {
    shove_world *world = tools->session->world;
    shove_pose frame;
    for (shove_id joint = SHOVE_NO_ID; (joint = shove_next_joint(world, chassis, joint));)
        if (session_get(tools->session, joint, "type").choice == SHOVE_WHEEL &&
            shove_joint_frames(world, joint, &frame, NULL) == SHOVE_OK)
            return dquat_rotate(frame.rotation, RIGHTWARD);
    return (dvec3){0, 0, 0};
}

/* It faces the way that the wheels roll, or else the way that the player looks. */
static shove_pose seat_pose(const play_toolbox *tools) {
    surface_spot spot = snapped_spot(tools);
    shove_id chassis = tools->hit.object;
    dvec3 looking = dquat_rotate(rotation_about(UPWARD, tools->player->yaw), FORWARD);
    dvec3 ahead = nearest_axis(shove_rotation(tools->session->world, chassis), project_on_plane(looking, spot.normal));
    dvec3 rolling = dvec3_cross(spot.normal, axle_of(tools, chassis));
    if (dvec3_length(rolling) > 0.5)
        ahead = dvec3_scale(rolling, copysign(1, dvec3_dot(rolling, looking)));
    dquat turned = rotation_about(UPWARD, tools->quarter_turns * 90 * DEGREE);
    return (shove_pose){spot.point, dquat_mul(look_rotation(spot.normal, ahead), turned)};
}

static void use_seat(play_toolbox *tools, tool_input input) {
    if (input == INPUT_RELOAD)
        tools->quarter_turns = (tools->quarter_turns + 1) % 4;
    if (input != INPUT_PRIMARY || !tool_require_target(tools))
        return;
    shove_id chassis = tools->hit.object;
    shove_pose pose = seat_pose(tools);
    display_text name = session_fresh_name(tools->session, "seat");
    shove_object_def seat =
        SHOVE_OBJECT(.name = name.text, .class_name = "seat", .shape = make_seat_shape(tools->session->world),
                     .position = pose.position, .rotation = pose.rotation, .mass = 10, .color = {0.8, 0.2, 0.18},
                     .script_source = SEAT_SCRIPT);
    if (fit(tools, &seat, SHOVE_JOINT(.type = SHOVE_WELD, .a = chassis), SHOVE_HISTORY_STEP))
        log_add(tools->log, LOG_NOTICE, "Fitted a seat to %s", session_object_label(tools->session, chassis).text);
    if (seat.shape)
        shove_shape_release(tools->session->world, seat.shape);
}

static void preview_seat(play_toolbox *tools, tool_preview *preview) {
    if (!tools->hit.object || session_has_class(tools->session, tools->hit.object, "seat"))
        return;
    shove_pose pose = seat_pose(tools), back = {{0, 0.375, 0.24}, NO_ROTATION};
    preview_shape(preview, tool_shape(tools, SHOVE_BOX, (dvec3){0.6, 0.75, 0.12}), pose_mul(pose, back), MAKING_COLOR);
    dvec3 tip = pose_point(pose, (dvec3){0, 0.1, -0.9});
    preview_line(preview, pose_point(pose, (dvec3){0, 0.1, 0.18}), tip, MAKING_COLOR);
    preview_line(preview, pose_point(pose, (dvec3){0.2, 0.1, -0.6}), tip, MAKING_COLOR);
    preview_line(preview, pose_point(pose, (dvec3){-0.2, 0.1, -0.6}), tip, MAKING_COLOR);
}

static void describe_seat(const play_toolbox *tools, tool_card *card) {
    (void)tools;
    card->help = for_display("The arrow shows which way it drives.");
    card_hint(card, "Left", "fit a seat");
    card_hint(card, "{R}", "turn");
    card_hint(card, "{E}", "sit in one");
}

const tool SEAT_TOOL = {"Seat",       5, "Fits a seat that drives the wheels of what it is on.", use_seat, preview_seat,
                        describe_seat};
