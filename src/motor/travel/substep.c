#include "motor/travel/substep.h"

#include "motor/move/depenetrate.h"
#include "motor/stages/classify.h"
#include "motor/stages/progress.h"
#include "motor/stages/repeated_fall.h"
#include "motor/stages/slide.h"
#include "motor/stages/snap_down.h"
#include "motor/stages/stand.h"
#include "motor/stages/step_up.h"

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

/* False if the character is stopped dead. */
static bool move_on_ground(MoveContext *context, vec3s move, SubstepEnd *end) {
    vec3s guess = slide_on_characters(context, move);
    /* Walls cannot open a way that other characters have closed. */
    if (!makes_progress(guess, move, MIN_SLIDE_PROGRESS)) return false;
    SlideResult slid = slide(context, move, guess, end);
    bool stepped = (slid != SLIDE_CONVERGED || is_blocked_by_step(context, move, end)) &&
                   step_up(context, move, end);
    /* After an oscillation, to go either way would be to come back on the next tick. */
    if (slid == SLIDE_FAILED && !stepped) slide_from_start(context, move, end);
    bool gets_on = finish_on_ground(context, move, end) &&
                   (end->supported || !repeats_fall(context, move)) &&
                   !is_rebound(context, move, end->position);
    return gets_on || go_straight_if_free(context, move, end) ||
           (move.y != 0 && go_straight_if_free(context, horizontal(move), end));
}

static void move_in_air(MoveContext *context, vec3s move, SubstepEnd *end) {
    if (slide(context, move, move, end) != SLIDE_CONVERGED) slide_from_start(context, move, end);
    /* A wedge would take back the error of the tangents that the last substep ended on. */
    if (glms_vec3_dot(end->position, move) < 0 &&
        within(end->position, glms_vec3_zero(), NUDGE_TOLERANCE))
        end->position = glms_vec3_zero();
}

/* A shortcut: a character that presses into a dead end asks the same question on every tick. The
 * answer is kept while it is `resting`, unless other characters have a part in it. */
static bool move_on_ground_unless_blocked(MoveContext *context, vec3s move, SubstepEnd *end) {
    MotorCache *cache = &context->motor->cache;
    bool may_remember = cache->resting && is_alone(context);
    if (may_remember && vec3_equal(move, cache->blocked)) return false;
    if (move_on_ground(context, move, end)) return true;
    if (may_remember) cache->blocked = move;
    return false;
}

bool substep(MoveContext *context, vec3s move, SubstepEnd *end) {
    if (!motor_grounded(context->motor)) {
        move_in_air(context, move, end);
    } else if (!move_on_ground_unless_blocked(context, move, end)) {
        stand(context, motor_snap_distance(context->motor));
        return false;
    } else if (!end->supported) {
        note_fall(context);
    }
    classify_ground(context, move, end);
    context_advance(context, end->position);
    return true;
}
