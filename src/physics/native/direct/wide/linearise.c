/* The lines of locks, stops, motors and springs. */
#include "physics/native/direct/wide/linearise.h"

#include "physics/native/direct/rows/rows.h"

/* The row's share of the lighter body, in kg or kg m^2. */
KERNEL double row_mass(const constraint *it, const row *of) { return it->mass * of->lever * of->lever; }

/* Contacts may grow stiffer than joints, so that a joint that disagrees with the ground gives way, and not the
 * ground. */
KERNEL double most_penalty(const direct_system *system, const constraint *it) {
    return system->mass * (it->contact ? MOST_CONTACT_PENALTY : MOST_JOINT_PENALTY);
}

KERNEL double penalty_speed(const constraint *it) {
    return between(PLAY_SHARE * it->play, PENALTY_SPEED, MOST_PENALTY_SPEED);
}

/* kg: the slope at which this impulse, in N s, would make the row yield at the penalty speed. */
KERNEL double penalty_for(const direct_system *system, const constraint *it, double impulse) {
    return lesser(
        greater(impulse, LEAST_PENALTY * PENALTY_SPEED * (it->play > PENALTY_SPEED ? it->turning_mass : it->mass)) /
            penalty_speed(it),
        most_penalty(system, it));
}

/* No slope is steeper than the penalty, so INFINITY asks for a rigid row. */
KERNEL void set_line(const direct_system *system, const constraint *it, row *set, double offset, double slope) {
    double penalty = greater(it->penalty, penalty_for(system, it, fabs(offset) / set->lever));
    set->offset = offset;
    set->slope = lesser(slope, penalty * set->lever * set->lever);
}

KERNEL void set_spring(row *spring, double impulse) {
    bool bounded = impulse <= spring->least || impulse >= spring->most;
    spring->offset = bounded ? between(impulse, spring->least, spring->most) : spring->multiplier;
    spring->slope = bounded ? 0 : spring->penalty;
}

/* A stop has no upper bound to draw a chord to, so while it is being passed it grows stiffer by STOP_GROWTH. */
KERNEL void set_chord(const direct_system *system, const constraint *it, row *set, double impulse, double speed) {
    double held = between(impulse, set->least, set->most), headroom = speed > 0 ? held - set->least : set->most - held;
    if (set->model == MODEL_STOP && speed <= 0)
        headroom = lesser(headroom, STOP_GROWTH * greater(held, -speed * row_mass(it, set)));
    set_line(system, it, set, held, headroom > 0 ? headroom / greater(fabs(speed), 1e-100) : 0);
}

KERNEL void guess_row(const direct_system *system, const constraint *it, row *guessed, double impulse) {
    double speed = guessed->speed - guessed->target;
    bool inside =
        impulse * (1 + IMPULSE_TOLERANCE) < guessed->most && impulse * (1 + IMPULSE_TOLERANCE) > guessed->least;
    if (guessed->model == MODEL_LOCK)
        set_line(system, it, guessed, guessed->multiplier = impulse * (1 - MULTIPLIER_DECAY), INFINITY);
    else if (guessed->model == MODEL_SPRING)
        set_spring(guessed, impulse * (1 + IMPULSE_TOLERANCE));
    else if (guessed->model == MODEL_LATERAL)
        guessed->offset = guessed->slope = 0;
    else if (inside && (guessed->model == MODEL_MOTOR || (speed < HOLDING_SPEED && row_is_closed(it, guessed))))
        set_line(system, it, guessed, impulse, INFINITY);
    else
        set_chord(system, it, guessed, guessed->model == MODEL_STOP && speed > HOLDING_SPEED ? 0 : impulse, speed);
    guessed->self_stress = 0;
    guessed->impulse = guessed->model == MODEL_SPRING ? impulse : guessed->offset;
}

void WIDE(rows_guess)(const direct_system *system, constraint *it) {
    double load = 0;
    it->play = 0;
    allow_play(system, it, it->before);
    for (const row *held = it->rows; it->joint && held < own_rows_end(it); held++)
        load = greater(load, fabs(held->force) * system->substep / held->lever);
    it->penalty = penalty_for(system, it, load);
    for (row *guessed = it->rows; guessed < own_rows_end(it); guessed++)
        guess_row(system, it, guessed, guessed->force * force_seconds(system));
}

/* The fastest that a lock gives way, in m/s. */
KERNEL double lock_yield(const constraint *it) {
    double yield = 0;
    for (const row *held = it->rows; it->joint && held < own_rows_end(it); held++)
        if (held->model == MODEL_LOCK)
            yield = greater(yield, fabs(held->speed - held->target) * held->lever);
    return yield;
}

KERNEL double spring_impulse(const row *spring) { return spring->multiplier - spring->penalty * spring->speed; }

/* A row that cannot grow stiffer is in a contradiction, and is left to yield. */
KERNEL bool is_met(const direct_system *system, const constraint *it, const row *judged, double slack, double speeds) {
    double speed = (judged->speed - judged->target) * judged->lever;
    if (judged->impulse < judged->least - slack || judged->impulse > judged->most + slack)
        return false;
    return fabs(speed) <= speeds ||
           (speed > 0 ? judged->impulse - judged->least : judged->most - judged->impulse) <= slack ||
           (speed < 0 && judged->slope >= most_penalty(system, it) * judged->lever * judged->lever);
}

bool WIDE(rows_are_met)(const direct_system *system, const constraint *it, double leniency) {
    double push = 0, speeds = leniency * SPEED_TOLERANCE;
    if (lock_yield(it) > speeds + it->play && it->penalty < most_penalty(system, it))
        return false;
    for (const row *point = it->rows; it->contact && point < own_rows_end(it); point++)
        push = greater(push, point->impulse);
    for (const row *judged = it->rows; judged < own_rows_end(it); judged++) {
        double slack = judged->model == MODEL_STOP ? IMPULSE_TOLERANCE * push + it->mass * judged->lever * PENALTY_SPEED
                                                   : IMPULSE_TOLERANCE * judged->most;
        if (judged->model == MODEL_SPRING && judged->most < INFINITY &&
            fabs(between(spring_impulse(judged), judged->least, judged->most) - judged->impulse) > leniency * slack)
            return false;
        if ((judged->model == MODEL_STOP || judged->model == MODEL_MOTOR) &&
            !is_met(system, it, judged, leniency * slack, speeds))
            return false;
    }
    return true;
}

bool WIDE(rows_are_struck)(const constraint *it) {
    for (const row *stop = it->rows; stop < own_rows_end(it); stop++)
        if (stop->model == MODEL_STOP && stop->slope == 0 && (stop->target - stop->speed) * stop->lever > HOLDING_SPEED)
            return true;
    return false;
}

/* An impact would travel one contact in each round. So once a stop is struck, every other that is closed and at rest
 * gets a slope too. */
KERNEL void revise_stop(const direct_system *system, const constraint *it, row *stop, bool struck) {
    double speed = stop->speed - stop->target;
    bool rests = stop->slope == 0 && fabs(speed) * stop->lever <= SPEED_TOLERANCE && row_is_closed(it, stop);
    if (struck && rests)
        set_line(system, it, stop, 0, STOP_GROWTH * row_mass(it, stop));
    else
        set_chord(system, it, stop, stop->impulse, speed);
}

void WIDE(rows_revise)(const direct_system *system, constraint *it, bool struck) {
    double yield = lock_yield(it);
    if (yield > SPEED_TOLERANCE + it->play)
        it->penalty = lesser(it->penalty * yield / penalty_speed(it), most_penalty(system, it));
    for (row *revised = it->rows; revised < own_rows_end(it); revised++) {
        if (revised->model == MODEL_LOCK)
            set_line(system, it, revised, revised->offset, INFINITY);
        else if (revised->model == MODEL_STOP)
            revise_stop(system, it, revised, struck);
        else if (revised->model == MODEL_MOTOR)
            set_chord(system, it, revised, revised->impulse, revised->speed - revised->target);
        else if (revised->model == MODEL_SPRING) /* from one bound it goes to the other by way of the slope */
            set_spring(revised, revised->slope == 0 && spring_impulse(revised) * revised->offset < 0
                                    ? 0
                                    : spring_impulse(revised));
    }
}
