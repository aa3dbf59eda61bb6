#include "motor/travel/clip_velocity.h"

#include "motor/platforms/carry.h"
#include "motor/state/velocity.h"

/* Clips the velocity as it is seen from above, and lays what is left along the ground again. */
static void clip_by_walls(MoveContext *context, vec3s push, vec3s made, vec3s normal) {
    Motor *motor = context->motor;
    context->slowed = true;
    vec3s up = context->query.frame.y;
    vec3s level = velocity_after_push(vec3_flatten(motor->velocity, up), to_world(context, push));
    /* Between two walls, what is left could point back the way that it came. */
    if (dot_horizontal(to_local(context, level), made) < 0) level = glms_vec3_zero();
    vec3s laid = onto_plane(level, normal, up);
    /* Being turned uphill must not speed it up. */
    float after = glms_vec3_norm2(laid), before = glms_vec3_norm2(motor->velocity);
    motor->velocity = after > before ? glms_vec3_scale(laid, sqrtf(before / after)) : laid;
}

void clip_on_ground(MoveContext *context, vec3s move, vec3s normal, const SubstepEnd *end) {
    Motor *motor = context->motor;
    vec3s asked = to_local(context, move), up = context->query.frame.y;
    if (was_blocked(end->position, asked))
        clip_by_walls(context, horizontal(glms_vec3_sub(end->position, asked)), end->position,
                      normal);
    if (!motor_grounded(motor) || vec3_equal(normal, motor->ground.normal)) return;
    motor->velocity = velocity_along(motor->velocity, motor->ground.normal, up);
}

/* What is left of a velocity, or of a move, after the two pushes of a substep in the air. */
static vec3s after_pushes(const MoveContext *context, vec3s velocity, const SubstepEnd *end) {
    const Motor *motor = context->motor;
    velocity = velocity_after_push(velocity, to_world(context, end->horizontal_push));
    vec3s deflected = velocity_after_push(velocity, to_world(context, end->free_push));
    if (!motor->params.use_gravity) return deflected;
    /* Input would fight the slide that a steep face makes of a fall, so the fall is kept whole. */
    if (end->free_push.y > 0 && motor_has_input(motor) && motor->ground.kind == GROUND_STEEP)
        return velocity;
    /* A sloping ceiling takes away from a jump, but does not turn it into a run. */
    vec3s up = context->query.frame.y, level = vec3_flatten(velocity, up);
    if (end->free_push.y < 0 &&
        glms_vec3_norm2(vec3_flatten(deflected, up)) > glms_vec3_norm2(level))
        return vec3_add_scaled(level, up, glms_vec3_dot(deflected, up));
    return deflected;
}

/* Whether one wall after another turns a substep against the move that it is part of. The walls
 * that it ends at count too, or it would swing from side to side in a corner. */
static bool is_turned_back(const MoveContext *context, vec3s move, vec3s whole_move,
                           const SubstepEnd *end) {
    move = to_local(context, move), whole_move = to_local(context, whole_move);
    if (vec3_is_zero(end->horizontal_push) || dot_horizontal(move, whole_move) <= 0) return false;
    vec3s left = velocity_after_push(move, end->horizontal_push);
    EACH_CONTACT(contact, context->contacts) {
        if (!contact->floor && !is_ceiling(contact) &&
            separation_at(contact, end->position) < TOUCH)
            left = velocity_after_push(left, horizontal(contact->normal));
    }
    return dot_horizontal(left, whole_move) < 0;
}

/* What a motor kept of its platform's velocity is stopped too, as far as it runs into a surface.
 * One that moves with the platform takes none of it. */
static void clip_drift(Motor *motor, vec3s surface_velocity, vec3s push) {
    vec3s normal = vec3_unit_or(push, glms_vec3_zero());
    float into = -glms_vec3_dot(motor->drift, normal);
    float closing = glm_min(into + glms_vec3_dot(surface_velocity, normal), into);
    if (closing > 0) motor->drift = vec3_add_scaled(motor->drift, normal, closing);
}

vec3s clip_in_air(MoveContext *context, vec3s move, vec3s whole_move, const SubstepEnd *end) {
    Motor *motor = context->motor;
    bool lands = motor_grounded(motor);
    if (!lands && vec3_is_zero(end->horizontal_push) && vec3_is_zero(end->free_push)) return move;
    /* It is the velocity relative to the obstacle that is clipped. */
    vec3s up = context->query.frame.y;
    vec3s surface =
        glms_vec3_sub(body_velocity_at(context, end->obstacle), motor->carried_velocity);
    vec3s relative = glms_vec3_sub(motor->velocity, surface);
    if (lands) {
        /* The fall is left for the landing to measure. */
        relative = velocity_after_push(relative, to_world(context, end->horizontal_push));
        motor->velocity = glms_vec3_add(relative, surface);
        carry_land(context);
        return velocity_along(vec3_flatten(move, up), motor->ground.normal, up);
    }
    /* A body's own velocity has been allowed for, but not a character's. */
    context->slowed |= !end->obstacle;
    /* What has turned it back may be gone the next time. */
    if (!end->obstacle || !vec3_is_zero(surface)) motor_forget_fall(motor);
    if (is_turned_back(context, move, whole_move, end)) {
        relative = glms_vec3_scale(up, glms_vec3_dot(relative, up));
        move = glms_vec3_scale(up, glms_vec3_dot(move, up));
    }
    motor->velocity =
        velocity_limited(glms_vec3_add(after_pushes(context, relative, end), surface));
    clip_drift(motor, surface, to_world(context, end->horizontal_push));
    clip_drift(motor, surface, to_world(context, end->free_push));
    return after_pushes(context, move, end);
}
