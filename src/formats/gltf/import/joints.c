/* A glTF joint as the plainest of a level's types that says the same. */
#include <string.h>

#include "formats/gltf/import/importer.h"
#include "formats/gltf/import/joint_rules.h"

enum { MOST_RULES = 64 }; /* limits and drives in one joint */

typedef struct joint_end {
    uint32_t object_root; /* GLTF_NONE for the world */
    placement frame;      /* relative to the object's origin, in metres; or in the world */
    dvec3 point;          /* in the world */
    dquat to_world;
} joint_end;

typedef struct joint_import {
    gltf_import *scene;
    gltf_job *job;
    const gltf_record *record;
    joint_end ends[2];
    bool mirrored;
    const char *name; /* until a joint has taken it */
} joint_import;

/* An arcade object or a character turns only its looks, and its joints stay on the world's axes. */
static bool is_upright(const json_t *object) {
    const char *mobility = json_string_value(json_object_get(object, "mobility"));
    return mobility && (strcmp(mobility, "arcade") == 0 || strcmp(mobility, "character") == 0);
}

/* Reversing all three axes of a mirrored frame makes it right-handed and keeps the sense of its angles. */
static joint_end locate(const joint_import *joint, uint32_t index) {
    const gltf_node *node = &joint->scene->doc.nodes.items[index];
    const node_role *role = &joint->scene->roles.items[index];
    const node_role *object_root =
        role->object_root == GLTF_NONE ? NULL : &joint->scene->roles.items[role->object_root];
    joint_end end = {GLTF_NONE, node->world, node->world.map.origin, {0, 0, 0, 1}};
    if (object_root && object_root->object &&
        (object_root->kind <= NODE_EXPORTED || json_array_size(object_root->parts))) {
        dquat turn = is_upright(object_root->object) ? object_root->frame.rotation : (dquat){0, 0, 0, 1};
        placement scaled = placement_from_parts((dvec3){0, 0, 0}, turn, object_root->frame.scale);
        end.object_root = role->object_root;
        end.frame = placement_mul(&scaled, &role->within);
        end.to_world = dquat_mul(object_root->frame.rotation, dquat_conjugate(turn));
    }
    const linear_map *axes = &end.frame.map.axes;
    if (joint->mirrored)
        end.frame = placement_from_map(
            (affine_map){{reversed(axes->x), reversed(axes->y), reversed(axes->z)}, end.frame.map.origin},
            end.frame.rotation);
    else if (linear_determinant(axes) < 0)
        end.frame = placement_unsigned(&end.frame, node->own_scale);
    return end;
}

static dvec3 frame_axis(const placement *frame, int axis) {
    linear_map axes = placement_flattens(frame) ? linear_from_rotation(frame->rotation) : frame->map.axes;
    return dvec3_unit_or(axis == 0 ? axes.x : axis == 1 ? axes.y : axes.z, (dvec3){1, 0, 0});
}

/* The frame's rotation with the given axis as its X, and the next as its Y. */
static dquat turn_about(const placement *frame, int main_axis) {
    return main_axis == 0 ? frame->rotation
                          : rotation_towards(frame_axis(frame, main_axis), frame_axis(frame, (main_axis + 1) % 3));
}

static double effective_mass(void *context, int motion_type, int axis) {
    const joint_import *joint = context;
    const joint_end *a = &joint->ends[0], *b = &joint->ends[1];
    dvec3 direction = dquat_rotate(a->to_world, frame_axis(&a->frame, axis));
    const dvec3 *point = motion_type == LINEAR ? &b->point : NULL;
    double response = import_inverse_mass(joint->scene, a->object_root, direction, point) +
                      import_inverse_mass(joint->scene, b->object_root, direction, point);
    return response > 0 ? 1 / response : 1;
}

/* A new joint in the level, with its ends and frames. `correction` turns a's frame. */
static json_t *begin_joint(joint_import *joint, int main_axis, dquat correction) {
    static const char *const end_keys[] = {"a", "b"}, *const frame_keys[] = {"frame_a", "frame_b"};
    gltf_job *job = joint->job;
    json_t *made = json_object(), *names = joint->scene->joint_names;
    gltf_add(job, import_list(joint->scene, "joints"), made);
    if (job->failed)
        return NULL;
    if (joint->name && *joint->name && strlen(joint->name) <= SHOVE_MAX_TEXT && !json_object_get(names, joint->name)) {
        gltf_put(job, made, "name", json_string(joint->name));
        gltf_put(job, names, joint->name, json_true());
    }
    for (int i = 0; i < 2; i++) {
        const joint_end *end = &joint->ends[i];
        if (end->object_root != GLTF_NONE) {
            const node_role *role = &joint->scene->roles.items[end->object_root];
            json_t *name = json_object_get(role->object, "name");
            gltf_put(job, made, end_keys[i], json_is_string(name) ? json_incref(name) : json_real(role->object_index));
        }
        dquat turn = turn_about(&end->frame, main_axis);
        gltf_put(job, made, frame_keys[i],
                 json_pack("{soso}", "position", gltf_vector_json(end->frame.map.origin), "rotation",
                           gltf_rotation_json(i == 0 ? dquat_mul(turn, correction) : turn)));
    }
    if (gltf_flag(joint->record, "enableCollision"))
        gltf_put(job, made, "collide", json_true());
    return made;
}

static json_t *begin_typed(joint_import *joint, int main_axis, const char *type) {
    json_t *made = begin_joint(joint, main_axis, (dquat){0, 0, 0, 1});
    gltf_put(joint->job, made, "type", json_string(type));
    return made;
}

static void put_nonzero(gltf_job *job, json_t *record, const char *key, double value) {
    if (value != 0)
        gltf_put(job, record, key, json_real(value));
}

static void put_range(gltf_job *job, json_t *record, const char *key, const shove_axis_def *axis) {
    if (axis->limited)
        gltf_put(job, record, key, json_pack("[ff]", axis->low + 0.0, axis->high + 0.0));
}

/* Returns the spring's JSON, if it has one. */
static json_t *put_axis(gltf_job *job, json_t *record, const shove_axis_def *axis) {
    put_range(job, record, "limits", axis);
    if (!axis_is_sprung(axis))
        return NULL;
    json_t *spring = gltf_object_in(job, record, "spring");
    put_nonzero(job, spring, "stiffness", axis->stiffness);
    put_nonzero(job, spring, "damping", axis->damping);
    put_nonzero(job, spring, "target", axis->target);
    return spring;
}

static void put_only_axis(gltf_job *job, json_t *made, const shove_axis_def *axis) {
    json_t *spring = put_axis(job, made, axis);
    put_nonzero(job, spring, "speed", axis->spring_speed);
    put_nonzero(job, spring, "max_force", axis->spring_force);
}

static void put_three_axes(gltf_job *job, json_t *made, const char *key, const shove_axis_def axes[3]) {
    static const char *const names[] = {"x", "y", "z"};
    for (int i = 0; i < 3; i++)
        if (!axis_is_free(&axes[i]))
            put_axis(job, gltf_object_in(job, gltf_object_in(job, made, key), names[i]), &axes[i]);
    dvec3 speeds = {axes[0].spring_speed, axes[1].spring_speed, axes[2].spring_speed};
    dvec3 forces = {axes[0].spring_force, axes[1].spring_force, axes[2].spring_force};
    if (!is_zero(speeds))
        gltf_put(job, json_object_get(made, key), "spring_speed", gltf_vector_json(speeds));
    if (!is_zero(forces))
        gltf_put(job, json_object_get(made, key), "spring_max_force", gltf_vector_json(forces));
}

/* The one axis for which the test gives this answer; -1 if there is no such one. */
static int odd_one(const shove_axis_def axes[3], bool (*test)(const shove_axis_def *axis), bool answer) {
    unsigned found = 0;
    for (int i = 0; i < 3; i++)
        found |= (unsigned)(test(&axes[i]) == answer) << i;
    return found == 1 ? 0 : found == 2 ? 1 : found == 4 ? 2 : -1;
}

static bool all_three(const shove_axis_def axes[3], bool (*test)(const shove_axis_def *axis)) {
    return test(&axes[0]) && test(&axes[1]) && test(&axes[2]);
}

static double span(const shove_axis_def *axis) { return axis->limited ? axis->high - axis->low : INFINITY; }

/* Only the twist about a joint's X is measured as glTF measures it, and all the way round. So X is the axis that is
 * unlike the other two, or else the freest. */
static int choose_main_axis(const gltf_joint_rules *rules) {
    const shove_axis_def *angular = rules->axes[ANGULAR];
    int candidates[] = {rules->cone_axis, odd_one(angular, axis_is_held, false), odd_one(angular, axis_is_free, false),
                        odd_one(angular, axis_is_held, true),
                        all_three(angular, axis_is_held) ? odd_one(rules->axes[LINEAR], axis_is_held, false) : -1};
    for (size_t i = 0; i < sizeof candidates / sizeof *candidates; i++)
        if (candidates[i] >= 0)
            return candidates[i];
    int widest = span(&angular[1]) > span(&angular[0]);
    return span(&angular[2]) > span(&angular[widest]) ? 2 : widest;
}

static void add_axis_joint(joint_import *joint, const gltf_joint_rules *rules) {
    gltf_job *job = joint->job;
    int main_axis = choose_main_axis(rules);
    shove_axis_def linear[3], angular[3];
    for (int i = 0; i < 3; i++) {
        linear[i] = rules->axes[LINEAR][(main_axis + i) % 3];
        angular[i] = rules->axes[ANGULAR][(main_axis + i) % 3];
    }
    bool pinned = all_three(linear, axis_is_held), aligned = axis_is_held(&angular[1]) && axis_is_held(&angular[2]);
    json_t *made = NULL;
    if (pinned && aligned && axis_is_held(&angular[0])) {
        begin_typed(joint, main_axis, "weld");
    } else if (pinned && aligned) {
        put_only_axis(job, begin_typed(joint, main_axis, "hinge"), &angular[0]);
    } else if (aligned && axis_is_held(&angular[0]) && axis_is_held(&linear[1]) && axis_is_held(&linear[2])) {
        put_only_axis(job, begin_typed(joint, main_axis, "slider"), &linear[0]);
    } else if (pinned && axis_is_free(&angular[1]) && axis_is_free(&angular[2]) && !axis_is_sprung(&angular[0])) {
        made = begin_typed(joint, main_axis, "ball");
        put_range(job, made, "twist", &angular[0]);
    } else {
        made = begin_typed(joint, main_axis, "generic");
        put_three_axes(job, made, "linear", linear);
        put_three_axes(job, made, "angular", angular);
        if (!axis_is_held(&angular[1]) && !axis_is_held(&angular[2]) && (angular[1].limited || angular[2].limited))
            gltf_warn(job, gltf_location(joint->record),
                      "two of its angles are measured as parts of one swing, so where both are large their limits "
                      "differ a little from glTF's");
    }
    if (made && rules->cone_axis >= 0)
        gltf_put(job, made, "cone", json_real(rules->cone));
}

/* A bound on the distance is a joint of its own. With a starting length of 0, its spring's target is a length. */
static void add_joints(joint_import *joint, const gltf_joint_rules *rules) {
    bool has_axes = !all_three(rules->axes[LINEAR], axis_is_free) || !all_three(rules->axes[ANGULAR], axis_is_free) ||
                    rules->cone_axis >= 0;
    if (has_axes || axis_is_free(&rules->radial))
        add_axis_joint(joint, rules);
    if (!axis_is_free(&rules->radial)) {
        json_t *made = begin_typed(joint, 0, "distance");
        put_only_axis(joint->job, made, &rules->radial);
        gltf_put(joint->job, made, "length", json_real(0));
    }
}

/* Many joints may share a definition, so its seal is checked once. */
static json_t *exact_fields(gltf_import *scene, const gltf_record *definition) {
    char key[32];
    snprintf(key, sizeof key, "joint %u", definition->index);
    if (!json_object_get(scene->known, key))
        gltf_put(&scene->doc.job, scene->known, key,
                 json_boolean(gltf_unseal(definition->json, gltf_hash_record(definition->json))));
    return json_is_true(json_object_get(scene->known, key)) ? gltf_extra(definition->json, "exact") : NULL;
}

static bool add_exact_joint(joint_import *joint, const gltf_record *definition) {
    json_t *exact = exact_fields(joint->scene, definition);
    if (!exact || joint->mirrored)
        return false;
    gltf_record extras = gltf_member(definition, "extras"), ours = gltf_member(&extras, "shove");
    json_t *made = begin_joint(joint, 0, gltf_rotation(&ours, "unsteer"));
    return json_object_update(made, exact) == 0 || !gltf_no_memory(joint->job);
}

void import_joint(gltf_import *scene, uint32_t node, const gltf_record *record) {
    gltf_record other = gltf_follow(record, "connectedNode", NULL, "nodes");
    gltf_record definition = gltf_follow(record, "joint", &scene->physics, "physicsJoints");
    if (!gltf_require(record, "connectedNode") || !gltf_require(record, "joint") || !other.json || !definition.json)
        return;
    if (gltf_count(&definition, "limits") + gltf_count(&definition, "drives") > MOST_RULES) {
        gltf_refuse(&definition, "has more than the limit of %d limits and drives", MOST_RULES);
        return;
    }
    const gltf_node *a = &scene->doc.nodes.items[node], *b = &scene->doc.nodes.items[other.index];
    joint_import joint = {scene, &scene->doc.job, record, .name = json_string_value(json_object_get(a->json, "name"))};
    joint.mirrored = linear_determinant(&a->world.map.axes) < 0 && linear_determinant(&b->world.map.axes) < 0;
    joint.ends[0] = locate(&joint, node);
    joint.ends[1] = locate(&joint, other.index);
    gltf_joint_rules rules;
    if (!b->in_scene || joint.ends[0].object_root == joint.ends[1].object_root)
        gltf_warn(joint.job, gltf_location(record), "%s, so it is left out",
                  b->in_scene ? "both its ends are on the same body, or in the static world"
                              : "its \"connectedNode\" is not in the scene");
    else if (!add_exact_joint(&joint, &definition) &&
             gltf_read_joint_rules(&definition, (mass_query){effective_mass, &joint}, joint.mirrored, &rules))
        add_joints(&joint, &rules);
}
