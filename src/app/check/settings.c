/* Warnings about what a level may say but probably does not mean. */
#include <math.h>
#include <string.h>

#include "app/check/checker.h"
#include "geometry/shape.h"

/* What the solver is tested with: metres across, and kilograms. */
#define LEAST_SIZE 0.01
#define MOST_SIZE 100.0
#define LEAST_MASS 0.001
#define MOST_MASS 1e9

static bool is_outside(double value, double least, double most) {
    return value < least * 0.9999 || value > most * 1.0001; /* shapes are measured in single precision */
}

void check_ranges(checker *self) {
    for (uint32_t i = 0; i < self->objects.count; i++) {
        shove_id id = self->objects.items[i].id;
        shove_pose pose;
        const shove_shape *shape = self->objects.items[i].dynamic ? shove_collider(self->world, id, &pose) : NULL;
        if (!shape)
            continue;
        location where = level_location(self->level, "objects", i);
        aabb bounds = shape_bounds(shape);
        vec3 extent = vec3_sub(bounds.max, bounds.min);
        double size = fmaxf(extent.x, fmaxf(extent.y, extent.z)), mass = shove_mass(self->world, id);
        if (is_outside(size, LEAST_SIZE, MOST_SIZE))
            log_warning(self->log, &where, "is %.4g m across, beyond the tested range of %g to %g m", size, LEAST_SIZE,
                        MOST_SIZE);
        if (is_outside(mass, LEAST_MASS, MOST_MASS))
            log_warning(self->log, &where, "has a mass of %.4g kg, beyond the tested range of %g to %g kg", mass,
                        LEAST_MASS, MOST_MASS);
    }
}

/* Sets of names are JSON objects. No name is the same as an empty one. */
static bool add_name(json_t *set, const json_t *name) {
    return json_object_set_new(set, json_is_string(name) ? json_string_value(name) : "", json_true()) == 0;
}

static bool has_name(const json_t *set, const json_t *name) {
    return json_object_get(set, json_is_string(name) ? json_string_value(name) : "") != NULL;
}

static json_t *neighbour_set(const json_t *room) {
    const json_t *list = json_object_get(room, "neighbours");
    json_t *set = json_object();
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!add_name(set, json_array_get(list, i))) {
            json_decref(set);
            return NULL;
        }
    return set;
}

static bool check_neighbours(checker *self, const json_t *rooms) {
    json_t *sets = json_object();
    bool done = true;
    for (size_t i = 0; done && i < json_array_size(rooms); i++) {
        const char *name = level_location(self->level, "rooms", i).name;
        done = !name || json_object_set_new(sets, name, neighbour_set(json_array_get(rooms, i))) == 0;
    }
    for (size_t i = 0; done && i < json_array_size(rooms); i++) {
        const json_t *room = json_array_get(rooms, i), *list = json_object_get(room, "neighbours");
        location where = level_location(self->level, "rooms", i);
        for (size_t k = 0; k < json_array_size(list); k++) {
            const char *other = json_string_value(json_array_get(list, k));
            if (!has_name(json_object_get(sets, other), json_object_get(room, "name")))
                log_warning(self->log, &where, "has the neighbour %s, which does not name it in return",
                            quote(other).text);
        }
    }
    json_decref(sets);
    return done || checker_out_of_memory(self);
}

bool check_rooms(checker *self) {
    const json_t *rooms = json_object_get(self->level, "rooms");
    for (uint32_t i = 0; json_array_size(rooms) && i < self->objects.count; i++) {
        checked_object object = self->objects.items[i];
        bool watched = checker_get(self, object.id, "watched").boolean;
        bool still = object.mobility == SHOVE_ANCHORED || object.mobility == SHOVE_SCENERY;
        shove_value room = checker_get(self, object.id, "room");
        location where = level_location(self->level, "objects", i);
        if ((watched || !still) && (room.type == SHOVE_TYPE_NONE || !room.id))
            log_warning(self->log, &where, "is outside every room, so %s",
                        watched ? "watching it runs none of them" : "it always runs");
    }
    return check_neighbours(self, rooms);
}

/* `users` is a list of objects or of parts. */
static bool add_classes(json_t *set, const json_t *users) {
    for (size_t i = 0; i < json_array_size(users); i++) {
        const json_t *user = json_array_get(users, i);
        if (!add_name(set, json_object_get(user, "class")) ||
            !add_classes(set, json_object_get(json_object_get(user, "shape"), "parts")))
            return false;
    }
    return true;
}

static bool check_classes(checker *self) {
    json_t *classes = json_object();
    bool done = add_name(classes, NULL) && add_classes(classes, json_object_get(self->level, "objects"));
    json_t *shapes = json_object_get(self->level, "shapes");
    for (void *at = json_object_iter(shapes); done && at; at = json_object_iter_next(shapes, at))
        done = add_classes(classes, json_object_get(json_object_iter_value(at), "parts"));
    /* A script may make objects of any class. */
    bool scripted = checker_get(self, SHOVE_THE_WORLD, "script.source").type != SHOVE_TYPE_NONE;
    for (size_t i = 0; done && !scripted && checker_entry(self, "interactions", i); i++) {
        const json_t *entry = checker_entry(self, "interactions", i), *a = json_object_get(entry, "a");
        const json_t *name = has_name(classes, a) ? json_object_get(entry, "b") : a;
        location where = level_location(self->level, "interactions", i);
        if (!has_name(classes, name))
            log_warning(self->log, &where, "has no effect, because nothing has the class %s",
                        quote(json_string_value(name)).text);
    }
    json_decref(classes);
    return done;
}

static bool check_paths(checker *self) {
    json_t *followed = json_object();
    bool done = true;
    for (uint32_t i = 0; done && i < self->objects.count; i++)
        if (attribute_applies("path", self->objects.items[i].mobility))
            done = add_name(followed, json_object_get(checker_entry(self, "objects", i), "path"));
    for (size_t i = 0; done && checker_entry(self, "paths", i); i++) {
        location where = level_location(self->level, "paths", i);
        if (!has_name(followed, json_object_get(checker_entry(self, "paths", i), "name")))
            log_warning(self->log, &where, "has no effect, because no object follows it");
    }
    json_decref(followed);
    return done;
}

static double number_in(const json_t *group, const char *name) {
    return json_number_value(json_object_get(group, name));
}

/* Looks at a joint and, inside it, at each axis of a generic one. */
static void check_drives(checker *self, const location *where, json_t *drives) {
    const json_t *motor = json_object_get(drives, "motor"), *spring = json_object_get(drives, "spring");
    if (number_in(motor, "speed") != 0 && number_in(motor, "max_force") == 0)
        log_warning(self->log, where, "\"motor.speed\" has no effect without \"motor.max_force\"");
    if (number_in(spring, "target") != 0 && number_in(spring, "stiffness") == 0)
        log_warning(self->log, where, "\"spring.target\" has no effect without \"spring.stiffness\"");
    for (void *at = json_object_iter(drives); at; at = json_object_iter_next(drives, at))
        if (strcmp(json_object_iter_key(at), COMMENT_MEMBER) != 0)
            check_drives(self, &(location){where, json_object_iter_key(at), NO_INDEX}, json_object_iter_value(at));
}

static void check_attributes(checker *self, uint32_t index) {
    const json_t *object = checker_entry(self, "objects", index);
    const shove_shape *shape = checker_get(self, self->objects.items[index].id, "shape").shape;
    bool has_parts = shape && shove_shape_describe(self->world, shape)->type >= SHOVE_COMPOUND;
    location where = level_location(self->level, "objects", index);
    if (number_in(object, "mass") != 0 && number_in(object, "density") != 0 && !has_parts)
        log_warning(self->log, &where, "\"density\" has no effect, because \"mass\" overrides it");
    if (attribute_applies("attached_to", self->objects.items[index].mobility) &&
        checker_get(self, self->objects.items[index].id, "attached_to").type == SHOVE_TYPE_NONE)
        log_warning(self->log, &where, "never moves, because it has no \"attached_to\"");
}

bool check_unused_settings(checker *self) {
    for (uint32_t i = 0; i < self->objects.count; i++)
        check_attributes(self, i);
    for (uint32_t i = 0; i < self->joints.count; i++) {
        location where = level_location(self->level, "joints", i);
        check_drives(self, &where, checker_entry(self, "joints", i));
    }
    return (check_classes(self) && check_paths(self)) || checker_out_of_memory(self);
}
