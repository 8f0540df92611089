/* Whose things are and who pays for them, and the budgets. */
#ifndef SHOVE_SYSTEMS_OWNERS_FIELDS_H
#define SHOVE_SYSTEMS_OWNERS_FIELDS_H

#include "world/fields/tables.h"

field_reader read_stopped;
field_writer write_object_name, write_budget;

/* clang-format off */
#define BUDGET(member, typed, marks, text) \
    ROW("budgets." #member, budgets.member, GROUPED(typed), EVERY, marks, text, .write = write_budget)

#define BUDGET_ROWS(marks) \
    BUDGET(objects, NUMBER("", 0, 1e9), WHOLE | (marks), "The objects that an owner may have."), \
    BUDGET(joints, NUMBER("", 0, 1e9), WHOLE | (marks), "The joints that an owner may have."), \
    BUDGET(spawn_rate, NUMBER("1/s", 0, 1e9), marks, "How fast an owner may go on spawning objects."), \
    BUDGET(spawn_burst, NUMBER("", 0, 1e9), marks, "The objects that an owner may spawn at once."), \
    BUDGET(script_work, NUMBER("", 1, 1e15), marks, \
           "An owner's script time in each step, in about Lua instructions."), \
    BUDGET(script_memory, NUMBER("bytes", 0, 1e15), WHOLE | (marks), "What an owner's scripts and mail may hold."), \
    BUDGET(physics_work, NUMBER("", 1, 1e15), marks, \
           "An owner's physics work in each step, in units of about 10 ns."), \
    BUDGET(solid_work, NUMBER("1/s", 0, 1e15), marks, "An owner's work on solids, in units of about 10 ns."), \
    BUDGET(shape_complexity, NUMBER("", 0, 1e9), WHOLE | (marks), \
           "Of one of an owner's objects: 1 for each part, cell, or four triangles."), \
    BUDGET(total_complexity, NUMBER("", 0, 1e15), WHOLE | (marks), "The same, in all of an owner's objects."), \
    BUDGET(compound_parts, NUMBER("", 0, 1e9), WHOLE | (marks), "The parts of one of an owner's compounds."), \
    BUDGET(max_mass, NUMBER("kg", 0, 1e18), marks, "The heaviest that an owner may make an object that forces move."), \
    BUDGET(max_size, NUMBER("m", 0, 1e6), marks, "The longest that an owner may make an object."), \
    BUDGET(max_speed, NUMBER("m/s", 0, SHOVE_MAX_SPEED), marks, \
           "The fastest that an owner may launch an object, and in m/s or rad/s run a motor."), \
    BUDGET(max_walk_speed, NUMBER("m/s", 0, 1e3), marks, "The most that an owner may ask of `walk` and `jump`."), \
    BUDGET(max_platform_speed, NUMBER("m/s", 0, SHOVE_MAX_SPEED), marks, \
           "The fastest that an owner may move a scripted object, or a surface."), \
    BUDGET(motor_force, NUMBER("N or N m", 0, SHOVE_MAX_FORCE), marks, "Of all an owner's running motors together."), \
    BUDGET(work_per_energy, NUMBER("J/(N s)", 1e-3, 1e15), marks, \
           "The work that motors, springs and lifts do for each N s from their owner's tank."), \
    BUDGET(ram_speed, NUMBER("m/s", 0, SHOVE_MAX_SPEED), marks, \
           "Fair: an owner's bodies may all go this fast, however heavy."), \
    BUDGET(ram_momentum, NUMBER("N s", 0, 1e12), marks, \
           "Fair: the momentum that they may have together beyond that speed.")

#define OWNER_ATTRIBUTES() \
    ATTRIBUTE("owner", owner, PLAIN(TEXT), EVERY, OPTIONAL, REBUILD, \
              "Who owns it. If left out, the level; but a character with a name is its own."), \
    ATTRIBUTE("shared", shared, PLAIN(BOOLEAN), EVERY, OWNER, STORE, "Whether any player may hold and edit it."), \
    ATTRIBUTE("paid_by", paid_by, PLAIN(TEXT), EVERY, OPTIONAL, REBUILD, \
              "The owner whose tank pays for its force, torque and scripted motion: the last to set it going."), \
    READING("stopped", PLAIN(BOOLEAN), MOVING, \
            "Whether it waits for its room to run, or for its owner to be let go on.", .read = read_stopped),

#define OWNER_JOINT_FIELDS() \
    ROW("owner", owner, PLAIN(TEXT), EVERY, OPTIONAL, "Who owns it. If left out, the level."), \
    ROW("paid_by", paid_by, PLAIN(TEXT), EVERY, OPTIONAL, "The owner whose tank pays for its motors."),

#define OWNER_SETTINGS() BUDGET_ROWS(0),
/* clang-format on */

#endif
