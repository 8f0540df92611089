/* Every number that shapes the native back end's results, with its unit and its reason. Sizes of batches and caches,
 * slack in culling tests, and guards against dividing by zero stand beside their code. h is a sub-step; figures are for
 * 60 steps a second.
 *
 * "Empirical" marks a value that was chosen by trial on test scenes. Its comment then says what it does, and what
 * bounds it, but does not derive it. */
#ifndef SHOVE_NATIVE_CONSTANTS_H
#define SHOVE_NATIVE_CONSTANTS_H

/* ---- Ranges ---- */

/* m/s and rad/s. No body moves faster: these are the API's limits. */
#define MOST_SPEED 1e4f
#define MOST_SPIN 1e3f
/* N, and N m/s^2. No sound force comes near; they keep a hopeless one, and its square, finite in single precision. */
#define MOST_FORCE 1e18f
#define MOST_STRAIN 1e30f
/* N, or N s. Less counts as none, so that its square does not underflow. */
#define LEAST_FORCE 1e-15
/* No moment of inertia is less than this share of the three together. Single precision then inverts the tensor to
 * 6e-8 / 2e-5, or 0.3%. */
#define LEAST_MOMENT_SHARE 2e-5
/* m. Lengths below are for bodies of this radius and up, which is about a 30 cm cube's. Those marked "scaled" shrink in
 * proportion for smaller ones. Empirical. */
#define FULL_SIZE_RADIUS 0.25
/* N. A body's load is capped here, so that its square is finite in single precision. */
#define MOST_LOAD 2e19f
/* m/s and rad/s. Within a solve, velocities may pass the API's limits, but not so far that their products overflow. */
#define MOST_SOLVER_SPEED (2 * MOST_SPEED)
#define MOST_SOLVER_SPIN (100 * MOST_SPIN)
/* Damping times the step is capped here, where it stops any body, so that its cube is finite. */
#define MOST_DAMPING 1e6f
/* In any unit: where a search for a minimum starts, just under FLT_MAX; and the least divisor. */
#define HUGE_FLOAT 3e38f
#define TINY_FLOAT 1e-20f
/* What a point loses in single precision, as a share of its distance from the origin: twice FLT_EPSILON. */
#define POSITION_ROUNDING 2.4e-7f

/* ---- Sleep ---- */

/* An island sleeps once none of its points has been faster than SLEEP_SPEED, in m/s, for SLEEP_DELAY, in s. It has then
 * moved by under 1 cm. The delay is longer than a pendulum of 10 m stays that slow at the end of a 10 cm swing.
 * Empirical. */
#define SLEEP_SPEED 0.02f
#define SLEEP_DELAY 0.5f
/* m/s. Nothing will stop a body that touches nothing, so it sleeps only under about 4 cm an hour. Empirical. */
#define FREE_SLEEP_SPEED 1e-5f

/* ---- Collision ---- */

/* A contact exists from this far apart: a share of the thinner part's thickness, within limits in m. The least covers a
 * step's fall from rest, g t^2 = 2.7 mm. Empirical. */
#define MARGIN_SHARE 0.08f
#define MARGIN_LEAST 0.004f
#define MARGIN_MOST 0.02f
/* A box in the broad phase is fattened by a margin: a share of the part's size, up to a limit in m. More makes more
 * pairs, and less makes more searches. It is replaced once it is too small, or too large by this many margins.
 * Empirical. */
#define BOX_MARGIN_SHARE 0.1f
#define BOX_MARGIN_MOST 0.05f
#define MOST_BOX_MARGINS 4.0f
/* A cosine. A manifold hands its forces to the next if the normal has turned by less than 37 degrees. Empirical. */
#define SAME_CONTACT 0.8f
/* In grazing widths: how deep an advanced pair aims to overlap, so that the kernel sees faces and not a graze; the
 * least closing in a step that is worth an advance, in general and where a curved part slides past; and the overlap at
 * the step's end that can wait for the next step. Empirical. */
#define ADVANCE_DEPTH 4.0f
#define ADVANCE_LEAST 0.125f
#define ADVANCE_LEAST_CURVED 0.02f
#define BRUSH_DEPTH 0.5f
/* A ball rocks if its centre of mass is off its middle by this share of its radius. With less, one of 10 cm would gain
 * under 1% of its swing's energy in a second. */
#define LEAST_ECCENTRICITY 0.01f
/* m/s. Slower rocking is not followed, and so grows to this at most, which lets the body sleep. */
#define ROCKING_SPEED (SLEEP_SPEED / 4)

/* A moving body with more parts than this has a tree. With fewer, moving all their boxes costs less than searching.
 * Empirical. */
enum { LEAST_TREE_PARTS = 32 };
/* Its exposed parts are looked over once in this many steps. Empirical. */
enum { HIDING_STEPS = 16 };
/* From this depth on, a tree's parts are split by count, which bounds the recursion. */
enum { FREE_DEPTH = 32 };
/* A body that is one mesh counts as this share of its wall's half thickness. The wall's pieces may taper, and push to
 * the wrong side from less deep than a slab would. Empirical. */
#define MESH_WALL_SHARE 0.25f
/* The active pairs are sorted again once one in this many is new. Empirical. */
enum { PAIRS_PER_NEW_PAIR = 3 };
/* Parts that sense each other are swept if they move by this share of the thinner one's half thickness. With less, they
 * could only have grazed. Empirical. */
#define SENSOR_SWEEP_SHARE 0.1f

/* ---- Contact recycling and conservative advancement (narrow/wide) ---- */

/* In contact margins: how far a pair may move and keep its manifold. Flat faces stay right under a slide; a capsule's
 * contact moves along it, and a general curve's round it. A pair that has not touched yet is collided sooner, down to
 * the last share of that. Empirical. */
#define RECYCLE_FLAT 0.5f
#define RECYCLE_CAPSULES 0.01f
#define RECYCLE_CURVED 0.02f
#define LEAST_RECYCLE_SHARE 0.1f
/* A cosine. Of a mesh pair's manifolds, a patch replaces one whose normal is within 26 degrees. Empirical. */
#define SAME_PATCH 0.9f
/* A pair is advanced this often at most in a step. Empirical. */
enum { MOST_ADVANCES = 4 };
/* In grazing widths: the overlap that a curve aims at. It has no face to find, and deeper would miss a small step.
 * Empirical. */
#define CURVED_DEPTH 0.25f
/* m: two half thicknesses together. A pair that is thinner can change places in one step after a fall of 7 cm. */
#define THIN_PAIR 0.02f
/* A pair slides past if it moves this many times as fast as it closes, which is within 6 degrees. One that is advanced
 * to the step's end is turning away if it then closes at under this share of its first speed. Empirical. */
#define SLIDING_RATIO 10.0f
#define TURNING_AWAY_SHARE 0.9f
/* rad. If the parts turn against each other by the first in the rest of the step, or the larger one turns by the
 * second, a patch's points no longer tell when they meet. Empirical. */
#define BLIND_TURN 0.3f
#define BLIND_APPROACH_TURN 0.1f
/* A part that may turn by GUARDED_TURN in a step, in rad, gets a further point of contact, this share of its half
 * thickness from its middle. The centre of mass serves as that middle if it is within this share of the part's reach.
 * Empirical. */
#define GUARDED_TURN 0.5f
#define GUARD_DEPTH_SHARE 0.5f
#define GUARD_CENTER_SHARE 0.35f
/* rad in a step: from this turn on, a corner is followed along its arc (arcs.h). With less, its tangent strays by under
 * 0.5% of the radius. A plane is steady if it turns by a tenth of what the other body does. */
#define LEAST_ARC 0.1f
#define STEADY_SHARE 0.1f
/* A point whose gap is this share of its drop meets the plane at half the speed that it has now, or less. Empirical. */
#define NEAR_MISS 0.75f
/* Of the radius: how far within the circle through its corners a wheel's side may be. An octagon's is 0.076. */
#define ROUNDNESS 0.08f
/* m in a step: a faster part gets a patch for the facet ahead of it. Normals that share a patch are within 3 degrees,
 * so a shorter travel hides under two grazing widths. */
#define FAST_TRAVEL 0.08f
/* rad/s. Two loose builds within this ratio of sizes that turn against each other this fast have no seams mended.
 * Empirical. */
#define TUMBLING_SPIN 0.5f
#define LIKE_BUILD_SIZES 2.0f

/* ---- Last defences against tunnelling (continuous) ---- */

/* A part's core is kept this share of its half thickness from a wall, and is swept this share of that beyond its path's
 * end. Empirical. */
#define STANDOFF_SHARE 0.5f
#define SWEEP_OVERRUN 0.1f
/* m. A shorter path has no direction that single precision could give. */
#define LEAST_SWEEP 1e-6f
/* A core within this share of its half thickness from the centre of mass is not moved by a turn. Empirical. */
#define CENTERED_CORE_SHARE 0.01f
/* A cosine. A surface that faces within 60 degrees of a body's escape path is behind it, and not in its way.
 * Empirical. */
#define BEHIND 0.5f
/* In a crowd, a bounce widens a body's boxes by this share of its radius at most. Empirical. */
#define CROWD_MARGIN_SHARE 0.5f

/* ---- Assemblies ---- */

/* rad. A weld fuses once its frames agree to this, and to this many radii of the smaller body, scaled: up to 2.5 mm,
 * which covers frames that were typed to the millimetre. Until then it is a joint. */
#define FUSING_ANGLE 0.01
/* rad, and radii. A member that is no further than this from where its weld puts it is not moved: ten roundings. */
#define SNAPPING_ANGLE 1e-6
/* In radii: a weld turns as if its springs were this far from its anchor. That is so for a cube's face, a /
 * sqrt(12). */
#define WELD_LEVER_SHARE (1.0 / 3)
/* The loads in a lattice are found to this share of their size, in the norm of their elastic energy, within this many
 * steps of conjugate gradients. A solid cube of 8,000 blocks takes 42, and a wall of 10,000 takes 72. */
#define LOAD_TOLERANCE 0.003
enum { MOST_LOAD_STEPS = 240 };
/* A search that shows that all hold goes on until it is sure of this share of the strength that they have to spare,
 * which lets later steps do without one. Empirical. */
#define SETTLED_MARGIN 0.7
/* For each member: the most products of blocks in the part of that search that is solved exactly. They cost about as
 * much as the steps that they save. Empirical. */
enum { MOST_LOAD_PRODUCTS = 24 };
/* A bearing area's pressure is fitted this often. Each time about a third of the points lift off, so 1% may be left. */
enum { BEARING_ROUNDS = 12 };
/* A member of it leans on this many neighbours in turn: two span the plane, and two more take up most of what skew ones
 * leave. It stands by itself if its pressure's centre is right to this share of its size. Empirical. */
enum { LEANING_ROUNDS = 4 };
#define BALANCE_TOLERANCE LOAD_TOLERANCE
/* One that tips keeps the points up to this cosine behind its middle, so a line across its way stays whole: 15
 * degrees. Empirical. */
#define EDGE_COSINE 0.25
/* Steps of conjugate gradients between two looks at the error, which costs about two. */
enum { STEPS_PER_CHECK = 6 };
/* A point counts as pushed if it has this share of its bearing area's push. The fit of the pressure is regularised by
 * the second share of its moments, and takes a share down to the third as 0. All are far under LOAD_TOLERANCE. */
#define LEAST_PUSH_SHARE 1e-6
#define PRESSURE_REGULARIZATION 1e-8
#define PRESSURE_ROUNDING 1e-9
/* Points are one bearing area if their normals share a cell, of which there are this many to a unit: 7 degrees each.
 * Empirical. */
enum { NORMAL_CELLS = 8 };
/* A member that could only be relieved by lifting its neighbour counts that relief for this share. Empirical. */
#define LIFTING_SHARE 0.5

/* ---- Breaking ---- */

/* A step is solved again after at most this many breaks in a row, and a crack is followed through this many welds.
 * Empirical. */
enum { MOST_BREAK_ROUNDS = 32, MOST_CRACK_ROUNDS = 8 };
/* An island's first breaks in a step come one at a time: a bridge needs one for each end and one for its middle. If it
 * is still overloaded then, it is shattering, and all within SHATTER_SHARE of the worst go together, so that it needs
 * few rounds. A crack starts in all the welds within BREAK_TIE of the worst, which is about as well as loads are
 * known. Empirical. */
enum { SINGLE_BREAK_ROUNDS = 4 };
#define BREAK_TIE 0.98
#define SHATTER_SHARE 0.75
/* A member is struck if it takes this share of the hardest impact. Such members are punched out if their welds are
 * loaded to this share of the worst cut's: a point load bends a wall's foot up to about four times as hard as its own
 * place. Empirical. */
#define PUNCH_SHARE 0.25
/* An impact's pieces are rigid and fit their holes exactly, so they would wedge there and tear the rest apart, where
 * real ones crumble. So for this many steps, which is a tumble's worth, two of them that come together pass through
 * each other, for as long as they move faster than HARD_IMPACT_SPEED. That is unless the line between them is within
 * this cosine of the impact, which takes in a block's face and not its edge. Empirical. */
enum { CRUMBLING_STEPS = 15 };
#define IMPACT_COSINE 0.75f
/* m/s. A driven body that closes on a grounded member faster than this breaks what can break. It is a hundred times the
 * rounding of a speed of 100 m/s, at which one may slide past. */
#define CRUSHING_SPEED 1e-3f

/* ---- Contacts, in both solvers ---- */

/* A contact bounces if it closes faster than what presses it would make it in this many steps, so a body at rest never
 * hops; and faster than SLOWEST_BOUNCE, in m/s, which is four times the direct solver's SPEED_TOLERANCE. Empirical. */
#define BOUNCE_STEPS 3.0f
#define SLOWEST_BOUNCE 0.002f
/* m/s. A faster impact is a hard one. It is what a fall of BOUNCE_STEPS gives. */
#define HARD_IMPACT_SPEED 0.5f
/* Under even pressure, friction about the normal acts at the mean radius. A square's is 0.54 of its corners'. */
#define TWIST_LEVER 0.55f
/* m. A patch with a shorter lever is a point. Empirical. */
#define LEAST_LEVER 2e-4f
/* A body carries another round as a platform if its arm to their contact is this many times the other's, and it turns
 * by less than this in a step, in rad. The terms that are left out are then under 2%. */
#define PLATFORM_ARMS 2.0f
#define PLATFORM_TURN 0.2f
/* Errors that no load explains are taken out by position alone, from this depth on, in m, and no faster than this, in
 * m/s: a walking pace, at which bodies that start inside each other are seen to part and not to jump. Empirical. */
#define RECOVERY_SLOP 0.001f
#define RECOVERY_SPEED 2.0f
/* N. Every point of a patch has this weight besides its force, so that one without forces has its centre in the
 * middle. */
#define LEAST_POINT_WEIGHT 1e-12f

/* ---- Bodies that are in each other (overlap) ---- */

/* A body that is this many times the size of another is like the ground to it. Empirical. */
#define GROUND_RADII 2.0f
/* A body searches for escape paths from this many others at most. A search may take milliseconds, so a heap in one spot
 * would cost that times the square of its number. Empirical. */
enum { MOST_SEARCHES = 3 };
/* A contact that is shallower than this share of its part's thickness needs no search: even the path down is then the
 * cheapest, at its weight of 4. */
#define SHALLOW_SHARE 0.4f
/* Cosines, which the ODE back end shares: see collide/escape.h. */
#define OPPOSING ((float)ESCAPE_OPPOSING)
#define LEADING ((float)ESCAPE_LEADING)
/* The normals of this many of the deepest contacts are tried as escape paths. Empirical. */
enum { MOST_NORMALS = 3 };
/* Rounds of projection for the path that undoes all contacts at once. In a corner of 60 degrees each round leaves a
 * quarter of the error. */
enum { PROJECTION_ROUNDS = 3 };
/* A cosine. Directions within 2.5 degrees are one. Empirical. */
#define SAME_PATH 0.999
/* A sine. A path that climbs by over 30 degrees leads up. Empirical. */
#define UPWARD 0.5
/* In units of about 10 ns: a search's cap, and what each of its contacts adds to that. Empirical. */
enum { BASE_WORK = 300000, CONTACT_WORK = 5000 };
/* In depths of the deepest contact: a path this short may lead through anything, as it does round a corner.
 * Empirical. */
#define NEAR_DEPTHS 6.0
/* An overlap of under this share of a part's thickness is a tight fit, and takes no longer path. Empirical. */
#define FIT_SHARE 0.1
/* A body that is squeezed more slides out, by up to this many of its radii. Empirical. */
#define SLIDING_RADII 4.0
/* Between like bodies, a path straight up or down counts as longer than a level one by this many times its length.
 * Empirical. */
#define LEVEL_PREFERENCE 3.0
/* A cosine. A loaded contact within 60 degrees of straight overhead shows that its body is pressed up. Empirical. */
#define PRESSED_UP 0.5f
/* m: the depth of a contact that pushes along an escape path, at most. Recovery is at its full speed from here. A
 * deeper contact would only outweigh the body's others, and its joints. */
#define DEEPEST_PUSH (1.25f * BURIED_DEPTH)
/* A cosine. A body stands on what slopes by up to 45 degrees. Empirical. */
#define STANDING 0.7f
/* m. A closed mesh that faces outward may be a slab or a room. With a door's height under the body, or the body on its
 * bottom, it is a room. Empirical. */
#define HEADROOM 2.0f
/* m: how far a body looks up and down, which is the largest size of a shape. */
#define LONGEST_CAST 1e5f
/* This bounds the work for a large build: no more of its parts or pieces are cast at one target. Empirical. */
enum { MOST_SWEPT = 32 };
/* A sunken body's flight is followed for 3 s, along chords that stray from it by g t^2 / 8, or 8 cm on Earth. */
#define CHORD_SECONDS 0.25f
enum { FLIGHT_CHORDS = 12 };
/* A cosine. What is within 3 degrees of upright is a wall, and bears nothing. Empirical. */
#define LEAST_BEARING 0.05f
/* Rounds of the search for what a sunken body can land on. Each finds at least one more layer of the loose things that
 * lie on each other over a gap. Empirical. */
enum { MOST_LAYERS = 8 };
/* A machine of more bodies than this is taken to hang from something. Empirical. */
enum { MOST_JOINTED = 64 };
/* A body under a heightfield is falling if it has gained this share of a step's free fall. Empirical. */
#define FALLING_SHARE 0.5f

/* ---- Joints, in both solvers ---- */

/* rad. A narrower cone has no clear direction to push back along, so its swing is locked instead. */
#define NARROWEST_CONE 1e-3
/* Swing and twist are singular at half a turn of swing. Their rates are capped at this many times the spin, which they
 * reach 16 degrees before it. */
#define MOST_ANGLE_GAIN 10.0f
/* rad, and m. Joints between two bodies share an axis if they are within this angle of it, which is about what the eye
 * can place, and this gap, which covers anchors that were typed to the millimetre. Two pins further apart are nails.
 * Empirical. */
#define SHARED_AXIS_ANGLE 0.03
#define SHARED_AXIS_GAP 0.003

/* ---- Choosing an island's solver (plan/effort.c) ---- */

/* m, scaled. An island of up to SMALL_ISLAND constraints may sag by this in all, which is a pixel at 1 m. A larger one
 * may by the square root of its size more, as independent errors add up, and by HEAP_SAG at most. Empirical. */
#define SAG_TOLERANCE 0.0015f
#define SMALL_ISLAND 8.0f
#define HEAP_SAG 0.015f
/* In sag tolerances: a lone machine's gaps are repeated along its chains, so they must be smaller; a shock passes, so
 * it may be larger. Empirical. */
#define GAP_TOLERANCE (1.0f / 3)
#define SHOCK_TOLERANCE 3.0f
/* Joints in a row each show their own small gap, so their strain counts for this share of that of contacts.
 * Empirical. */
#define JOINT_STRAIN_SHARE 0.1f
/* m, scaled. In an island of up to HEAP_BODIES, one contact's penetration shows, and may be no deeper than this. A
 * larger one is never one system, unless joints make it that few pieces. Empirical. */
#define MOST_PENETRATION 0.003f
enum { HEAP_BODIES = 256 };
/* A body thinner than twice MOST_YIELD is penetrated by no more than this share of half its thickness, even in an
 * impact. Empirical. */
#define THIN_PENETRATION_SHARE 0.2f
/* A load is taken to pass through at most this many constraints in a row, since heaps spread it. Empirical. */
#define DEEPEST_PATH 16.0f
/* A column this many bodies high turns its sag into as much sway again. Empirical. */
#define SLENDER_COLUMN 15.0f
/* A tower has this many contacts for each one with the ground: two such columns' worth. A heap of 256 has about 12.
 * Empirical. */
enum { TOWER_CONTACTS = 30 };
/* Masses within this ratio are alike: on the lowest tier the heavier presses the lighter in by SAG_TOLERANCE. Among
 * joints, where masses differ more and penetration shows less, twice the ratio is. */
#define LIKE_MASSES 8.0f
/* An estimate that followed every ripple in the forces would hop between tiers, and the hops would feed the ripple. So
 * it falls by these factors in a step: while it is over twice the present one, and nearer. An island leaves a tier only
 * when its error on the one below is this share of the tolerance. Empirical. */
#define SAG_MEMORY 0.8f
#define PEAK_MEMORY 0.99f
#define TIER_HYSTERESIS 0.8f
/* An island's cap, in constraints times sub-steps: HEAP_SUBSTEPS for each constraint, and ISLAND_WORK besides, which
 * takes about 3 ms. Beyond USUAL_SUBSTEPS the direct solver is cheaper. An island that is being crushed, and is too
 * dense for that, has OVERLOADED_WORK instead. Empirical. */
enum { HEAP_SUBSTEPS = 8, ISLAND_WORK = 40960, USUAL_SUBSTEPS = 32, OVERLOADED_WORK = 5 * ISLAND_WORK };
/* While its contacts stay as they are, the direct solver costs about as much as this many sub-steps. It may take an
 * island of up to SMALL_SYSTEM pieces by choice, which is 2 ms at its worst. A piece is a machine, or a lone body.
 * Empirical. */
enum { CHEAP_SUBSTEPS = 12, SMALL_SYSTEM = 48 };
/* A machine of up to this many bodies, such as a pendulum or a door, is always solved directly, since its swing is
 * watched and must last. Empirical. */
enum { SMALL_MACHINE = 4 };
/* m/s. A body that is slower than a step's fall is all but still. An island is calm while at most FEW_BODIES are not:
 * one that strikes, and one that is struck. */
#define MOVING_SPEED 0.16f
enum { FEW_BODIES = 2 };
/* For each body: an island with this many contacts beyond the first between two bodies is too stiff for its damping.
 * A stack of tables has 3. Empirical. */
enum { MOST_REPEATS = 2 };
/* A joint is demanding if one of its masses is this many times another: the two bodies', or one body's own and what it
 * shows at the anchor. An iteration then takes out only about one part in this many of its error. Empirical. */
#define DEMANDING_RATIO 30.0f
/* The cap of a factorisation, in products of blocks for each body and constraint. A chain takes 1.5, a 16 by 16 net
 * about 30. An island that the iterative solver would hold too gets the lower one. Empirical. */
enum { MOST_PRODUCTS = 48, CHEAP_PRODUCTS = 6 };
/* A graph is not even ordered if it has this many loops and one more for every two bodies: a ladder passes, and a net
 * of 24 by 24, which is over the cap, does not. */
enum { FREE_LOOPS = 256 };
/* A system that is over its cap is tried again after this many steps, so that trying costs it under 2%. */
enum { DENSE_RETRY_STEPS = 120 };
/* A push at a cube's corner, along an edge, moves that corner about this many times as fast as one at its centre
 * would. */
#define CORNER_RESPONSE 3.0f
/* m/s^2. A smaller stress is forgotten: it is 1e-5 of a body's own weight, and would otherwise decay into denormals. */
#define LEAST_STRESS 1e-4f

/* ---- Inner steps (plan/turning.c, direct/inner.c) ---- */

/* rad. A part that turns by FAST_TURN in a step leaves its straight path by an eighth of its reach. It then gets inner
 * steps of INNER_TURN, which leave it by a fiftieth. */
#define FAST_TURN 0.5f
#define INNER_TURN 0.2f
/* rad. The iterative solver follows an anisotropic body in free flight up to this turn in a step. Empirical. */
#define FREE_TURN 1.5f
/* In its own thickness: how far a tooth may leave its straight path in an inner step. It is a tenth of a usual
 * backlash. One step may be four times as far out. Empirical. */
#define TOOTH_ERROR 0.02f
/* Bodies within this ratio of sizes may be links of a chain. Such a link slides by no more than its thickness in an
 * inner step, and swings on its load by no more than SPRING_PHASE. Empirical. */
#define LINK_SIZES 4.0f
/* A moving mesh is taken to have teeth as thick as this share of its reach. Empirical. */
#define MESH_TOOTH_SHARE 0.05f
/* rad. A track that bends a path by the angle x in each step takes pi x of its speed in a full circle. From twice this
 * angle, it gets inner steps of this one: 4%. */
#define INNER_BEND 0.0125f
/* m/s. Gravity bends a slower path by more than 2 INNER_BEND, and a body that hops along rough ground is no faster. */
#define TRACK_SPEED 3.0f
/* rad. A body that runs into something at a smaller angle is gliding along it, and has not landed. Empirical. */
#define GLIDING_BEND 0.05f
/* In a body's radii: the radius that a track is taken to have before it is known. Empirical. */
#define TIGHTEST_TRACK 5.0f
/* rad. A contact that bends a path by more than this at once is a wall, and no track. Empirical. */
#define MOST_BEND 0.5f
/* An island's cap: this many inner steps, which is 0.13 ms each; and, in inner steps times bodies, constraints and
 * pairs, LEAST_INNER_STEPS for each and INNER_WORK besides, which takes about 10 ms. Empirical. */
enum { MOST_INNER_STEPS = 128, LEAST_INNER_STEPS = 2, INNER_WORK = 16384 };
/* Once a system's step has done this much work (system_plan), its impacts are no longer timed. That is about 5 ms, and
 * passes an impact along a row of 60 balls. */
enum { IMPACT_WORK = 131072 };
/* An island of up to this many pieces has its impacts timed however they lie. Empirical. */
enum { FEW_PIECES = 16 };
/* In the speed at which an impact began. It has run into something immovable from the first, which is twice what
 * friction can turn aside in a rolling ball (1/7); and it has come back from the second, which no row of like balls
 * reaches. Empirical. */
#define GROUNDED_IMPACT 0.3
#define RETURNED_IMPACT 1.05
/* The share of its gap by which an impact may be overshot: three times what gravity adds to the slowest bounce. */
#define IMPACT_OVERSHOOT 0.5
/* A cosine. A contact hooks if it pulls within 45 degrees of the line between its bodies' centres. Empirical. */
#define HOOKING 0.7f
/* rad. A path that is bent by less is taken to be straight. Empirical. */
#define LEAST_BEND (INNER_BEND / 4)
/* A body whose moments of inertia agree to this share needs no inner steps for its tumbling. Empirical. */
#define ISOTROPY_TOLERANCE 1e-3f
/* An elastic body leans on another if their contact would give it MOVING_SPEED in this many steps, which is a quarter
 * of its weight. Empirical. */
#define LEANING_STEPS 4.0f
/* In an island's cap, this many pairs count as one body or constraint. Empirical. */
enum { PAIRS_PER_ITEM = 4 };

/* ---- The iterative solver ---- */

/* m or rad. Within this of touching, a one-sided constraint is already soft. A hard edge right at the resting point
 * would feed any vibration that crosses it. It is twice a resting body's own sag. */
#define CUSHION 0.0005f

/* The lowest tier has Box2D's default number of sub-steps. */
enum { TIER_COUNT = 9, LEAST_SUBSTEPS = 4 };

/* How a tier of the iterative solver works (iterative/wide/soft.h). In each iteration a constraint forgets the share
 * `decay` of its impulse, and asks to close the share `baumgarte` of its error in a sub-step. That makes it a spring of
 * angular frequency sqrt(baumgarte / decay) / sub-step on its effective mass (Catto's soft constraints). With two
 * iterations it stays stable under any load while `baumgarte` is below twice the decay, and the further below, the more
 * it damps. */
typedef struct tier {
    uint32_t substeps;
    float decay, baumgarte, joint_baumgarte;
} tier;

/* The higher tiers spend part of their stiffness on damping, so that a heavy body does not rebound from light ones. The
 * values are empirical. */
static const tier TIERS[TIER_COUNT] = {
    {LEAST_SUBSTEPS, 0.15f, 0.12f, 0.18f},
    {6, 0.15f, 0.12f, 0.18f},
    {8, 0.15f, 0.12f, 0.18f},
    {12, 0.15f, 0.105f, 0.18f},
    {16, 0.15f, 0.08f, 0.15f},
    {24, 0.15f, 0.05f, 0.12f},
    {32, 0.15f, 0.036f, 0.1f},
    {64, 0.13f, 0.018f, 0.06f},
    {128, 0.1f, 0.01f, 0.04f},
};

/* m or rad. A contact yields, and a joint corrects its error, by no more than this in a sub-step. So a violent impact
 * is rigid. They are MOST_PENETRATION and HEAP_SAG. */
#define MOST_YIELD MOST_PENETRATION
#define MOST_CORRECTION HEAP_SAG
/* m or rad. A spring is stretched by no more than LOAD_ALLOWANCE times what its load explains, plus this at the lowest
 * tier. An error beyond that holds no energy, and recovery takes out RECOVERY_SHARE of it in each step: under half, so
 * that a body with two such contacts does not overshoot. */
#define UNLOADED_DEFLECTION CUSHION
#define RECOVERY_SHARE 0.4f
/* m. Whatever its load, a contact's spring starts a step compressed by at most this; less on the higher tiers. That
 * limits the force in a jam to about 50 times the weight of the lighter body. Empirical. */
#define SKIN 0.01f
/* m. An overlap this deep, four margins, did not come from a load or an impact. Empirical. */
#define BURIED_DEPTH (4 * MARGIN_MOST)
/* A lever that has moved by d changes a response by about |d| sqrt(inverse inertia times the effective mass) of itself.
 * A joint's effective mass is found again when the square of that passes this, so it is within 10%. */
#define STALE_MASS 0.01f
/* rad. Of an angle's two limits, the further is left out of a step while it is this far off: 60 rad/s. Empirical. */
#define FAR_LIMIT 1.0f
/* rad. In a smaller turn, the step's torques are turned with the body, which bends them by under a degree. */
#define LEAST_TURN 0.015f
/* Iterations over one patch's points: for an impact that must end evenly, and in recovery. Each about halves the
 * error. */
enum { IMPACT_ITERATIONS = 10, RECOVERY_ITERATIONS = 3 };
/* Iterations of recovery over a group with buried bodies. One moves a push only a body or two through a heap.
 * Empirical. */
enum { BURIED_ITERATIONS = 4 };
/* Rounding makes what integration adds again drift from the impulses, and the drift would act as a force. So they are
 * applied afresh after this many sub-steps. Empirical. */
enum { SUBSTEPS_PER_WARM = 16 };
/* A spring may be stretched this many times as far as its load explains, since a sudden load doubles its deflection. A
 * point constraint may be stretched by the second factor times what it was in the last step; that one is empirical. */
#define LOAD_ALLOWANCE 2.0f
#define STRETCH_ALLOWANCE 1.5f
/* The higher tiers keep this share of SKIN at least. From JAM_DEPTH on, in m, an overlap is a jam, and they keep only
 * their own share. Empirical. */
#define LEAST_SKIN_SHARE 0.25f
#define JAM_DEPTH (1.5f * SKIN)
/* m. At a step's end, a point this near is still on the surface. In an impact, so is one within this share of a step's
 * approach besides. Empirical. */
#define RESTING_GAP (1.1f * CUSHION)
#define IMPACT_GAP_SHARE 0.02f
/* A response that is under this share of what it would be without locks is rounding, and not motion. Before a response
 * is inverted, the second share of its size is added to its diagonal: a hundred roundings of a float. */
#define LEAST_RESPONSE_SHARE 1e-4f
#define RESPONSE_REGULARIZATION 1e-5f
/* m^2. A joint's torque counts as a force at the end of its longer arm, or at 10 cm if that is more. Empirical. */
#define LEAST_SQUARED_ARM 0.01f
/* Sines of a swing. Under the first it has no axis in single precision, and under the second its angle is its sine. */
#define LEAST_SWING_SINE 1e-6f
#define SMALL_SWING_SINE 1e-3f
/* The share of the sum of a body's moments of inertia that is taken to cover its geometric stiffness. A cube's own
 * moment is a third. Empirical. */
#define OWN_INERTIA_SHARE 0.25f
/* A free turn takes this many rounds of Newton's method, and has failed if it multiplies the energy by more than this.
 * It is left out for a squared spin under the least, in 1/s^2, and for moments that agree to three roundings.
 * Empirical. */
#define GYROSCOPIC_GAIN 1.0001f
#define LEAST_SQUARED_SPIN 1e-6f
#define ISOTROPY_ROUNDING 3e-7f
enum { GYROSCOPIC_ROUNDS = 3 };
/* The colours of a region's constraints. Those with something immovable take the later ones, so that walls have the
 * last word. Those that find no free colour are solved one at a time, between the two kinds. Empirical. */
enum { OVERFLOW_COLOR = 47, COLOR_COUNT = 64 };
/* A group with fewer constraints than this gains nothing from being shared among threads. Empirical. */
enum { LEAST_SHARED_CONSTRAINTS = 1800 };
/* The smallest regions have about this many constraints or more, unless there are only two; smaller ones leave too many
 * batches half full. They are cut between runs of this many bodies. Empirical. */
enum { REGION_CONSTRAINTS = 1400, RUN_BODIES = 16 };

/* ---- The direct solver ---- */

/* rad. No jointed body turns further in a sub-step. RATTLE's error in a circle's period is that squared over 24, or
 * 0.3%. A system with joints takes at least the least, and the most follow 1,000 rad/s. */
#define MOST_SUBSTEP_TURN 0.26
enum { LEAST_JOINT_SUBSTEPS = 2, MOST_DIRECT_SUBSTEPS = 64 };
/* The cap on sub-steps times products of blocks, for each body and constraint: a chain may take the most. */
enum { MOST_STEP_PRODUCTS = 2 * MOST_DIRECT_SUBSTEPS };
/* rad. A spring that can ring gets sub-steps of this phase, at which its period is 2% long, if this many will do. */
#define SPRING_PHASE 0.5
enum { MOST_SPRING_SUBSTEPS = 16 };
/* m/s. A penalty is such that the constraint's last load would make it yield this fast, if its multiplier did not carry
 * that load: 2 micrometres in a step. */
#define PENALTY_SPEED 1e-4
/* A penalty is at least this many times the lighter body's mass, so that an impact of 5 m/s needs no raise; and at most
 * this many times the system's, so that doubles still see a gram beside a tonne. */
#define LEAST_PENALTY 1e4
#define MOST_JOINT_PENALTY 1e5
#define MOST_CONTACT_PENALTY 1e6
/* A joint's multipliers forget this share in each velocity update, or redundant rows would wind each other up. It then
 * creeps at this times PENALTY_SPEED, 7 mm an hour, which recovery takes out. Empirical. */
#define MULTIPLIER_DECAY 0.02
/* Joints are searched for self-stress if one carries this many times what all the bodies gain. A rope does once it is
 * within 3 degrees of straight. */
#define SELF_STRESS_RATIO 10.0
/* rad, and radii. Joints in a loop move freely while they agree to this, as welds fuse. */
#define MISALIGNMENT FUSING_ANGLE
/* m. They yield by no more in a sub-step: what hinges 1 mm out of line need in one of MOST_SUBSTEP_TURN. */
#define MOST_PLAY (1e-3 * MOST_SUBSTEP_TURN)
/* While they move, their penalty speed is this share of what that lets them yield, up to a limit in m/s. The least
 * penalty is then 100 times the lighter mass, so a change of load is still taken up within two velocity updates.
 * Empirical. */
#define PLAY_SHARE 0.1
#define MOST_PENALTY_SPEED 1e-2
/* A slim axle or flap has little inertia to carry it past a misalignment, so its penalty follows that inertia, down to
 * this share of its mass. The least penalty is then 4 times the mass, which still takes up 80% of a load in a velocity
 * update. Empirical. */
#define LEAST_TURNING_SHARE 0.04
/* Their self-stress is shed until it takes this share of the kinetic energy in a velocity update, 3% a minute, or this
 * often. Empirical. */
#define PLAY_TOLERANCE 4e-6
enum { PLAY_ROUNDS = 4 };
/* Self-stress is 1 / (1 + x) of a change in load, for x as in self_stress.c. Under this share, x is over 1: a true
 * load. */
#define BRAKING_SHARE 0.5
/* Parallel cranks are tied within this sine of their dead centre. Beyond it their rod's load has a lever of under 2.5
 * on them, and joints with play take it back without a jerk. A tie bears load, so where a joint can break it acts only
 * where that lever is over 10. Empirical. */
#define TIED_SINE 0.4
#define BREAKABLE_TIED_SINE 0.1
/* They are on their parallel branch if their angles and speeds agree to this share. Crossed ones differ by more, unless
 * they are over 9 times as long as their rod. */
#define BRANCH_SHARE 0.2
/* A crank is compared with this many others on its rod. Empirical. */
enum { CRANK_TRIES = 4 };
/* The longest lever that is allowed for. Recovery moves no point by more than this many times the error that it takes
 * out, and a contact starts a step with no more than this many times the forces that drive its system. Empirical. */
#define MOST_LEVERAGE 100.0
/* Recovery tries this many lengths, each the last over this. Empirical. */
enum { RECOVERY_TRIES = 3, RECOVERY_SHRINK = 4 };
/* The share of a system's kinetic energy that its constraints may add within a step. RATTLE's first velocity update
 * adds up to MOST_SUBSTEP_TURN squared over 8, which its last takes back; this is twice that. */
#define ENERGY_TOLERANCE (MOST_SUBSTEP_TURN * MOST_SUBSTEP_TURN / 4)
/* The share that its added inertias may take or give in a step, before that is begun again with more sub-steps. A
 * whip lasts a few steps, and then costs about 1%. Empirical. */
#define DAMPING_TOLERANCE 0.003
/* An angle counts as a length at its bodies' radius, or at this share of its system's extent if that is more: a
 * cantilever's joints have levers of half its length on average, and the extent may be twice its radius. */
#define LEAST_LEVER_SHARE 0.25
/* A pivot is at least this share of its entry before elimination: 50 roundings of a double. */
#define LEAST_PIVOT_SHARE 1e-14
/* A row meets its force model within this speed, in m/s, which is five times a penalty's own error, or within this
 * share of its impulse. Friction may be off by a larger share, which is still less than any coefficient is known to. */
#define SPEED_TOLERANCE (5 * PENALTY_SPEED)
#define IMPULSE_TOLERANCE 1e-3
#define FRICTION_TOLERANCE 0.01
/* m/s. A stop that parts more slowly than this is guessed to hold: half a step's fall. */
#define HOLDING_SPEED 0.08
/* m/s. A contact that sticks would yield at this speed if its whole limit came on it unforeseen, and its multiplier
 * then takes that over. So it slips once, by this times h: under 0.2 mm. Empirical. */
#define STICKING_SPEED 1e-2
/* A stop that is being passed grows this much stiffer in a round, so that four rounds span a gram to a tonne. */
#define STOP_GROWTH 30.0
/* A velocity update revises its lines freely for this many rounds, and ends after that many. Most take one to three.
 * Empirical. */
enum { BOLD_ROUNDS = 3, MOST_ROUNDS = 20 };
/* Geometric stiffness is stable while h^2 K is under 4 times the inertia. The matrix is made again at this many. */
#define STIFFNESS_SLACK 2.0
/* A speed of up to this many times its mean over the last step is steady. A swing's is, from two steps past its end.
 * Empirical. */
#define STEADY_RATIO 1.5
/* m, scaled. A gap under this is closed. It is a few roundings of a point 100 m from a floor's centre, so that the
 * corners of a resting box do not take turns. */
#define TOUCHING_GAP 5e-5
/* m, scaled. A joint's error is taken out from JOINT_SLOP on. A sub-step's curvatures are found again, up to
 * CURVATURE_ROUNDS times, while they would add more than CURVATURE_TOLERANCE to it. Empirical. */
#define JOINT_SLOP 1e-4
#define CURVATURE_TOLERANCE (JOINT_SLOP / 2)
enum { CURVATURE_ROUNDS = 3 };
/* In those tolerances: half a millimetre. A step that would still add more is begun again with this many times the
 * sub-steps, which divides the curvatures by 16. */
#define MOST_MISSED_CURVATURE 10.0
enum { SUBSTEP_GROWTH = 4 };
/* The cap of such a try, in sub-steps times bodies and constraints: about 2 ms to save energy, and 25 ms to keep a
 * joint closed, which is rare and shows more. */
enum { RETRY_WORK = 1024, TORN_RETRY_WORK = 12 * RETRY_WORK };
/* A free turn is iterated until a round changes its spin by less than this share of the whole change, or this often. A
 * round gains a factor of MOST_SUBSTEP_TURN / 2 or better. */
#define TUMBLE_TOLERANCE 1e-3
enum { TUMBLE_ROUNDS = 8 };
/* A driven body pushes with at most this many times what would move the system, to allow for levers. Empirical. */
#define JAM_MARGIN 4.0
/* Through joints, and against the ground, it may bring a system to this many times its own speed, or HARD_IMPACT_SPEED,
 * in the root mean square. A trailer that is towed over a kerb as high as two thirds of its axle needs over 4.
 * Empirical. */
#define DRIVER_LEVERAGE 6.0
/* 1/s. A contact that has let go keeps this share of its impulse as a force: too little to act, but it says where and
 * which way the impulse went. */
#define LEAST_KEPT_SHARE 1e-6
/* Rounds of curvatures end once one leaves more than this share of the last one's error. Empirical. */
#define CURVATURE_PROGRESS 0.5
/* After BOLD_ROUNDS, a limit of friction goes only this share of the way to its new value, so that it cannot swing to
 * and fro. Empirical. */
#define FRICTION_RELAXATION 0.5

/* ---- The prices of work (work.c) ---- */

/* In the units of `shove_backend_report`, for each pair, part, sub-step and so on in a step. Empirical: they follow
 * measured times. */
enum {
    PAIR_PRICE = 2,
    SENSING_PAIR_PRICE = 40,
    PART_PRICE = 4,
    SUBSTEP_PRICE = 1,
    TRIANGLE_PRICE = 2,
    BOX_TEST_PRICE = 4,
    SPRING_PRICE = 2,
    BLOCK_PRICE = 8,
    SYSTEM_PRICE = 25,
    MEMBER_PRICE = 1
};
/* For colliding one pair, by its route, before its hulls' edges are counted. */
enum {
    CAPSULES_PRICE = 3,
    BOXES_PRICE = 5,
    HULL_CAPSULE_PRICE = 15,
    HULLS_PRICE = 25,
    GENERAL_PRICE = 150,
    MESH_PRICE = 30,
    MESH_GENERAL_PRICE = 100
};

#endif
