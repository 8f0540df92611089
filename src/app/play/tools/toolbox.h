/* The player's tools. Each turns clicks into commands, and shows beforehand what a click would do. */
#ifndef SHOVE_APP_PLAY_TOOLS_TOOLBOX_H
#define SHOVE_APP_PLAY_TOOLS_TOOLBOX_H

#include "app/play/tools/common/tool.h"

/* By slot, and ending with null. */
extern const tool *const TOOLS[];

/* The next of its slot's tools, or after the last the first. */
const tool *toolbox_next_in_slot(const tool *current);
/* Null for the last slot, whose tools are the level's. */
const tool *toolbox_first_in_slot(int slot);

void toolbox_init(play_toolbox *tools, play_player *player);
void toolbox_release(play_toolbox *tools);
/* Drops all that belonged to the world before. */
void toolbox_enter(play_toolbox *tools);
/* Lists the user's blueprints and the level's tools anew. */
void toolbox_refresh(play_toolbox *tools);

void toolbox_choose(play_toolbox *tools, const tool *chosen);
/* The slot's first tool, or its next if one of them is in use. */
void toolbox_choose_slot(play_toolbox *tools, int slot);
/* Takes one of the level's tools in hand. */
void toolbox_equip(play_toolbox *tools, shove_id scripted_tool);
/* Each of these chooses the spawn tool, and places one at once. */
void toolbox_spawn_item(play_toolbox *tools, const palette_item *item);
void toolbox_spawn_blueprint_file(play_toolbox *tools, const char *path);
void toolbox_spawn_level_blueprint(play_toolbox *tools, const char *name);

/* Sits, stands or takes a tool. */
void toolbox_use_key(play_toolbox *tools);
/* What that would do; null if nothing. */
const char *toolbox_use_hint(const play_toolbox *tools);

/* Once a frame, after its steps. */
void toolbox_update(play_toolbox *tools);
tool_card toolbox_card(const play_toolbox *tools);

#endif
