#include "app/play/tools/solids.h"

#include "app/play/tools/common/targets.h"

typedef struct cutter_kind {
    const char *name;
    shove_shape_type type;
    /* Across, into the surface, and up along it; in units of the tool's size. 0 stands for a blade's thickness. */
    dvec3 size;
} cutter_kind;

static const cutter_kind CUTTERS[] = {
    {"square hole", SHOVE_BOX, {1, 2.5, 1}}, {"round hole", SHOVE_CYLINDER, {1, 2.5, 1}},
    {"upright slice", SHOVE_BOX, {0, 8, 8}}, {"level slice", SHOVE_BOX, {8, 8, 0}},
    {"doorway", SHOVE_BOX, {2, 2.5, 4.25}},  {"ball", SHOVE_SPHERE, {1.5, 1.5, 1.5}},
};

static const double BLADE = 0.02;       /* m */
static const double LEAST_DEPTH = 1.25; /* m, so that a narrow hole still goes through a crate */
static const double OVERHANG = 0.1;     /* m of a hole's cutter that stands out of the surface */

/* Square to the surface, and to the axes of the object. */
static const shove_shape *place_cutter(play_toolbox *tools, shove_pose *pose) {
    const cutter_kind *kind = &CUTTERS[tools->cutter];
    shove_hit hit = tools->hit;
    dvec3 size = dvec3_scale(kind->size, tools->cutter_size);
    size = (dvec3){fmax(size.x, BLADE), kind->type == SHOVE_SPHERE ? size.y : fmax(size.y, LEAST_DEPTH),
                   fmax(size.z, BLADE)};
    dvec3 up = project_on_plane(dquat_rotate(player_eye(tools->player).rotation, UPWARD), hit.normal);
    if (fabs(hit.normal.y) < 0.7)
        up = project_on_plane(UPWARD, hit.normal);
    pose->rotation = look_rotation(hit.normal, nearest_axis(shove_rotation(tools->session->world, hit.object), up));
    pose->position = dvec3_add_scaled(hit.point, hit.normal, kind->type == SHOVE_SPHERE ? 0 : OVERHANG - size.y / 2);
    return tool_shape(tools, kind->type, size);
}

static void report_pieces(play_toolbox *tools, const char *verb, display_text label, const shove_outcome *outcome) {
    if (outcome && outcome->count == 1)
        log_add(tools->log, LOG_NOTICE, "%s %s", verb, label.text);
    else if (outcome && outcome->count)
        log_add(tools->log, LOG_NOTICE, "%s %s: %zu pieces", verb, label.text, outcome->count);
    else if (outcome)
        log_add(tools->log, LOG_NOTICE, "Nothing is left of %s", label.text);
}

static void cut(play_toolbox *tools, shove_command_type type) {
    shove_id target = tool_require_target(tools);
    if (!target)
        return;
    shove_pose pose;
    const shove_shape *cutter = place_cutter(tools, &pose);
    display_text label = session_object_label(tools->session, target);
    shove_command request = SHOVE_COMMAND(.type = type, .target = target, .shape = cutter, .position = pose.position,
                                          .rotation = pose.rotation);
    report_pieces(tools, type == SHOVE_DO_SUBTRACT ? "Cut" : "Trimmed", label, session_apply(tools->session, &request));
}

static void use_cutter(play_toolbox *tools, tool_input input) {
    if (input == INPUT_PRIMARY || input == INPUT_SECONDARY)
        cut(tools, input == INPUT_PRIMARY ? SHOVE_DO_SUBTRACT : SHOVE_DO_INTERSECT);
    else if (input == INPUT_RELOAD)
        tools->cutter = (tools->cutter + 1) % (sizeof CUTTERS / sizeof *CUTTERS);
    else
        adjust_by_factor(&tools->cutter_size, input, sqrt(sqrt(2)), 0.06, 8.1);
}

static void preview_cutter(play_toolbox *tools, tool_preview *preview) {
    preview_targets(tools, preview);
    if (!tools->hit.object)
        return;
    shove_pose pose;
    const shove_shape *cutter = place_cutter(tools, &pose);
    preview_shape(preview, cutter, pose, CUTTING_COLOR);
}

static void describe_cutter(const play_toolbox *tools, tool_card *card) {
    const cutter_kind *kind = &CUTTERS[tools->cutter];
    card_setting(card, "%s, %.2f m", kind->name, tools->cutter_size * (kind->size.x > 0 ? kind->size.x : kind->size.z));
    card_hint(card, "Left", "cut it out");
    card_hint(card, "Right", "keep only what is inside");
    card_hint(card, "Wheel", "size");
    card_hint(card, "{R}", "next shape");
}

const tool CUT_TOOL = {
    "Cut", 3, "Cuts holes and doorways, and slices things in two.", use_cutter, preview_cutter, describe_cutter};

/* Where two objects overlap. The second is the one that stays. */
static bool do_overlap(const play_toolbox *tools, shove_id first, shove_id second) {
    shove_pose pose;
    const shove_shape *shape = shove_collider(tools->session->world, first, &pose);
    shove_hit hits[64];
    size_t count = 0;
    if (!shape || shove_overlap(tools->session->world, shape, pose, NULL, hits, 64, &count) != SHOVE_OK || count > 64)
        return true;
    for (size_t i = 0; i < count; i++)
        if (hits[i].object == second)
            return true;
    return false;
}

/* The first click picks the object that is used up, which is then drawn as a cutter. */
static void use_combiner(play_toolbox *tools, tool_input input) {
    if (input == INPUT_SECONDARY)
        tools->picked.object = SHOVE_NO_ID;
    if (input != INPUT_PRIMARY || !tool_pick_pair(tools))
        return;
    bool unites = tools->current == &UNITE_TOOL, carves = tools->current == &CARVE_TOOL;
    shove_command request = SHOVE_COMMAND(.type = unites   ? SHOVE_DO_UNITE
                                                  : carves ? SHOVE_DO_SUBTRACT
                                                           : SHOVE_DO_INTERSECT,
                                          .target = tools->hit.object, .other = tools->picked.object);
    display_text label = session_object_label(tools->session, request.target);
    tools->picked.object = SHOVE_NO_ID;
    if (do_overlap(tools, request.other, request.target))
        report_pieces(tools,
                      unites   ? "Joined to"
                      : carves ? "Carved"
                               : "Trimmed",
                      label, session_apply(tools->session, &request));
    else
        log_add(tools->log, LOG_NOTICE, "They do not overlap. Place one in the other with the gun, and freeze it.");
}

static void preview_combiner(play_toolbox *tools, tool_preview *preview) {
    preview_targets(tools, preview);
    shove_pose pose = {0};
    shove_id picked = tools->picked.object;
    const shove_shape *shape = picked ? shove_collider(tools->session->world, picked, &pose) : NULL;
    preview_shape(preview, shape, pose, tools->current == &CARVE_TOOL ? CUTTING_COLOR : MAKING_COLOR);
}

static void describe_combiner(const play_toolbox *tools, tool_card *card) {
    const tool *current = tools->current;
    card->help = for_display(current->help);
    if (!tools->picked.object) {
        card_hint(card, "Left", current == &CARVE_TOOL ? "pick the cutter" : "pick the first");
        return;
    }
    card_hint(card, "Left", current == &CARVE_TOOL ? "pick the thing to cut" : "pick the second");
    card_hint(card, "Right", "start again");
}

const tool UNITE_TOOL = {
    "Join", 3, "Makes one solid of two things that overlap.", use_combiner, preview_combiner, describe_combiner};
const tool CARVE_TOOL = {
    "Carve", 3, "Cuts one thing out of another that it overlaps.", use_combiner, preview_combiner, describe_combiner};
const tool INTERSECT_TOOL = {
    "Intersect", 3, "Keeps only the space that two things share.", use_combiner, preview_combiner, describe_combiner};
