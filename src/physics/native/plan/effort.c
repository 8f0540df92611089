/* Chooses each island's solver, from that island alone.
 *
 * The iterative solver's constraints are springs whose stiffness grows with the square of the number of sub-steps, so
 * its error is known in advance from the loads. An island's sag is twice its elastic energy over the load that causes
 * it (Clapeyron's theorem), from the last step's forces or, before there are any, from its heaviest load and lightest
 * mass. Its shock is how far a heavy body's impact would compress it. The island gets the lowest tier that is within
 * its tolerance, or the direct solver where that is cheaper or no tier will do. */
#include "physics/native/plan/effort.h"

#include "physics/native/plan/inner_steps.h"
#include "physics/native/plan/lookup.h"

/* s^2: h^2 d / B, as in iterative/wide/soft.h. A tier's spring yields by this times its load over its effective
 * mass. */
static float compliance(const native *self, uint32_t index, bool of_joint) {
    tier chosen = TIERS[index];
    float substep = self->seconds / (float)chosen.substeps;
    return substep * substep * chosen.decay / (of_joint ? chosen.joint_baumgarte : chosen.baumgarte);
}

static float path_depth(const island *judged) { return minf((float)judged->bodies - 1, DEEPEST_PATH); }

/* How many contacts an impact can press together beyond its own. */
static float onward_depth(const island *judged) { return maxf(path_depth(judged) - !judged->carried.supports, 0); }

static float like_ratio(const island *judged) { return judged->holds ? 2 * LIKE_MASSES : LIKE_MASSES; }

/* In m/s^2: what the heaviest load would give the lightest body, beyond what a like mass would. */
static float excess_load(const native *self, const island *judged) {
    return maxf(judged->heaviest_load / judged->least_mass - like_ratio(judged) * vec3_length(self->gravity), 0);
}

/* In m^2/s^2: the same for the hardest impact's mass times speed squared. */
static float excess_impact(const island *judged) {
    const island_load *carried = &judged->carried;
    return maxf(
        carried->impact / judged->least_mass - like_ratio(judged) * carried->impact_speed * carried->impact_speed, 0);
}

static bool has_unlike_masses(const native *self, const island *judged) {
    return excess_load(self, judged) > 0 || excess_impact(judged) > 0;
}

/* m/s: the sum of its bodies' speeds beyond the slowest's, so that what rides on a train counts as still. */
static float relative_speeds(const island *judged) {
    return maxf(judged->speed_sum - (float)judged->bodies * judged->least_speed, 0);
}

/* At least this many of its bodies move against the slowest. */
static float moving_bodies(const island *judged) {
    float spread = judged->most_speed - judged->least_speed;
    return spread > MOVING_SPEED ? relative_speeds(judged) / spread : 0;
}

/* Too large to be a small system, but so high for its foot that it sways as one, and any sag would tip it. */
static bool is_tower(const island *judged) {
    uint32_t supports = judged->carried.supports, contacts = judged->carried.constraints - judged->carried.joints;
    return judged->pieces > SMALL_SYSTEM && judged->bodies <= HEAP_BODIES && supports &&
           contacts >= TOWER_CONTACTS * supports;
}

/* Whether few of its contacts are likely to open, close or slip in a step. Each such change costs the direct solver
 * rounds. */
static bool is_orderly(const island *judged) {
    uint32_t contacts = judged->carried.constraints - judged->carried.joints;
    return moving_bodies(judged) <= FEW_BODIES || 2 * contacts <= judged->carried.joints || is_tower(judged);
}

/* In a large heap that moves, the heaviest body seldom lies on the lightest, so only measured loads count. */
static bool is_disordered(const island *judged) { return judged->pieces > SMALL_SYSTEM && !is_orderly(judged); }

/* What an island may err by, in m. */
typedef struct tolerances {
    float sag, gap, penetration;
} tolerances;

/* An error does not show in a heap that moves further than that in a step. A few unlike masses would still crush. */
static tolerances tolerances_of(const native *self, const island *judged) {
    float scale = minf(judged->radii / (float)judged->bodies / (float)FULL_SIZE_RADIUS, 1);
    bool orderly = is_orderly(judged), heap = is_disordered(judged) || judged->bodies > HEAP_BODIES;
    float motion = relative_speeds(judged) / (float)judged->bodies * self->seconds;
    float blur = heap ? motion : orderly || has_unlike_masses(self, judged) ? 0 : minf(motion, HEAP_SAG);
    float deepest = THIN_PENETRATION_SHARE / maxf(judged->thinness, 1);
    float sag = SAG_TOLERANCE * sqrtf(maxf((float)judged->carried.constraints / SMALL_ISLAND, 1));
    float gap = sag * minf(GAP_TOLERANCE * sqrtf((float)judged->pieces), 1);
    return (tolerances){
        scale * minf(sag, HEAP_SAG) + blur, scale * minf(gap, HEAP_SAG) + (orderly ? 0 : minf(blur, HEAP_SAG)),
        island_is_thin(judged) ? minf(scale * MOST_PENETRATION + blur, deepest) : scale * MOST_PENETRATION + blur};
}

/* `sag` and `gap` are stresses, in m/s^2: loads over the effective masses that carry them, which a tier's compliance
 * turns into lengths. `impact` is in m^2/s^2. */
typedef struct demand {
    float sag, gap, impact;
} demand;

/* Twice the elastic energy is the compliance times sum(F^2 / m), the strain. By Clapeyron's theorem it is also the load
 * times the sag. */
static demand measured_demand(const island *judged, tolerances allowed) {
    const island_load *carried = &judged->carried;
    float sag = carried->strain / maxf(maxf(judged->load, carried->force), TINY_FLOAT);
    if (judged->bodies <= HEAP_BODIES)
        sag = maxf(sag, carried->worst_contact * allowed.sag / allowed.penetration);
    return (demand){sag, carried->worst_joint, 0};
}

/* A load like the lightest body's own weight builds up slowly enough to be measured. */
static float expected_sag(const native *self, const island *judged) {
    const island_load *carried = &judged->carried;
    float stress = is_disordered(judged) ? 0 : excess_load(self, judged) * CORNER_RESPONSE * path_depth(judged);
    if (2 * carried->unloaded <= carried->constraints || !carried->supports)
        return stress;
    /* While most constraints carry nothing yet, the island is taken for even columns on its supports. */
    float per_support = 1 / (float)carried->supports, column = ((float)judged->bodies - 1) * per_support;
    return stress + judged->load * per_support * column / judged->least_mass;
}

static float with_memory(float now, float remembered) {
    return minf(maxf(now, minf(PEAK_MEMORY * remembered, maxf(2 * now, SAG_MEMORY * remembered))), MOST_FORCE);
}

/* A tall heap swings on its springs, to twice its sag. Stiffening them at the bottom of each swing would keep it going
 * for ever, so it keeps its tier through that. */
static float swing_allowance(const island *judged) {
    bool swings = judged->bodies > SMALL_SYSTEM && judged->remembered_sag > 0 && 2 * judged->most_speed > SLEEP_SPEED;
    return swings && judged->tier == judged->last_tier ? 2 : 1;
}

/* A mass M at the speed v compresses n springs in a row, each of stiffness m / compliance, by v sqrt(n compliance M /
 * m). Bodies of like mass pass an impact along instead. */
static bool is_enough(const native *self, const island *judged, demand asked, tolerances allowed) {
    const island_load *carried = &judged->carried;
    float strictness = judged->tier < judged->last_tier ? TIER_HYSTERESIS : 1;
    float softness = compliance(self, judged->tier, false), shock = SHOCK_TOLERANCE * strictness * allowed.sag;
    float slenderness = carried->supports && judged->bodies <= HEAP_BODIES
                            ? (float)judged->bodies / (float)carried->supports / SLENDER_COLUMN
                            : 0;
    float own_impact = island_is_thin(judged) ? carried->impact_speed * carried->impact_speed : 0;
    return own_impact * softness <= allowed.penetration * allowed.penetration &&
           asked.sag * softness * (1 + slenderness * slenderness) <=
               strictness * swing_allowance(judged) * allowed.sag &&
           asked.gap * compliance(self, judged->tier, true) <= strictness * allowed.gap &&
           asked.impact * onward_depth(judged) * softness <= shock * shock;
}

/* Raises the island's tier until it is enough, or until the next would pass the cap. Returns whether it is enough. */
static bool raise_tier(const native *self, island *judged, demand asked, tolerances allowed, uint32_t most_substeps) {
    for (; !is_enough(self, judged, asked, allowed); judged->tier++)
        if (judged->tier + 1 == TIER_COUNT || TIERS[judged->tier + 1].substeps > most_substeps)
            return false;
    return true;
}

static uint32_t substep_cap(const island *judged, uint32_t work) {
    return HEAP_SUBSTEPS + work / judged->carried.constraints;
}

/* Returns whether the tier is enough. */
static bool choose_tier(const native *self, island *judged) {
    tolerances allowed = tolerances_of(self, judged);
    demand asked = measured_demand(judged, allowed);
    float bodies = (float)judged->bodies;
    judged->sag = asked.sag = with_memory(maxf(asked.sag, expected_sag(self, judged)), judged->remembered_sag / bodies);
    judged->gap = asked.gap = with_memory(asked.gap, judged->remembered_gap / bodies);
    uint32_t ceiling = substep_cap(judged, ISLAND_WORK);
    ceiling = ceiling < USUAL_SUBSTEPS ? ceiling : USUAL_SUBSTEPS;
    judged->tier = 0;
    bool bears = raise_tier(self, judged, asked, allowed, ceiling);
    asked.impact = excess_impact(judged);
    return (asked.impact == 0 || raise_tier(self, judged, asked, allowed, ceiling) || is_disordered(judged)) && bears;
}

/* n contacts between two bodies are n times as stiff as one, with no more damping. So they would throw back a body
 * that strikes, and let a stack of such bodies sway. */
static bool is_overstiff(const island *judged) {
    bool strikes =
        judged->carried.impact_speed > HARD_IMPACT_SPEED && judged->repeats && judged->bodies <= SMALL_MACHINE;
    return strikes || (judged->bodies > FEW_BODIES && judged->repeats >= MOST_REPEATS * judged->bodies);
}

/* A large one must be mostly joints, as a clockwork is, or mostly still, as a row of balls is. */
static bool fits_inner_steps(const island *judged) {
    return judged->bodies <= HEAP_BODIES &&
           (judged->pieces <= SMALL_SYSTEM || is_orderly(judged) || 2 * judged->carried.joints >= judged->bodies);
}

/* Settles its inner steps, and returns whether those or its spin need the direct solver. */
static bool is_fast(const native *self, island *judged) {
    judged->heaped = !fits_inner_steps(judged);
    /* Bodies that lean on each other take an impact together, and nobody could follow one through a disordered heap. */
    judged->timed = judged->pieces <= FEW_PIECES || island_is_free(judged) || (!judged->stacked && is_orderly(judged));
    judged->inner_steps = judged->heaped ? 0 : inner_steps_for(self, judged);
    bool alone = judged->bodies <= SMALL_MACHINE;
    float followed = judged->twisted || (judged->carried.constraints && alone) ? 0 : alone ? FREE_TURN : INFINITY;
    return judged->inner_steps || (!judged->heaped && judged->tumbling > followed);
}

void effort_choose(const native *self, island *judged) {
    const island_load *carried = &judged->carried;
    if (judged->stored || island_sleeps(self, judged))
        return;
    if (is_fast(self, judged))
        judged->most_products = MOST_PRODUCTS;
    if (!carried->constraints)
        return;
    bool orderly = is_orderly(judged), small = judged->pieces <= SMALL_SYSTEM;
    judged->overloaded =
        !choose_tier(self, judged) && (judged->bodies <= SMALL_SYSTEM || orderly || has_unlike_masses(self, judged));
    /* A change of solver would disturb an island that rests. */
    bool rests = judged->last_tier == TIER_COUNT && judged->most_speed < MOVING_SPEED;
    /* Springs give an impact back, and pass it on only a few bodies in a step. */
    bool struck = carried->impact_speed > HARD_IMPACT_SPEED && onward_depth(judged) > 0 &&
                  judged->least_speed < MOVING_SPEED && moving_bodies(judged) < FEW_BODIES;
    /* A lone machine's joints would gape by about a sub-step's travel as it lands. */
    bool lands =
        judged->pieces == 1 && judged->holds &&
        carried->impact_speed * self->seconds > SHOCK_TOLERANCE * SAG_TOLERANCE * (float)TIERS[judged->tier].substeps;
    bool costly = (orderly || judged->pieces == 1) && TIERS[judged->tier].substeps > CHEAP_SUBSTEPS;
    bool fits = small || (judged->pieces <= HEAP_BODIES && !judged->unstoppable && !self->retrying);
    if (judged->most_products || ((rests || judged->overloaded || (struck && !small && !judged->holds)) && fits) ||
        (small && judged->demanding) || (is_overstiff(judged) && (small || (fits && orderly))))
        judged->most_products = MOST_PRODUCTS;
    else if ((small && (struck || lands || costly)) || (judged->holds && judged->bodies <= SMALL_MACHINE))
        judged->most_products = CHEAP_PRODUCTS;
}

void effort_choose_for_rest(const native *self, island *judged) {
    if (judged->systems)
        judged->overloaded = !choose_tier(self, judged);
    /* Against something that nothing stops, stiffer springs would only throw harder. */
    if (judged->overloaded && excess_load(self, judged) > 0 && !judged->unstoppable)
        raise_tier(self, judged, (demand){judged->sag, judged->gap, 0}, tolerances_of(self, judged),
                   substep_cap(judged, OVERLOADED_WORK));
    while (judged->tier + 1 < TIER_COUNT && TIERS[judged->tier].substeps < judged->substeps)
        judged->tier++;
}
