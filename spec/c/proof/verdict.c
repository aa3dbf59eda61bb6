/* What a trial found: its first fault, and counts of what it tried. */
#include "trial.h"

#include <inttypes.h>

const char *const feature_names[FEATURE_COUNT] = {"shapes", "resizing", "one-way", "pushing"};

const char *const fault_names[FAULT_COUNT] = {
    "none",
    "not finite",
    "inside geometry",
    "inside a character",
    "through a surface",
    "moved too far",
    "drift at rest",
    "stuck",
    "shaking",
    "waiting for no one",
    "sunk into a one-way body",
    "popped out of a one-way body",
    "crushed by a one-way body",
    "wrong drop",
    "changed by a cache",
};

void report_fault(Trial *trial, const Actor *actor, Fault fault, double amount) {
    const Motor *motor = &actor->motor;
    Verdict *verdict = &trial->verdict;
    if (verdict->fault) return;
    verdict->fault = fault;
    verdict->tick = trial->tick + 1;
    verdict->character = motor->id;
    snprintf(verdict->detail, sizeof verdict->detail, "%.4g at (%.3f, %.3f, %.3f), %s%s%s%s%s",
             amount, motor->position.x, motor->position.y, motor->position.z,
             motor_grounded(motor) ? "grounded" : "in the air",
             motor->shape.count > 1 ? ", several capsules" : "", motor->crushed ? ", crushed" : "",
             trial->colliding ? ", colliding" : "",
             space_has_moving_bodies(trial->space) ? ", moving bodies" : "");
}

void verdict_print(FILE *out, uint64_t seed, const Level *level, const Verdict *verdict) {
    fprintf(out, "seed %" PRIu64 " in %s, tick %d, character %u: %s: %s", seed,
            level ? level->path : "a yard", verdict->tick, verdict->character,
            fault_names[verdict->fault], verdict->detail);
    for (int i = 0; i < FEATURE_COUNT; i++)
        if (verdict->features >> i & 1) fprintf(out, ", %s", feature_names[i]);
    fputc('\n', out);
}

void verdict_add(Verdict *total, const Verdict *verdict) {
    total->character_ticks += verdict->character_ticks;
    total->grounded_ticks += verdict->grounded_ticks;
    total->resting_ticks += verdict->resting_ticks;
    total->blocked_ticks += verdict->blocked_ticks;
    total->crushed_ticks += verdict->crushed_ticks;
    total->waiting_ticks += verdict->waiting_ticks;
    total->one_way_ticks += verdict->one_way_ticks;
    total->drops += verdict->drops;
    total->resizes += verdict->resizes;
    total->deepest = fmax(total->deepest, verdict->deepest);
}
