#include "motor/stages/progress.h"

#include "motor/stages/crease.h"
#include "motor/state/velocity.h"

/* In metres: a shorter move is the rounding of a contact. */
#define MIN_MOVE 1e-6f

/* The sine of one degree. A character that meets a wall more squarely than that does not slide. */
#define MIN_SLIDE_SINE 0.01745f

/* The fraction of a move that must be made to leave a wedge. A wedge may hold a character only
 * while it presses in, which a fall straight down does not show. */
#define MIN_WEDGE_PROGRESS 0.1f

/* In m/s: a faster rebound is momentum, and is kept. */
#define MAX_REBOUND_SPEED 1.0f

/* A character may start inside a wall by the solver's tolerance. Being put back out is no loss, or
 * the first small move of a slow start along that wall would never be made. */
static vec3s without_recovery(vec3s position, vec3s move) {
    vec3s push = vec3_unit_or(horizontal(glms_vec3_sub(position, move)), glms_vec3_zero());
    return vec3_add_scaled(position, push,
                           -glm_clamp(dot_horizontal(position, push), 0, SOLVER_TOLERANCE));
}

bool blocked_move_gains(vec3s position, vec3s move, float fraction) {
    position = without_recovery(position, move);
    float asked = horizontal_length(move), made = horizontal_length(position);
    return made > MIN_MOVE && dot_horizontal(position, move) >
                                  glm_max(fraction * asked, MIN_SLIDE_SINE * made) * asked;
}

/* Lets a position slide down the planes for one substep. False if nothing has caught it by then. */
static bool predict_landing(MoveContext *context, vec3s *position) {
    float depth = max_substep(context);
    if (!collect_planes(context, *position, depth)) return false;
    const vec3s fallen = vec3_of(position->x, position->y - depth, position->z);
    vec3s caught = fallen;
    Contact wedge;
    if (!solve_free(&context->contacts, &caught)) return false;
    bool stopped = stops_fall(caught.y - position->y, -depth);
    *position = caught;
    return stopped || has_floor_above(context, vec3_of(caught.x, caught.y - TOUCH, caught.z)) ||
           wedge_from_push(context, caught, glms_vec3_sub(caught, fallen), &wedge);
}

bool would_fall_back(MoveContext *context, vec3s move, vec3s position) {
    const Motor *motor = context->motor;
    if (!motor->params.use_gravity || !was_blocked(position, move)) return false;
    if (motor->ground.support == SUPPORT_WEDGE &&
        !makes_progress(position, move, MIN_WEDGE_PROGRESS))
        return true;
    return predict_landing(context, &position) &&
           !makes_progress(position, move, MIN_STEP_PROGRESS);
}

bool is_rebound(const MoveContext *context, vec3s move, vec3s position) {
    if (!context->steered || !was_blocked(position, move)) return false;
    const Motor *motor = context->motor;
    float dt = (float)motor->derived.dt;
    float slow = glm_min(2 * motor->params.acceleration * dt, MAX_REBOUND_SPEED);
    return horizontal_length(position) < slow * dt &&
           dot_horizontal(position, to_local(context, velocity_wanted(motor))) < 0;
}
