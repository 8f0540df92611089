/* The table of the kinds of change: the single calls, and then the commands. */
#ifndef SHOVE_EDIT_TABLE_H
#define SHOVE_EDIT_TABLE_H

#include "edit/transaction.h"

/* What the corridor asks of the owner. The level passes each. */
typedef enum required_right {
    RIGHT_VARIES,  /* nothing: `apply` asks for each thing that it comes to */
    RIGHT_ACT,     /* it is not frozen */
    RIGHT_EDIT,    /* it may edit `target` */
    RIGHT_CONTROL, /* `actor` is its own object, and not merely a shared one. It may be frozen */
    RIGHT_LEVEL,   /* no owner passes */
} required_right;

typedef struct change_kind {
    const char *name;  /* of a command's type */
    const char *reads; /* the fields of a command beside `type`, `owner` and `history`, with a space between each two */
    required_right right;
    bool undoable;
    request_handler *check; /* of its form, before listeners hear of it; may be null */
    request_handler *apply;
    const char *deed; /* for RIGHT_LEVEL: how "only the level may" goes on */
} change_kind;

/* A command's type is in its range. */
const change_kind *kind_of(const request *asked);
bool kind_reads(const change_kind *kind, const char *field);

#endif
