/* An object's energy, and the world's settings that price pushes and size tanks. */
#ifndef SHOVE_SYSTEMS_TANKS_FIELDS_H
#define SHOVE_SYSTEMS_TANKS_FIELDS_H

#include "world/fields/tables.h"

field_writer write_energy, write_push_setting;
extern const char *const RULES_NAMES[];

/* clang-format off */
#define PUSH_ROW(member, typed, marks, text) \
    ROW("push." #member, push.member, GROUPED(typed), EVERY, marks, text, .write = write_push_setting)

#define TANK_ATTRIBUTES() \
    ATTRIBUTE("energy", energy, NUMBER("", 0, 1), EVERY, 0, STORE, "How full its push tank is.", .write = write_energy),

#define TANK_SETTINGS() \
    PUSH_ROW(rules, CHOICE(RULES_NAMES), 0, "How pushes are priced."), \
    PUSH_ROW(fade_distance, NUMBER("m", 1e-3, 1e8), 0, "Pushes from further away fade."), \
    PUSH_ROW(fade_scale, NUMBER("m", 1e-3, 1e8), 0, "How far beyond that a push has faded to half."), \
    PUSH_ROW(max_attachment_speed, NUMBER("m/s", 0, SHOVE_MAX_SPEED), 0, \
             "The speed that a character's own attachments may push it to."), \
    PUSH_ROW(max_pushed_speed, NUMBER("m/s", 0, SHOVE_MAX_SPEED), 0, \
             "The speed that other pushes may bring a character to."), \
    PUSH_ROW(refill, NUMBER("", 0, 1e15), OPTIONAL, \
             "The energy that an object's tank gains in a second. By default 2,000 (fair) or 20,000 (classic)."), \
    PUSH_ROW(max_energy_mass, NUMBER("kg", 1e-9, 1e15), OPTIONAL, \
             "More mass gives no larger tank. By default 2,000 (fair) or 400,000 (classic)."), \
    PUSH_ROW(max_impulse, NUMBER("N s", 0, SHOVE_MAX_FORCE), OPTIONAL, \
             "The most that one push gives. By default 20,000 (fair) or max_energy_mass * 9.8 / 45 (classic)."), \
    PUSH_ROW(energy_per_mass, NUMBER("N s/kg", 1e-9, 1e9), 0, "Fair: an object's tank holds this for each kilogram."), \
    PUSH_ROW(owner_energy, NUMBER("N s", 0, 1e15), 0, "Fair: what each owner's tank holds."), \
    PUSH_ROW(owner_refill, NUMBER("N", 0, 1e15), 0, "Fair: the energy that an owner's tank gains in a second."), \
    PUSH_ROW(energy_per_momentum, NUMBER("", 0, 1e9), 0, \
             "Classic: the cost of a unit of impulse, for each kilogram of the pusher."), \
    PUSH_ROW(energy_per_distance, NUMBER("", 0, 1e9), 0, "Classic: the cost of the distance cubed."),
/* clang-format on */

#endif
