#include "motor/travel/substep.h"

#include "motor/move/depenetrate.h"
#include "motor/stages/classify.h"
#include "motor/stages/slide.h"
#include "motor/stages/snap_down.h"
#include "motor/stages/stand.h"
#include "motor/stages/step_up.h"
#include "motor/state/velocity.h"

/* In m/s: a faster rebound is momentum, and is kept. */
#define MAX_REBOUND_SPEED 1.0f

/* Two walls can turn a velocity back against the input. If what is left of it is so slight that the
 * input would undo it in two ticks, it is dropped, or the character would rock in the corner. */
static bool is_rebound(const MoveContext *context, vec3s position) {
    const Motor *motor = context->motor;
    float dt = (float)motor->derived.dt;
    float slight = glm_min(2 * motor->params.acceleration * dt, MAX_REBOUND_SPEED) * dt;
    return context->steered && horizontal_length(position) < slight &&
           dot_level(position, to_local(context, velocity_wanted(motor))) < 0;
}

/* A blocked character that has lost its support may only slide back down what blocked it. It would
 * then walk off again, and again. */
static bool would_fall_back(MoveContext *context, vec3s move, vec3s position) {
    return context->motor->params.use_gravity && was_blocked(position, move) &&
           predict_landing(context, &position) &&
           !makes_progress(position, move, MIN_STEP_PROGRESS);
}

/* Snaps down if the end has no support. False if the character had better stay where it is. */
static bool finish_on_ground(MoveContext *context, vec3s move, SubstepEnd *end) {
    if (end->supported) return makes_progress(end->position, move, MIN_SLIDE_PROGRESS);
    if (!makes_progress(end->position, move, MIN_STEP_PROGRESS)) return false;
    snap_down(context, move, motor_snap_distance(context->motor), end);
    return makes_progress(end->position, move, MIN_STEP_PROGRESS) &&
           (end->supported || !would_fall_back(context, move, end->position));
}

/* The slide keeps to the floor, which can close a way that is open a little higher up, as over a
 * crack. So that a character is never stuck, a way that is free for the longest substep is taken.
 */
static bool go_straight_if_free(MoveContext *context, vec3s move, SubstepEnd *end) {
    if (!is_free(context, glms_vec3_scale_as(move, max_substep(context)), TOUCH) ||
        !is_free(context, move, TOUCH))
        return false;
    *end = (SubstepEnd){.position = move};
    return finish_on_ground(context, move, end);
}

static bool walk(MoveContext *context, vec3s move, SubstepEnd *end) {
    bool slid = slide(context, move, end);
    if (!slid) *end = (SubstepEnd){0};
    bool stepped = (!slid || is_blocked_by_step(context, move, end)) && step_up(context, move, end);
    if (!slid && !stepped) slide_from_start(context, move, end);
    return finish_on_ground(context, move, end) || go_straight_if_free(context, move, end) ||
           (move.y != 0 && go_straight_if_free(context, horizontal(move), end));
}

static void fly(MoveContext *context, vec3s move, SubstepEnd *end) {
    if (!slide(context, move, end)) slide_from_start(context, move, end);
}

/* A character that presses into a dead end asks the same question on every tick. The answer is kept
 * for as long as it is `resting`, unless it depends on other characters or on the input. */
static bool is_known_to_be_blocked(const MoveContext *context, vec3s move) {
    const MotorCache *cache = &context->motor->cache;
    return cache->resting && vec3_equal(move, cache->blocked) && is_alone(context);
}

bool substep(MoveContext *context, vec3s move, SubstepEnd *end) {
    Motor *motor = context->motor;
    if (!motor_grounded(motor)) {
        fly(context, move, end);
    } else if (is_known_to_be_blocked(context, move)) {
        return false;
    } else {
        bool gains = walk(context, move, end);
        if (!gains && motor->cache.resting && is_alone(context)) motor->cache.blocked = move;
        if (!gains || (was_blocked(end->position, move) && is_rebound(context, end->position))) {
            stand(context, motor_snap_distance(motor));
            return false;
        }
    }
    classify_ground(context, move, end);
    context_advance(context, end->position);
    return true;
}
