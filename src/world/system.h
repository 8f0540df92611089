/* A system is one part of the game's rules. The world knows it only by this table of hooks, and keeps its state for
 * it. Those of libshove are the rows of `systems/table.c`. An extension is a system that is attached to a living world,
 * ahead of those, by a library above: it keeps its own state, which snapshots leave alone. */
#ifndef SHOVE_WORLD_SYSTEM_H
#define SHOVE_WORLD_SYSTEM_H

#include "shove/shove.h"

struct object;
struct joint;
struct pen;

/* What became of the joint between two objects. For JOINT_MOVED they are the old and the new holder of one end. */
typedef enum joint_change { JOINT_MADE, JOINT_REMOVED, JOINT_MOVED } joint_change;

/* A constraint that a system keeps in the back end from step to step. `def` would make it again, once it has the bodies
 * of the objects in the slots `ends`. It is null for one that the system takes down in `switching`. */
typedef struct held_constraint {
    shove_constraint *handle;
    const shove_constraint_def *def;
    uint32_t ends[2];
} held_constraint;
typedef void constraint_visitor(void *context, const held_constraint *it);

/* Any may be null. They run in the order of the table, and one that fails records why, and ends the round. */
typedef struct system_hooks {
    /* Passes all of its state through the archive, which hashes it, writes it to a save or reads it back. Attributes
     * need no code here. Other state that a save holds as text is only mixed into the hash. A snapshot copies all
     * memory from `world->allocator`. */
    void (*visit)(shove_world *world, shove_archive *file);
    void (*release)(shove_world *world);
    void (*restored)(shove_world *world);        /* from a snapshot */
    shove_status (*prepare)(shove_world *world); /* `shove_prepare` */

    /* A step: these two, with the physics between them; then `after_step`, below; then `stepped`. */
    shove_status (*before_step)(shove_world *world);
    shove_status (*after_physics)(shove_world *world, const shove_backend_report *report); /* the events are known */
    void (*stepped)(shove_world *world); /* it must change nothing that is simulated */

    /* Refuses attributes that do not go together, and changes nothing. It hears of every change to an attribute, also
     * of one that is only stored, and of changes that are only being considered. */
    shove_status (*check)(shove_world *world, const shove_object_def *def);

    /* An object is made, or is defined afresh. The first three come before anything changes. */
    shove_status (*admit)(shove_world *world, const shove_object_def *def); /* sets memory aside */
    void (*plan_body)(shove_world *world, const shove_object_def *def, shove_body_def *body);
    void (*change_mass)(shove_world *world, const struct object *it, shove_object_def *def, double mass);
    void (*leave)(shove_world *world, struct object *it); /* it is about to lose its attributes, or to go */
    void (*enter)(shove_world *world, struct object *it); /* it has its attributes */
    /* All systems have had `enter`. `new_motion`: it has gone between static, kinematic and dynamic. */
    void (*changed)(shove_world *world, struct object *it, const shove_object_def *def, bool new_mobility,
                    bool new_motion);
    void (*spawned)(shove_world *world, shove_id id);

    /* Fills in the attributes that the object's settings leave out. */
    void (*describe)(const shove_world *world, const struct object *it, shove_object_def *def);
    /* Its body has been put somewhere. If that comes with new attributes, `changed` is called instead. */
    void (*placed)(shove_world *world, struct object *it);
    /* Whether its body is to hold still. A system calls `object_review_stop` when its answer changes. */
    bool (*stops)(const shove_world *world, const struct object *it);

    /* An object or a joint, still whole, is about to go. An object then loses its joints, and `removed` follows.
     * Neither may remove an object. */
    void (*removing)(shove_world *world, shove_id id);
    void (*removed)(shove_world *world, struct object *it);

    /* As for objects. Either of the last one's objects may be null. */
    shove_status (*admit_joint)(shove_world *world, const shove_joint_def *def);
    void (*leave_joint)(shove_world *world, struct joint *it);
    void (*enter_joint)(shove_world *world, struct joint *it);
    void (*rejoined)(shove_world *world, struct object *a, struct object *b, joint_change how);

    /* There is something for the script of an object, or of SHOVE_THE_WORLD, to read. */
    void (*script_wanted)(shove_world *world, shove_id id);

    void (*list_constraints)(shove_world *world, constraint_visitor *visit, void *context);
    void (*switching)(shove_world *world);                  /* the back end is about to give way to another */
    void (*draw)(const struct pen *self, uint32_t overlay); /* one SHOVE_DRAW_ bit */

    /* From here on they run in the reverse order, so that the extensions come last. */
    shove_status (*after_step)(shove_world *world);
    void (*losing_body)(shove_world *world, struct object *it);
    void (*script_changed)(shove_world *world, shove_id id); /* its source, or its object's account */
} system_hooks;

typedef struct system_def {
    const char *stage; /* the name of its time in the profile; null to count it with the mobilities */
    /* The bytes of zeroed state that it has in the world, in each object and in each joint. Not for an extension. */
    size_t state_size, object_size, joint_size;
    system_hooks on;
} system_def;

typedef void any_hook(void);
#define HOOK_INDEX(hook) (offsetof(system_hooks, hook) / sizeof(any_hook *))
enum { HOOK_COUNT = sizeof(system_hooks) / sizeof(any_hook *) };

/* A system's place in one world. The rows that have a hook are chained, so that it costs the others nothing. */
typedef struct system_row {
    const system_def *def;
    void *state;
    size_t object_offset, joint_offset; /* of its bytes in those records */
    double seconds;                     /* spent in the last step */
    struct system_row *next, *next_with[HOOK_COUNT];
} system_row;

/* The table, which `systems/table.c` defines. A system's header declares its row with DECLARE_SYSTEM. */
extern const system_def *const SYSTEM_TABLE[];
extern const size_t SYSTEM_COUNT;
#define DECLARE_SYSTEM(name) \
    extern const system_def name##_SYSTEM; \
    extern const size_t name##_ROW

#endif
