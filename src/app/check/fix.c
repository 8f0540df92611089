/* Resolving overlaps. Objects that are jointed or attached to each other move as one group. A group that is tied to
 * something that contacts cannot move stays where it is; otherwise, of two that overlap, the later one moves. */
#include "app/check/free_place.h"
#include "base/math/dvec.h"

typedef struct member {
    uint32_t root;  /* of the union-find tree: the group's first object */
    uint32_t next;  /* in the group; NO_OBJECT after the last */
    bool immovable; /* for a root: the group cannot move */
    dvec3 offset;   /* for a root: how far the group moved */
} member;

typedef struct fixer {
    checker *level;
    member *members;
    bool *hidden; /* objects that have yet to be given a place */
    overlap_query query;
} fixer;

static uint32_t find_root(member *members, uint32_t object) {
    while (members[object].root != object)
        object = members[object].root = members[members[object].root].root;
    return object;
}

static bool can_move(const fixer *self, uint32_t object) {
    return object != NO_OBJECT && (self->level->objects.items[object].dynamic ||
                                   attribute_applies("attached_to", self->level->objects.items[object].mobility));
}

static void link_objects(fixer *self, uint32_t a, uint32_t b) {
    if (can_move(self, a) && can_move(self, b)) {
        uint32_t one = find_root(self->members, a), other = find_root(self->members, b);
        self->members[one > other ? one : other].root = one > other ? other : one;
    } else if (can_move(self, a) || can_move(self, b)) {
        self->members[can_move(self, a) ? a : b].immovable = true;
    }
}

static void form_groups(fixer *self) {
    const checker *level = self->level;
    member *members = self->members;
    for (uint32_t i = 0; i < level->objects.count; i++)
        members[i] = (member){i, NO_OBJECT, !can_move(self, i)};
    for (uint32_t i = 0; i < level->joints.count; i++)
        link_objects(self, level->joints.items[i].a, level->joints.items[i].b);
    for (uint32_t i = 0; i < level->objects.count; i++)
        if (attribute_applies("attached_to", level->objects.items[i].mobility))
            link_objects(self, i,
                         checker_index(level, checker_get(level, level->objects.items[i].id, "attached_to").id));
    for (uint32_t i = 0; i < level->objects.count; i++) {
        member *root = &members[members[i].root = find_root(members, i)];
        root->immovable |= members[i].immovable;
        if (root != &members[i]) {
            members[i].next = root->next;
            root->next = i;
        }
    }
}

static void hide_group(fixer *self, uint32_t root, bool hidden) {
    for (uint32_t i = root; i != NO_OBJECT; i = self->members[i].next)
        self->hidden[i] = hidden;
}

static bool probe_group(fixer *self, uint32_t root) {
    overlap_query_clear(&self->query);
    for (uint32_t i = root; i != NO_OBJECT; i = self->members[i].next)
        if (!overlap_query_add(&self->query, i))
            return false;
    return true;
}

/* Takes the bodies of a group that waits for a place out of the world, or puts them back. Left in, a crowd of them
 * would slow every search near it. */
static bool disable_group(fixer *self, uint32_t root, bool disabled) {
    shove_world *world = self->level->world;
    for (uint32_t i = root; i != NO_OBJECT; i = self->members[i].next) {
        checked_object object = self->level->objects.items[i];
        shove_value mobility = shove_choice((int)(disabled ? SHOVE_SCENERY : object.mobility));
        if (object.dynamic && shove_set(world, object.id, "mobility", mobility) != SHOVE_OK)
            return log_error(self->level->log, NULL, "%s", shove_error(world));
    }
    return true;
}

/* Gives each group its own place, unless that is taken. */
static bool keep_free_groups(fixer *self) {
    for (uint32_t i = 0; i < self->level->objects.count; i++)
        self->hidden[i] = !self->members[self->members[i].root].immovable;
    for (uint32_t i = 0; i < self->level->objects.count; i++) {
        if (!self->hidden[i] || self->members[i].root != i)
            continue;
        if (!probe_group(self, i) || !overlap_query_run(&self->query, (dvec3){0}, OVERLAP_TOLERANCE))
            return false;
        hide_group(self, i, self->query.hits.count > 0);
        if (self->hidden[i] && !disable_group(self, i, true))
            return false;
    }
    return true;
}

/* A coordinate that moves is rounded to 10 micrometres, so that the file stays readable. */
static double moved(double coordinate, double offset) {
    return fabs(offset) < 5e-6 ? coordinate : round((coordinate + offset) * 1e5) / 1e5;
}

static bool shift_point(json_t *entry, const char *name, dvec3 offset) {
    double p[3] = {0};
    read_numbers(json_object_get(entry, name), 3, p);
    json_t *point = json_pack("[fff]", moved(p[0], offset.x), moved(p[1], offset.y), moved(p[2], offset.z));
    return json_object_set_new(entry, name, point) == 0;
}

static bool move_group(fixer *self, uint32_t root, FILE *out) {
    checker *level = self->level;
    dvec3 offset = self->members[root].offset;
    for (uint32_t i = root; i != NO_OBJECT; i = self->members[i].next) {
        checked_object object = level->objects.items[i];
        shove_pose pose = shove_object_pose(level->world, object.id);
        pose.position = dvec3_add(pose.position, offset);
        if (object.dynamic && shove_set_pose(level->world, object.id, pose) != SHOVE_OK)
            return log_error(level->log, NULL, "%s", shove_error(level->world));
        if (!shift_point(checker_entry(level, "objects", i), "position", offset))
            return checker_out_of_memory(level);
        fprintf(out, "moved %s by [%.3f, %.3f, %.3f]\n", checker_name(level, i).text, moved(0, offset.x),
                moved(0, offset.y), moved(0, offset.z));
    }
    return true;
}

static bool place_other_groups(fixer *self, FILE *out) {
    for (uint32_t i = 0; i < self->level->objects.count; i++) {
        if (!self->hidden[i])
            continue;
        if (!disable_group(self, i, false) || !probe_group(self, i))
            return false;
        search_result result = find_free_place(&self->query, &self->members[i].offset);
        if (result == SEARCH_FAILED || (result == PLACE_FOUND && !move_group(self, i, out)))
            return false;
        hide_group(self, i, false);
    }
    return true;
}

/* An anchor that is left out follows its object by itself. */
static bool move_anchors(fixer *self) {
    const char *const names[] = {"anchor", "anchor_b"};
    for (uint32_t i = 0; i < self->level->joints.count; i++) {
        uint32_t a = self->level->joints.items[i].a;
        dvec3 offset = a == NO_OBJECT ? (dvec3){0} : self->members[self->members[a].root].offset;
        json_t *joint = checker_entry(self->level, "joints", i);
        for (size_t k = 0; k < 2; k++)
            if (json_is_array(json_object_get(joint, names[k])) && !shift_point(joint, names[k], offset))
                return checker_out_of_memory(self->level);
    }
    return true;
}

bool fix_overlaps(checker *self, FILE *out) {
    member *members = memory_allocate(&C_HEAP, self->objects.count + 1, sizeof *members);
    bool *hidden = memory_allocate(&C_HEAP, self->objects.count + 1, sizeof *hidden);
    fixer work = {self, members, hidden, {self, hidden}};
    bool done = false;
    if (members && hidden) {
        form_groups(&work);
        done = keep_free_groups(&work) && place_other_groups(&work, out) && move_anchors(&work);
    } else {
        checker_out_of_memory(self);
    }
    overlap_query_release(&work.query);
    memory_release(&C_HEAP, members);
    memory_release(&C_HEAP, hidden);
    return done;
}
