/* Orders a group's constraints for lanes, caches and threads.
 *
 * Bodies are listed in spatial order, so halving the list again and again cuts a large island into compact regions
 * (nested dissection). A constraint belongs to the smallest region that holds both its bodies. Regions side by side
 * share no body, so each can be solved whole, by one thread and within one cache. Within a region, constraints are
 * coloured so that no two of one colour share a dynamic body; a colour can then fill any number of lanes with the same
 * result. */
#include "physics/native/iterative/schedule.h"

#include <string.h>

#define EARLY_COLORS ((UINT64_C(1) << OVERFLOW_COLOR) - 1)
#define LATE_COLORS (~EARLY_COLORS << 1)
/* Within a colour, constraints of like size and with the same fixed end share batches, which can then skip what they
 * lack. */
enum { SORTS = 4, BIN_COUNT = COLOR_COUNT * SORTS };
/* Where hundreds of bodies start in one spot, each overlaps all the rest. Such an overlap waits for a later step if
 * both its bodies have run out of colours; the ones that are solved part the crowd. */
enum { MAY_WAIT = SORTS, SORT_STRIDE = 2 * SORTS, WAITING_BIN = OVERFLOW_COLOR * SORTS + SORTS - 1 };

typedef struct scheduler {
    native *self;
    workspace *space;
    schedule *result;
    uint32_t lanes;
} scheduler;

static uint32_t blocks_for(uint32_t count, uint32_t lanes) { return (count + lanes - 1) / lanes; }

static void pad_bodies(index_array *bodies, uint32_t lanes) {
    while (bodies->count % lanes)
        bodies->items[bodies->count++] = 0;
}

/* A driven body may touch many groups, so each moves a copy of its own. */
static uint32_t copy_driven(const scheduler *work, uint32_t id) {
    index_array *bodies = &work->space->bodies;
    if (bodies->items[bodies->count - 1] != id)
        bodies->items[bodies->count++] = id;
    return FIRST_BODY_SLOT + bodies->count - 1;
}

static void find_slots(const scheduler *work, uint32_t id, uint32_t *slot, uint32_t *store) {
    uint32_t node = work->self->nodes.items[id];
    *store = node_is_awake(node) ? work->self->slots.items[node - NODE_FIRST_AWAKE] : UINT32_MAX;
    *slot = node_is_awake(node) ? *store : node == NODE_DRIVEN ? copy_driven(work, id) : FIXED_SLOT;
}

/* Until it is coloured, an entry's bin is its sort. */
static void make_entries(const scheduler *work, const link_ends *links, uint32_t count, int kind,
                         schedule_entry *entries) {
    for (uint32_t i = 0; i < count; i++) {
        schedule_entry made = {.body_a = links[i].a, .body_b = links[i].b, .item = links[i].item};
        uint32_t size = kind == JOINTS ? links[i].size : links[i].size % SIZE_BURIED;
        find_slots(work, made.body_a, &made.slot_a, &made.store_a);
        find_slots(work, made.body_b, &made.slot_b, &made.store_b);
        made.bin = kind == JOINTS ? size : (size > 1) + 2u * (made.slot_b == FIXED_SLOT);
        made.bin += size != links[i].size && (made.store_a | made.store_b) != UINT32_MAX ? MAY_WAIT : 0;
        entries[i] = made;
    }
}

/* An entry's dynamic bodies' slots: the same twice if it has only one. */
static uint32_t first_slot_of(const schedule_entry *of) {
    return of->store_a != UINT32_MAX ? of->store_a : of->store_b;
}

static uint32_t second_slot_of(const schedule_entry *of) {
    return of->store_b != UINT32_MAX ? of->store_b : of->store_a;
}

/* Gives each run of bodies a smallest region, so that all have about as many constraints. */
static void cut_regions(const scheduler *work, uint32_t entry_count, uint32_t runs) {
    uint32_t *leaves = work->space->leaves.items, leaf_count = 1u << work->result->depth;
    for (uint32_t run = 0; run < runs; run++)
        leaves[run] = 0;
    for (const schedule_entry *counted = work->space->unsorted.items, *end = counted + entry_count; counted < end;
         counted++)
        leaves[(second_slot_of(counted) - FIRST_BODY_SLOT) / RUN_BODIES]++;
    for (uint64_t run = 0, before = 0; run < runs; run++) {
        uint64_t middle = before + leaves[run] / 2;
        before += leaves[run];
        leaves[run] = leaf_count + (uint32_t)(middle * leaf_count / (entry_count + 1));
    }
    region *regions = work->space->regions.items;
    for (uint32_t leaf = leaf_count, run = 0; leaf < 2 * leaf_count; leaf++) {
        while (run < runs && leaves[run] < leaf)
            run++;
        regions[leaf].first_body = run * RUN_BODIES;
    }
    for (uint32_t index = leaf_count - 1; index > 0; index--)
        regions[index].first_body = regions[2 * index].first_body;
}

/* Region 1 is the whole group, and region r has the halves 2r and 2r + 1. */
static uint32_t region_of(const scheduler *work, const schedule_entry *placed) {
    const uint32_t *leaves = work->space->leaves.items;
    uint32_t a = leaves[(first_slot_of(placed) - FIRST_BODY_SLOT) / RUN_BODIES],
             b = leaves[(second_slot_of(placed) - FIRST_BODY_SLOT) / RUN_BODIES];
    return a >> (31 - __builtin_clz((a ^ b) << 1 | 1));
}

/* Sorts the entries by region and then kind, and notes where each such run ends. */
static void sort_by_region(const scheduler *work, uint32_t joints, uint32_t count) {
    workspace *space = work->space;
    uint32_t *ends = space->run_ends.items;
    for (uint32_t i = 0; i < space->run_ends.count; i++)
        ends[i] = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t run = 2 * region_of(work, &space->unsorted.items[i]) + (i >= joints);
        space->unsorted.items[i].bin += run * SORT_STRIDE;
        ends[run]++;
    }
    for (uint32_t run = 0, start = 0; run < space->run_ends.count; run++) {
        uint32_t size = ends[run];
        ends[run] = start;
        start += size;
    }
    for (uint32_t i = 0; i < count; i++)
        space->entries.items[ends[space->unsorted.items[i].bin / SORT_STRIDE]++] = space->unsorted.items[i];
    entry_array sorted = space->entries;
    space->entries = space->unsorted;
    space->unsorted = sorted;
}

/* Gives each entry its bin, and counts each bin. `stamp` tells this run's colours from those of earlier ones. */
static void color_entries(slot_use *uses, schedule_entry *entries, uint32_t count, int kind, uint32_t stamp,
                          uint32_t *sizes) {
    for (schedule_entry *colored = entries; colored < entries + count; colored++) {
        slot_use *a = &uses[first_slot_of(colored)], *b = &uses[second_slot_of(colored)];
        uint64_t used_a = a->stamp == stamp ? a->colors : 0, used_b = b->stamp == stamp ? b->colors : 0;
        bool late = kind == CONTACTS && (colored->slot_a == FIXED_SLOT || colored->slot_b == FIXED_SLOT);
        uint64_t open = ~(used_a | used_b) & (late ? LATE_COLORS : EARLY_COLORS);
        uint32_t color = open ? (uint32_t)__builtin_ctzll(open) : OVERFLOW_COLOR;
        uint32_t held_a = a->held, held_b = b->held, hold = kind == JOINTS ? 2 : 1;
        a->colors = used_a | UINT64_C(1) << color;
        b->colors = used_b | UINT64_C(1) << color;
        a->stamp = b->stamp = stamp;
        a->held = held_a + hold;
        b->held = held_b + hold;
        bool waits = !open && (colored->bin & MAY_WAIT) && held_a >= OVERFLOW_COLOR / 2 && held_b >= OVERFLOW_COLOR / 2;
        colored->bin = waits ? WAITING_BIN : color * SORTS + (open || kind == JOINTS ? colored->bin % SORTS : 0);
        sizes[colored->bin]++;
    }
}

/* `stage` says what kind it is. */
static bool add_stage(const scheduler *work, solver_stage stage, uint32_t first_entry, uint32_t count) {
    workspace *space = work->space;
    int kind = stage.joints ? JOINTS : CONTACTS;
    uint32_t width = stage.serial ? 1 : work->lanes;
    stage.first_batch = space->spans[kind].count;
    stage.count = blocks_for(count, width);
    if (!count)
        return true;
    if (!ARRAY_RESERVE(work->self->allocator, space->spans[kind], stage.first_batch + stage.count) ||
        !ARRAY_PUSH(work->self->allocator, space->stages, stage))
        return false;
    for (uint32_t done = 0; done < count; done += width)
        space->spans[kind].items[space->spans[kind].count++] =
            (batch_span){.first_entry = first_entry + done, .count = count - done < width ? count - done : width};
    return true;
}

/* Makes the stages of one region's joints, or of its contacts. */
static bool schedule_run(const scheduler *work, uint32_t run) {
    workspace *space = work->space;
    uint32_t first = space->run_ends.items[run - 1], end = space->run_ends.items[run];
    if (first == end)
        return true;
    uint32_t places[BIN_COUNT] = {0}, starts[BIN_COUNT + 1] = {first};
    color_entries(space->uses.items, &space->unsorted.items[first], end - first, (int)(run % 2), run, places);
    for (uint32_t bin = 0; bin < BIN_COUNT; bin++) {
        starts[bin + 1] = starts[bin] + places[bin];
        places[bin] = starts[bin];
    }
    for (uint32_t i = first; i < end; i++)
        space->entries.items[places[space->unsorted.items[i].bin]++] = space->unsorted.items[i];
    for (uint32_t bin = 0; bin < BIN_COUNT; bin += SORTS) {
        solver_stage stage = {.joints = run % 2 == JOINTS, .serial = bin == OVERFLOW_COLOR * SORTS};
        solver_stage point = {.joints = true, .serial = stage.serial, .point = true};
        uint32_t point_end = starts[bin + (stage.joints ? SORT_GENERAL : 0)];
        uint32_t last_end = starts[stage.serial && !stage.joints ? WAITING_BIN : bin + SORTS];
        if (last_end > starts[bin] && (!add_stage(work, point, starts[bin], point_end - starts[bin]) ||
                                       !add_stage(work, stage, point_end, last_end - point_end)))
            return false;
    }
    return true;
}

/* What may change while the schedule stands: each body's tension, and the capacity for each batch's rows. */
static void survey_joints(const native *self, workspace *space) {
    slot_use *uses = space->uses.items;
    for (uint32_t slot = 0; slot < space->uses.count; slot++)
        uses[slot].tension = 0;
    space->layout.rows = 0;
    for (uint32_t i = 0; i < space->spans[JOINTS].count; i++) {
        batch_span span = space->spans[JOINTS].items[i];
        uint32_t traits = 0;
        for (const schedule_entry *noted = &space->entries.items[span.first_entry], *end = noted + span.count;
             noted < end; noted++) {
            const joint_summary *summary = &self->joint_summaries.items[noted->item];
            slot_use *a = &uses[noted->store_a != UINT32_MAX ? noted->store_a : FIXED_SLOT];
            slot_use *b = &uses[noted->store_b != UINT32_MAX ? noted->store_b : FIXED_SLOT];
            a->tension += summary->tension_a;
            b->tension += summary->tension_b;
            traits |= summary->traits;
        }
        space->spans[JOINTS].items[i].first_row = space->layout.rows;
        space->layout.rows += traits & JOINT_SLOTS ? (uint32_t)__builtin_popcount(traits & JOINT_SLOTS) : 0;
    }
}

static bool reserve_schedule(const scheduler *work, const group *solved, size_t links) {
    const shove_allocator *allocator = work->self->allocator;
    workspace *space = work->space;
    size_t regions = (size_t)2 << work->result->depth;
    space->stages.count = space->spans[JOINTS].count = space->spans[CONTACTS].count = 0;
    return ARRAY_RESERVE(allocator, space->bodies, solved->body_count + links + 2 * (size_t)work->lanes) &&
           ARRAY_RESIZE(allocator, space->uses, FIRST_BODY_SLOT + work->result->own_blocks * work->lanes) &&
           ARRAY_RESERVE(allocator, space->unsorted, links) && ARRAY_RESERVE(allocator, space->entries, links) &&
           ARRAY_RESERVE(allocator, space->leaves, blocks_for(solved->body_count, RUN_BODIES)) &&
           ARRAY_RESIZE(allocator, space->run_ends, 2 * regions) && ARRAY_RESIZE(allocator, space->regions, regions);
}

static void assign_body_slots(const scheduler *work, const group *solved) {
    native *self = work->self;
    workspace *space = work->space;
    space->bodies.count = solved->body_count;
    for (uint32_t i = 0; i < solved->body_count; i++) {
        uint32_t id = space->bodies.items[i] = self->plan.bodies.items[solved->first_body + i];
        if (node_is_awake(self->nodes.items[id]))
            self->slots.items[self->nodes.items[id] - NODE_FIRST_AWAKE] = FIRST_BODY_SLOT + i;
    }
    pad_bodies(&space->bodies, work->lanes);
    for (uint32_t slot = 0; slot < space->uses.count; slot++)
        space->uses.items[slot] = (slot_use){.held = 0};
}

static bool make_schedule(native *self, const group *solved, uint32_t lanes, workspace *space, schedule *result) {
    uint32_t joints = solved->link_count[JOINTS], count = joints + solved->link_count[CONTACTS];
    *result = (schedule){.own_blocks = blocks_for(solved->body_count, lanes)};
    while (count >> result->depth >= (result->depth ? 2 * REGION_CONSTRAINTS : LEAST_SHARED_CONSTRAINTS))
        result->depth++;
    scheduler work = {self, space, result, lanes};
    if (!reserve_schedule(&work, solved, count))
        return false;
    assign_body_slots(&work, solved);
    for (int kind = JOINTS; count && kind <= CONTACTS; kind++)
        make_entries(&work, &self->plan.links.items[solved->first_link[kind]], solved->link_count[kind], kind,
                     &space->unsorted.items[kind == JOINTS ? 0 : joints]);
    pad_bodies(&space->bodies, lanes);
    result->blocks = space->bodies.count / lanes;
    if (result->depth) {
        cut_regions(&work, count, blocks_for(solved->body_count, RUN_BODIES));
        sort_by_region(&work, joints, count);
    } else {
        space->run_ends.items[1] = space->regions.items[1].first_body = 0;
        space->run_ends.items[2] = joints;
        space->run_ends.items[3] = count;
    }
    for (uint32_t index = 1; index < space->regions.count; index++) {
        region *made = &space->regions.items[index];
        made->first_stage = space->stages.count;
        bool joined = schedule_run(&work, 2 * index);
        made->joint_stages = space->stages.count - made->first_stage;
        if (!joined || !schedule_run(&work, 2 * index + 1))
            return false;
        made->stage_count = space->stages.count - made->first_stage;
    }
    return true;
}

/* A building at rest, or a cloth, is the same group from step to step. Nothing but its bodies and links decides its
 * schedule, so long as nothing is driven. */
static bool is_scheduled(const native *self, const group *solved, const workspace *space) {
    const group *last = &space->scheduled;
    size_t links = (size_t)solved->link_count[JOINTS] + solved->link_count[CONTACTS];
    return last->body_count == solved->body_count && last->link_count[JOINTS] == solved->link_count[JOINTS] &&
           last->link_count[CONTACTS] == solved->link_count[CONTACTS] && !self->driven.count &&
           !memcmp(space->bodies.items, &self->plan.bodies.items[solved->first_body],
                   solved->body_count * sizeof(uint32_t)) &&
           !memcmp(space->scheduled_links.items, &self->plan.links.items[solved->first_link[JOINTS]],
                   links * sizeof(link_ends));
}

bool schedule_group(native *self, const group *solved, uint32_t lanes, workspace *space) {
    size_t links = (size_t)solved->link_count[JOINTS] + solved->link_count[CONTACTS];
    if (!is_scheduled(self, solved, space)) {
        space->scheduled = (group){.body_count = 0};
        if (!make_schedule(self, solved, lanes, space, &space->layout))
            return false;
        if (space->layout.depth && !self->driven.count) {
            if (!ARRAY_RESERVE(self->allocator, space->scheduled_links, links))
                return false;
            memcpy(space->scheduled_links.items, &self->plan.links.items[solved->first_link[JOINTS]],
                   links * sizeof(link_ends));
            space->scheduled = *solved;
        }
    }
    if (solved->link_count[JOINTS])
        survey_joints(self, space);
    return true;
}
