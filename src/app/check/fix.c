/* Ending overlaps. Objects that are jointed or attached to each other move as one group. A group that is tied to
 * something that contacts cannot move stays where it is; otherwise, of two that overlap, the later one moves. */
#include "app/check/free_place.h"
#include "base/math/dvec.h"

typedef struct member {
    uint32_t leader; /* the group's first object */
    uint32_t next;   /* in the group; NO_OBJECT after the last */
    bool tied;       /* for a leader: the group cannot move */
    dvec3 offset;    /* for a leader: how far the group moved */
} member;

typedef struct fixer {
    survey *level;
    member *members;
    bool *hidden; /* objects that have yet to be given a place */
    prober asking;
} fixer;

static uint32_t find_leader(member *members, uint32_t object) {
    while (members[object].leader != object)
        object = members[object].leader = members[members[object].leader].leader;
    return object;
}

static bool can_move(const fixer *self, uint32_t object) {
    return object != NO_OBJECT &&
           (self->level->objects.items[object].loose || self->level->objects.items[object].mobility == SHOVE_ATTACHED);
}

static void link_objects(fixer *self, uint32_t a, uint32_t b) {
    if (can_move(self, a) && can_move(self, b)) {
        uint32_t one = find_leader(self->members, a), other = find_leader(self->members, b);
        self->members[one > other ? one : other].leader = one > other ? other : one;
    } else if (can_move(self, a) || can_move(self, b)) {
        self->members[can_move(self, a) ? a : b].tied = true;
    }
}

static void form_groups(fixer *self) {
    const survey *level = self->level;
    member *members = self->members;
    for (uint32_t i = 0; i < level->objects.count; i++)
        members[i] = (member){i, NO_OBJECT, !can_move(self, i)};
    for (uint32_t i = 0; i < level->joints.count; i++)
        link_objects(self, level->joints.items[i].a, level->joints.items[i].b);
    for (uint32_t i = 0; i < level->objects.count; i++)
        if (level->objects.items[i].mobility == SHOVE_ATTACHED)
            link_objects(self, i, survey_index(level, survey_get(level, level->objects.items[i].id, "attached_to").id));
    for (uint32_t i = 0; i < level->objects.count; i++) {
        member *leader = &members[members[i].leader = find_leader(members, i)];
        leader->tied |= members[i].tied;
        if (leader != &members[i]) {
            members[i].next = leader->next;
            leader->next = i;
        }
    }
}

static void hide_group(fixer *self, uint32_t leader, bool hidden) {
    for (uint32_t i = leader; i != NO_OBJECT; i = self->members[i].next)
        self->hidden[i] = hidden;
}

static bool probe_group(fixer *self, uint32_t leader) {
    prober_clear(&self->asking);
    for (uint32_t i = leader; i != NO_OBJECT; i = self->members[i].next)
        if (!prober_add(&self->asking, i))
            return false;
    return true;
}

/* Takes the bodies of a group that waits for a place out of the world, or puts them back. Left in, a crowd of them
 * would slow every search near it. */
static bool lift_group(fixer *self, uint32_t leader, bool lifted) {
    shove_world *world = self->level->world;
    for (uint32_t i = leader; i != NO_OBJECT; i = self->members[i].next) {
        surveyed_object object = self->level->objects.items[i];
        shove_value mobility = shove_choice((int)(lifted ? SHOVE_SCENERY : object.mobility));
        if (object.loose && shove_set(world, object.id, "mobility", mobility) != SHOVE_OK)
            return refuse(self->level->log, NULL, "%s", shove_error(world));
    }
    return true;
}

/* Gives each group its own place, unless that is taken. */
static bool keep_free_groups(fixer *self) {
    for (uint32_t i = 0; i < self->level->objects.count; i++)
        self->hidden[i] = !self->members[self->members[i].leader].tied;
    for (uint32_t i = 0; i < self->level->objects.count; i++) {
        if (!self->hidden[i] || self->members[i].leader != i)
            continue;
        if (!probe_group(self, i) || !prober_find(&self->asking, (dvec3){0}, OVERLAP_TOLERANCE))
            return false;
        hide_group(self, i, self->asking.hits.count > 0);
        if (self->hidden[i] && !lift_group(self, i, true))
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

static bool move_group(fixer *self, uint32_t leader, FILE *out) {
    survey *level = self->level;
    dvec3 offset = self->members[leader].offset;
    for (uint32_t i = leader; i != NO_OBJECT; i = self->members[i].next) {
        surveyed_object object = level->objects.items[i];
        shove_pose pose = shove_object_pose(level->world, object.id);
        pose.position = dvec3_add(pose.position, offset);
        if (object.loose && shove_set_pose(level->world, object.id, pose) != SHOVE_OK)
            return refuse(level->log, NULL, "%s", shove_error(level->world));
        if (!shift_point(survey_entry(level, "objects", i), "position", offset))
            return survey_out_of_memory(level);
        fprintf(out, "moved %s by [%.3f, %.3f, %.3f]\n", survey_name(level, i).text, moved(0, offset.x),
                moved(0, offset.y), moved(0, offset.z));
    }
    return true;
}

static bool place_other_groups(fixer *self, FILE *out) {
    for (uint32_t i = 0; i < self->level->objects.count; i++) {
        if (!self->hidden[i])
            continue;
        if (!lift_group(self, i, false) || !probe_group(self, i))
            return false;
        search_result result = find_free_place(&self->asking, &self->members[i].offset);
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
        dvec3 offset = a == NO_OBJECT ? (dvec3){0} : self->members[self->members[a].leader].offset;
        json_t *joint = survey_entry(self->level, "joints", i);
        for (size_t k = 0; k < 2; k++)
            if (json_is_array(json_object_get(joint, names[k])) && !shift_point(joint, names[k], offset))
                return survey_out_of_memory(self->level);
    }
    return true;
}

bool fix_overlaps(survey *self, FILE *out) {
    member *members = memory_allocate(&C_HEAP, self->objects.count + 1, sizeof *members);
    bool *hidden = memory_allocate(&C_HEAP, self->objects.count + 1, sizeof *hidden);
    fixer work = {self, members, hidden, {self, hidden}};
    bool done = false;
    if (members && hidden) {
        form_groups(&work);
        done = keep_free_groups(&work) && place_other_groups(&work, out) && move_anchors(&work);
    } else {
        survey_out_of_memory(self);
    }
    prober_release(&work.asking);
    memory_release(&C_HEAP, members);
    memory_release(&C_HEAP, hidden);
    return done;
}
