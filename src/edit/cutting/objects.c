#include "edit/cutting/objects.h"

#include "edit/cutting/pieces.h"
#include "systems/owners/rights/placing.h"
#include "world/extensions.h"
#include "world/ids.h"
#include "world/objects/objects.h"

/* Units of work for making a piece's body, and for each cell that a body has. */
enum { PIECE_WORK = 500, CELL_WORK = 40 };

/* What the last operation gave. It stands outside snapshots, as the host may hold it. */
typedef struct outcome {
    system_row row;
    shove_pieces seen;
    ARRAY(shove_id) ids;
} outcome;

static void release_outcome(shove_world *world);
static const system_def OUTCOME = {.on.release = release_outcome};

static void release_outcome(shove_world *world) {
    outcome *last = extension_state(world, &OUTCOME);
    ARRAY_RELEASE(&world->def.allocator, last->ids);
    memory_release(&world->def.allocator, last);
}

static outcome *outcome_for(shove_world *world, uint32_t pieces) {
    outcome *last = extension_state(world, &OUTCOME);
    if (!last && (last = memory_allocate(&world->def.allocator, 1, sizeof *last)))
        extension_attach(world, &last->row, &OUTCOME, last);
    return last && ARRAY_RESERVE(&world->def.allocator, last->ids, pieces + 1) ? last : NULL;
}

static shove_status take_operand(const principal *who, shove_id id, operand *side) {
    shove_world *world = who->world;
    const object *it = object_lookup(world, id);
    if (!it || check_edit(who, id) != SHOVE_OK)
        return world->status;
    *side = operand_of(world, it);
    const char *name = side->def.name ? side->def.name : "it";
    const char *quote = side->def.name ? "\"" : "";
    if (it->mobility == SHOVE_CHARACTER || side->def.detaches_as == SHOVE_CHARACTER)
        return world_fail(world, SHOVE_INVALID, "%s%.100s%s is a character, which cannot be cut or joined", quote, name,
                          quote);
    return side->def.shape ? SHOVE_OK
                           : world_fail(world, SHOVE_INVALID, "%s%.100s%s has no \"shape\"", quote, name, quote);
}

static operand operand_of_part(const shove_part_def *part, const operand *a) {
    return (operand){.def = SHOVE_OBJECT(.shape = part->shape, .position = part->position, .rotation = part->rotation,
                                         .scale = part->scale, .color = part->color,
                                         .density = number_or(part->density, a->def.density),
                                         .friction = number_or(part->friction, a->def.friction),
                                         .restitution = number_or(part->restitution, a->def.restitution)),
                     .density_factor = is_set(part->density) ? 1 : a->density_factor};
}

static double if_other(double value, double usual) { return value != usual ? value : SHOVE_UNSET; }

/* b keeps as its own only what differs from a's, so that the rest goes on following the object. */
static placed_shape place_second(const cut *self, dvec3 scale) {
    const shove_object_def *a = &self->a.def, *b = &self->b.def;
    affine_map frame = map_of((shove_pose){DVEC3_ZERO, a->rotation}, scale);
    affine_map back = {linear_inverse(&frame.axes), DVEC3_ZERO};
    affine_map placed = map_of((shove_pose){dvec3_sub(b->position, a->position), b->rotation}, b->scale);
    double density_factor = self->b.density_factor / self->a.density_factor;
    bool as_dense = fabs(b->density * density_factor - a->density) <= 1e-12 * a->density;
    solid_matter matter = {as_dense ? SHOVE_UNSET : b->density, if_other(b->friction, a->friction),
                           if_other(b->restitution, a->restitution),
                           color_packed(b->color) != color_packed(a->color) ? color_packed(b->color) : 0};
    return (placed_shape){b->shape, affine_mul(&back, &placed), matter, density_factor};
}

/* A solid is cut in its own frame and keeps its scale. Any other shape becomes a solid at its full size. */
static shove_status find_pieces(cut *self, const principal *who, bool *unchanged, double *work) {
    shove_world *world = self->world;
    const shove_object_def *def = &self->a.def;
    const dvec3 one = {1, 1, 1};
    bool is_solid = shape_describe(def->shape)->solid != NULL;
    dvec3 scale = is_solid ? def->scale : one;
    placed_shape a = {def->shape, map_of(POSE_IDENTITY, is_solid ? one : def->scale), NO_MATTER, 1};
    placed_shape b = place_second(self, scale);
    double allowance = account_allowance(world, who->account, SHOVE_METER_SOLID_WORK);
    solid_task task = {(solid_operation)self->operation, .metre = 1 / largest_magnitude(scale), .separate = true,
                       .recentre = def->mobility != SHOVE_ON_PATH,
                       .work_limit = (uint64_t)lesser(allowance, (double)SOLID_MAX_WORK)};
    solid_result result;
    shove_status status = combine_placed(world, &a, &b, task, &result);
    if (status != SHOVE_OK && (double)result.work > allowance)
        status = world_fail(
            world, SHOVE_FORBIDDEN,
            "it would take more than the %.0f units of work that \"%.100s\" has left (\"budgets.solid_work\")",
            allowance, who->name);
    *unchanged = result.unchanged;
    *work = (double)result.work;
    for (uint32_t i = 0; i < result.pieces.count; i++)
        *work += PIECE_WORK + CELL_WORK * result.pieces.items[i].solid->cell_count;
    if (status == SHOVE_OK)
        status = pieces_plan(self, &result, scale);
    solid_result_release(world->allocator, &result);
    return status;
}

/* A cut takes no new room and adds no mass, so of the caps only those on complexity can stop it. */
static shove_status check_complexity(const cut *self, const principal *who, const principal *holder) {
    shove_world *world = self->world;
    double before = (double)complexity_of_shapes(self->a.def.shape, self->a.def.looks), total = 0;
    double most = who->limits.shape_complexity;
    for (uint32_t i = 0; i < self->count; i++) {
        double complexity = (double)shape_complexity(self->pieces[i].def.shape);
        total += complexity;
        if (complexity > greater(most, before))
            return world_fail(
                world, SHOVE_FORBIDDEN,
                "its shape would have a complexity of %.0f, and may have %.0f (\"budgets.shape_complexity\")",
                complexity, most);
    }
    most = holder->limits.total_complexity;
    if (total > before && (double)account_at(world, holder->account)->complexity + total - before > most)
        return world_fail(
            world, SHOVE_FORBIDDEN,
            "the shapes of \"%.100s\" may have a complexity of %.0f in all (\"budgets.total_complexity\")",
            holder->name, most);
    return SHOVE_OK;
}

/* The pieces of a shared object are its owner's, and count against both. */
static shove_status check_budgets(const cut *self, const principal *who) {
    const char *owner = shove_owner_of(self->world, self->a.id);
    principal holder = *who;
    if (!who->account || !self->count)
        return SHOVE_OK;
    if ((owner && principal_open(self->world, owner, &holder)) || check_complexity(self, who, &holder) ||
        (self->count > 1 && (check_room_for(who, self->count - 1, 0) || check_room_for(&holder, self->count - 1, 0))))
        return self->world->status;
    shove_status status = SHOVE_OK;
    for (uint32_t i = 0; status == SHOVE_OK && self->operation == SHOVE_UNITE && i < self->count; i++)
        status = check_placing(who, i ? SHOVE_NO_ID : self->a.id, &self->pieces[i].def);
    return status;
}

/* The largest piece is the object that was cut, and the others are new. */
static shove_status check_pieces(const cut *self) {
    shove_status status = SHOVE_OK;
    for (uint32_t i = 0; i < self->count && !status; i++)
        status = object_check(self->world, i ? NULL : object_of(self->world, self->a.id), &self->pieces[i].def);
    return status;
}

/* The last step that can run out of memory. */
static shove_status make_bodies(cut *self) {
    shove_world *world = self->world;
    uint32_t made = 1;
    self->pieces[0].id = self->a.id;
    while (made < self->count && object_spawn(world, &self->pieces[made].def, &self->pieces[made].id) == SHOVE_OK)
        made++;
    shove_status status = made < self->count
                              ? world->status
                              : object_configure(world, object_of(world, self->a.id), &self->pieces[0].def);
    while (status != SHOVE_OK && --made > 0)
        object_remove(world, object_of(world, self->pieces[made].id));
    return status;
}

static shove_status operate(cut *self, const principal *who, const shove_pieces **seen) {
    shove_world *world = self->world;
    bool unchanged = false;
    double work = 0;
    shove_status status = find_pieces(self, who, &unchanged, &work);
    account_charge(world, who->account, SHOVE_METER_SOLID_WORK, work);
    if (status != SHOVE_OK || check_budgets(self, who) || check_pieces(self))
        return world->status;
    for (uint32_t i = 1; who->account && i < self->count; i++)
        self->pieces[i].def.energy = 0; /* as for all that a player spawns */
    outcome *last = outcome_for(world, self->count);
    if (!last)
        return fail_for_memory(world);
    if (self->count && make_bodies(self) != SHOVE_OK)
        return world->status;
    if (self->count > 1) {
        account_charge(world, who->account, SHOVE_METER_SPAWNS, self->count - 1);
        pieces_take_over(self, self->a.id);
    }
    if (self->b.id && self->operation == SHOVE_UNITE)
        pieces_take_over(self, self->b.id);
    if (self->b.id)
        object_remove(world, object_of(world, self->b.id));
    if (!self->count && !unchanged)
        object_remove(world, object_of(world, self->a.id));
    last->ids.items[0] = self->a.id;
    for (uint32_t i = 1; i < self->count; i++)
        last->ids.items[i] = self->pieces[i].id;
    last->seen = (shove_pieces){last->ids.items, unchanged ? 1 : self->count, work};
    *seen = &last->seen;
    return SHOVE_OK;
}

/* With `part`, b is not an object. */
static const shove_pieces *combine(const principal *who, shove_solid_operation operation, shove_id a, shove_id b,
                                   const shove_part_def *part) {
    shove_world *world = who->world;
    cut self = {world, operation};
    const shove_pieces *seen = NULL;
    shove_status status = check_operation(world, operation);
    if (status == SHOVE_OK)
        status = take_operand(who, a, &self.a);
    if (status == SHOVE_OK && part)
        self.b = operand_of_part(part, &self.a);
    else if (status == SHOVE_OK)
        status = a == b ? world_fail(world, SHOVE_INVALID, "an object cannot be combined with itself")
                        : take_operand(who, b, &self.b);
    if (status == SHOVE_OK)
        status = operate(&self, who, &seen);
    pieces_release(&self);
    world_fail_about(world, a, status);
    return seen;
}

const shove_pieces *cut_with_object(const principal *who, shove_solid_operation operation, shove_id a, shove_id b) {
    return combine(who, operation, a, b, NULL);
}

const shove_pieces *cut_with_part(const principal *who, shove_solid_operation operation, shove_id a,
                                  const shove_part_def *b) {
    shove_part_def part;
    if (world_fail_about(who->world, a, check_operand_part(who->world, b, &part)) != SHOVE_OK)
        return NULL;
    return combine(who, operation, a, SHOVE_NO_ID, &part);
}
