/* One command while it is applied, and the functions that do each type. */
#ifndef SHOVE_EDIT_ACT_H
#define SHOVE_EDIT_ACT_H

#include "edit/commands.h"
#include "edit/state.h"

/* A function notes in `journal` what it is about to change, and if it fails, all of that is put back. */
typedef struct act {
    shove_world *world;
    construction *state;
    const shove_command *command; /* each field is in its range */
    const char *owner;            /* a stored text, or null for the level */
    authorship whose;
    edit journal;
    bool merges;      /* with its author's last step */
    shove_id grabber; /* the holder of a gun that is to learn which step this became */
    id_array ids;     /* for the outcome */
    shove_push_result push;
} act;

/* The object that the command's field names; else null, with the refusal recorded. */
object *act_object(const act *now, const char *field, shove_id id);
/* The command's actor, which must be one that its owner controls. */
object *act_actor(const act *now);
/* Makes room for this many new things, so that `act_made` cannot fail. False when out of memory. */
bool act_reserve(act *now, size_t count);
/* Journals a new object or joint and puts it in the outcome. SHOVE_NO_ID gives the failure that left it so. */
shove_status act_made(act *now, shove_id id);

typedef shove_status command_work(act *now);

command_work do_spawn, do_remove, do_paint, do_set, do_join, do_combine, do_thaw, do_freeze_target; /* building.c */
command_work do_duplicate, do_blueprint;                                                            /* copying.c */
command_work do_push, do_walk, do_jump, do_fly, do_sit, do_stand, do_equip, do_input;               /* players.c */
command_work do_aim, do_grab, do_reel, do_turn, do_snap, do_mode, do_freeze, do_release, do_throw;  /* gun/moves.c */
command_work do_resize;                                                                             /* gun/resizing.c */

/* Freezes or thaws each of the objects that is not yet so, with the owner's rights. */
shove_status act_set_frozen(act *now, const id_array *objects, bool frozen);

#endif
