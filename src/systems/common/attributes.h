/* The attributes that belong to no one system, and the like settings of the world. */
#ifndef SHOVE_SYSTEMS_COMMON_ATTRIBUTES_H
#define SHOVE_SYSTEMS_COMMON_ATTRIBUTES_H

#include "geometry/build.h"
#include "systems/owners/fields.h"
#include "world/fields/access.h"

extern const char *const MOBILITY_NAMES[], *const LOCK_NAMES[], *const COMBINE_NAMES[], *const JOINT_NAMES[];

/* clang-format off */
#define COMMON_ATTRIBUTES() \
    ATTRIBUTE("name", name, PLAIN(TEXT), EVERY, OPTIONAL, NAME, "Unique among objects.", \
              .unstored = EVERY, .write = write_object_name), \
    ATTRIBUTE("class", class_name, PLAIN(TEXT), EVERY, OPTIONAL, REBUILD, "Its class in the interaction table."), \
    ATTRIBUTE("color", color, COLOR, EVERY, OPTIONAL | OWNER, STORE, "Red, green and blue."), \
    ATTRIBUTE("mobility", mobility, CHOICE(MOBILITY_NAMES), EVERY, OWNER, REBUILD, "What moves it."), \
    ATTRIBUTE("shape", shape, PLAIN(SHAPE), EVERY, OPTIONAL | OWNER, REBUILD, \
              "Its geometry. Only characters and objects with no body can do without."), \
    ATTRIBUTE("position", position, POSITION, EVERY, OWNER, PLACE, "Where its origin is.", .unstored = BODIES), \
    ATTRIBUTE("rotation", rotation, ROTATION, EVERY, OWNER, TURN, \
              "A quaternion: x, y, z, w. It turns only the looks of an arcade object or a character.", \
              .unstored = BODIES & ~(ARCADE | CHARACTER)), \
    ATTRIBUTE("scale", scale, SCALE, EVERY, UNIFORM | OWNER, REBUILD, \
              "Along its own axes. A later change keeps the density."), \
    ATTRIBUTE("velocity", velocity, VECTOR("m/s", SHOVE_MAX_SPEED), FORCED | SCRIPTED, OWNER, VELOCITY, \
              "Of its centre of mass, in world axes.", .unstored = EVERY, .in_world_axes = true), \
    ATTRIBUTE("angular_velocity", angular_velocity, VECTOR("rad/s", SHOVE_MAX_SPIN), RIGID | SCRIPTED, OWNER, SPIN, \
              "In world axes.", .unstored = EVERY, .in_world_axes = true), \
    ATTRIBUTE("density", density, DENSITY, FORCED, OWNER, REBUILD, \
              "Gives the mass from the volume. A later change replaces a given mass."), \
    ATTRIBUTE("mass", mass, NUMBER("kg", 1e-9, 1e18), FORCED, OPTIONAL | OWNER, REBUILD, \
              "Overrides the density and rescales the inertia. A character has 80 unless told.", .read = read_mass), \
    ATTRIBUTE("inertia", inertia, MEASURED(TENSOR, "kg m^2", -1e28, 1e28), RIGID, OPTIONAL | OWNER, REBUILD, \
              "About the centre of mass, in its own axes: three moments or a tensor.", .read = read_from_plan), \
    ATTRIBUTE("center_of_mass", center_of_mass, VECTOR("m", SHAPE_MAX_SIZE), RIGID | SCRIPTED, OPTIONAL | OWNER, \
              REBUILD, "From its origin, in its own axes, after scaling.", .read = read_mass), \
    ATTRIBUTE("locked", locked, FLAGS(LOCK_NAMES), FORCED, 0, REBUILD, \
              "World axes along or about which it cannot move."), \
    ATTRIBUTE("friction", friction, FRICTION, SURFACES, OWNER, REBUILD, "Coulomb's coefficient."), \
    ATTRIBUTE("restitution", restitution, RESTITUTION, SURFACES, OWNER, REBUILD, \
              "The share of its speed that it keeps in a bounce."), \
    ATTRIBUTE("friction_combine", friction_combine, CHOICE(COMBINE_NAMES), SURFACES, 0, REBUILD, \
              "How two frictions make one; by default the geometric mean. Of two modes, the later in the list wins."), \
    ATTRIBUTE("restitution_combine", restitution_combine, CHOICE(COMBINE_NAMES), SURFACES, 0, REBUILD, \
              "How two restitutions make one; by default the maximum. Of two modes, the later in the list wins."), \
    ATTRIBUTE("linear_damping", linear_damping, DAMPING, FORCED, OWNER, REBUILD, "Speed decays as exp(-damping t)."), \
    ATTRIBUTE("angular_damping", angular_damping, DAMPING, RIGID, OWNER, REBUILD, "Spin decays as exp(-damping t)."), \
    ATTRIBUTE("gravity_scale", gravity_scale, NUMBER("", -1e3, 1e3), FORCED, OWNER, REBUILD, "Multiplies gravity."), \
    ATTRIBUTE("surface_velocity", surface_velocity, VECTOR("m/s", SHOVE_MAX_SPEED), SURFACES, OWNER, REBUILD, \
              "In its own axes: it drags what it touches as if its surface moved so, like a conveyor."), \
    ATTRIBUTE("force", force, VECTOR("N", SHOVE_MAX_FORCE), FORCED, OWNER, REBUILD, \
              "In world axes, at the centre of mass, on every step.", .in_world_axes = true), \
    ATTRIBUTE("torque", torque, VECTOR("N m", SHOVE_MAX_FORCE), RIGID, OWNER, REBUILD, \
              "In world axes, on every step.", \
              .in_world_axes = true), \
    ATTRIBUTE("sensor", sensor, PLAIN(BOOLEAN), SURFACES, OWNER, REBUILD, \
              "It reports what enters it, and never blocks."), \
    ATTRIBUTE("frozen", frozen, PLAIN(BOOLEAN), MOVING, OWNER, REBUILD, "It holds still until thawed."), \
    ATTRIBUTE("looks", looks, PLAIN(SHAPE), EVERY, OPTIONAL | OWNER, REBUILD, \
              "Drawn in place of its shape, at the same scale. Nothing collides with it."), \
    READING("volume", NUMBER("m^3", 0, 1e30), EVERY, "Of its scaled shape.", .read = read_from_plan), \
    READING("asleep", PLAIN(BOOLEAN), MOVING, "Whether it is at rest and not being simulated.", .read = read_asleep),

#define COMMON_SETTINGS() \
    ROW("gravity", gravity, VECTOR("m/s^2", 1e4), EVERY, 0, "The acceleration of free fall.", .write = write_gravity), \
    ROW("step_rate", step_rate, NUMBER("1/s", 1, 1e4), EVERY, 0, "Steps in a simulated second."), \
    ROW("sleep", sleep, PLAIN(BOOLEAN), EVERY, 0, "Whether bodies at rest stop being simulated until disturbed.", \
        .write = write_sleep), \
    ROW("seed", seed, NUMBER("", 0, 9007199254740991.0), EVERY, WHOLE, "Kept for the game's random numbers."),
/* clang-format on */

#endif
