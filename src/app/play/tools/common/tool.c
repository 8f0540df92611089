#include "app/play/tools/common/tool.h"

double tool_reach(const play_toolbox *tools) {
    return session_get(tools->session, SHOVE_THE_WORLD, "gun_reach").number;
}

void tool_aim(play_toolbox *tools) {
    shove_pose eye = player_eye(tools->player);
    tools->hit = (shove_hit){0};
    if (!player_seat(tools->player))
        shove_cast_ray(tools->session->world, eye.position, dquat_rotate(eye.rotation, FORWARD), tool_reach(tools),
                       &SHOVE_FILTER(.ignore = tools->player->body), &tools->hit);
    if (!shove_exists(tools->session->world, tools->picked.object))
        tools->picked.object = SHOVE_NO_ID;
}

void tool_send(play_toolbox *tools, tool_input input) {
    bool *const buttons[] = {&tools->primary_down, &tools->secondary_down, &tools->reload_down};
    if (player_seat(tools->player))
        return;
    if (input <= INPUT_RELOAD_END) {
        bool *down = buttons[input / 2], pressed = input % 2 == 0;
        if (!pressed && !*down)
            return;
        *down = pressed;
    }
    tool_aim(tools);
    player_aim(tools->player);
    tools->current->use(tools, input);
}

void tool_release_buttons(play_toolbox *tools) {
    tool_send(tools, INPUT_PRIMARY_END);
    tool_send(tools, INPUT_SECONDARY_END);
    tool_send(tools, INPUT_RELOAD_END);
}

static int notches(tool_input input) { return (input == INPUT_MORE) - (input == INPUT_LESS); }

bool adjust_by_step(double *setting, tool_input input, double step, double low, double high) {
    if (notches(input))
        *setting = clamp(rounded_to(*setting + notches(input) * step, step), low, high);
    return notches(input) != 0;
}

bool adjust_by_factor(double *setting, tool_input input, double factor, double low, double high) {
    double next = *setting * pow(factor, notches(input));
    if (next >= low && next <= high)
        *setting = next;
    return notches(input) != 0;
}

const shove_shape *tool_shape(play_toolbox *tools, shove_shape_type type, dvec3 size) {
    shove_shape_def def = SHOVE_SHAPE(.type = type);
    if (type == SHOVE_BOX || type == SHOVE_WEDGE) {
        def.size = size;
    } else {
        def.radius = size.x / 2;
        def.height = type == SHOVE_SPHERE ? 0 : type == SHOVE_CAPSULE ? size.y - size.x : size.y;
    }
    /* Equal shapes are one, so while the size stays, the view keeps its mesh. */
    const shove_shape *shape = shove_shape_create(tools->session->world, &def);
    if (tools->last_shape)
        shove_shape_release(tools->session->world, tools->last_shape);
    return tools->last_shape = shape;
}
