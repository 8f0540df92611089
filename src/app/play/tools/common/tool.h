/* What a tool is, and the state that the tools share. */
#ifndef SHOVE_APP_PLAY_TOOLS_COMMON_TOOL_H
#define SHOVE_APP_PLAY_TOOLS_COMMON_TOOL_H

#include "app/play/player.h"
#include "app/play/rotations.h"
#include "app/play/tools/common/card.h"
#include "app/play/tools/common/palette.h"
#include "app/play/tools/common/preview.h"
#include "shove/queries.h"

typedef struct play_toolbox play_toolbox;

/* The three buttons come first, each followed by its release. */
typedef enum tool_input {
    INPUT_PRIMARY,
    INPUT_PRIMARY_END,
    INPUT_SECONDARY,
    INPUT_SECONDARY_END,
    INPUT_RELOAD,
    INPUT_RELOAD_END,
    INPUT_MORE, /* a notch of the wheel */
    INPUT_LESS,
    INPUT_THROW,
    INPUT_MODE,
    INPUT_GRID,
} tool_input;

typedef struct tool {
    const char *name;
    int slot; /* its number key */
    const char *help;
    void (*use)(play_toolbox *tools, tool_input input);
    void (*show)(play_toolbox *tools, tool_preview *preview);
    void (*describe)(const play_toolbox *tools, tool_card *card);
} tool;

enum { TOOL_SLOTS = 9 };

/* A place on an object, in that object's frame. */
typedef struct tool_pick {
    shove_id object;
    shove_vec3 point, normal;
} tool_pick;

/* A blueprint that is ready to be placed. */
typedef struct tool_stamp {
    const shove_blueprint *blueprint;
    shove_blueprint *owned; /* the same, unless it is the level's */
    display_text name;
    shove_vec3 low, high; /* its bounds */
} tool_stamp;

/* The state of all the tools. */
struct play_toolbox {
    message_log *log;
    play_session *session;
    play_player *player;

    const tool *current;
    shove_hit hit;    /* what the player points at */
    tool_pick picked; /* by the first of a tool's two clicks */
    bool primary_down, secondary_down, reload_down;
    const shove_shape *last_shape; /* held for `tool_shape` */

    shove_gun_mode gun_mode;
    bool on_grid, turn_snaps;
    shove_id last_tried; /* what the gun was on when it last tried to grab */

    const palette_item *item; /* what the spawn tool places, unless `stamp` has a blueprint */
    tool_stamp stamp, copy;   /* the spawn tool's and the duplicator's */
    double item_scale;
    int quarter_turns;
    size_t cutter, color_index;
    double cutter_size, wheel_radius, motor_speed, rope_slack, push_speed;
    float color[3];

    shove_id taken; /* the last of the level's tools to be taken in hand, and where it goes back to */
    shove_pose taken_from;
    folder_listing blueprints; /* the user's */
    shove_id *scripted_tools;  /* the level's, from malloc */
    size_t scripted_tool_count;
};

/* In metres: every tool's is the gun's. */
double tool_reach(const play_toolbox *tools);
/* Finds what the player points at. */
void tool_aim(play_toolbox *tools);
/* To the current tool. */
void tool_send(play_toolbox *tools, tool_input input);
void tool_release_buttons(play_toolbox *tools);

/* Changes a setting by the wheel: in equal steps, or by a factor. False for any other input. */
bool adjust_by_step(double *setting, tool_input input, double step, double low, double high);
bool adjust_by_factor(double *setting, tool_input input, double factor, double low, double high);

/* The simple shape that fills a box of that size. It lasts until the next call. */
const shove_shape *tool_shape(play_toolbox *tools, shove_shape_type type, dvec3 size);

#endif
