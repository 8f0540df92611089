/* What a player or a script asks to have changed. */
#ifndef SHOVE_EDIT_REQUEST_H
#define SHOVE_EDIT_REQUEST_H

#include "shove/construction.h"
#include "systems/mail/boxes.h"
#include "world/objects/forces.h"

/* Each but the last is a single call. It names the members of `command` that hold its arguments, and then its own. */
typedef enum request_kind {
    REQUEST_SPAWN,       /* object */
    REQUEST_JOIN,        /* joint */
    REQUEST_REMOVE,      /* target: one thing of any kind */
    REQUEST_SET,         /* target, value; `field`, or if that is null, name */
    REQUEST_SET_SEVERAL, /* target; `settings` */
    REQUEST_MOVE,        /* target, position, rotation */
    REQUEST_ADD_LOAD,    /* target; `load` */
    REQUEST_ATTACH,      /* target; other: the carrier */
    REQUEST_DETACH,      /* target */
    REQUEST_PUSH,        /* `push` */
    REQUEST_CUT,         /* target, other; `cut` */
    REQUEST_WRITE_MAIL,  /* target; `mail_write` */
    REQUEST_SET_MAILBOX, /* target; `mail` */
    REQUEST_ADD_ROOM,    /* `room` */
    REQUEST_ADD_PATH,    /* `path` */
    REQUEST_INTERACT,    /* `interaction` */
    REQUEST_COMMAND,     /* whatever the command's type says. Only this has an outcome, listeners and undo */
} request_kind;

typedef enum request_source {
    FROM_HOST,   /* listeners hear no other */
    FROM_SCRIPT, /* its steps are kept apart from those of its owner's own hand */
    FROM_TOOL,   /* the script of a tool in a player's hand: its steps are the player's */
} request_source;

typedef struct field_setting {
    const shove_field *field;
    shove_value value;
} field_setting;

typedef struct request {
    request_kind kind;
    request_source source;
    shove_command command; /* every kind reads its `owner` */
    union {
        const shove_field *field;
        struct {
            field_setting *items; /* of one group, such as a joint's "motor" */
            size_t count;
        } settings;
        const applied_load *load;
        const shove_push_def *push;
        struct {
            shove_solid_operation operation;
            bool with_part; /* in place of `other` */
            const shove_part_def *part;
        } cut;
        const mail_write *mail_write;
        const shove_mail *mail;
        const shove_room_def *room;
        const shove_path_def *path;
        struct {
            const char *a, *b;
            shove_response response;
        } interaction;
    };

    /* What came of it, by its kind. It is zero after a refusal. */
    union {
        shove_id made;
        const shove_push_result *push;
        const shove_pieces *pieces;
        const shove_outcome *outcome;
    } result;
} request;

#endif
