#include "motor/travel/travel.h"

#include "motor/ground/place.h"
#include "motor/ground/rest.h"
#include "motor/ground/walk.h"
#include "motor/platforms/carry.h"
#include "motor/state/velocity.h"
#include "motor/travel/fly.h"

/* What is left of a move after this many substeps is dropped. */
#define MAX_SUBSTEPS 16384

/* A flight is first tested whole, which is cheaper if it finds nothing: by one wide probe or, from
 * this many substeps on, by a sweep. */
#define STRIDES_WORTH_A_SWEEP 8

static bool is_free_flight(MoveContext *context, vec3s move, float length) {
    const Motor *motor = context->motor;
    if (!is_alone(context)) return false;
    if (length < STRIDES_WORTH_A_SWEEP * max_substep(context)) {
        vec3s half_way = glms_vec3_scale(to_local(context, move), 0.5f);
        return collect_planes(context, half_way, length / 2 + CONTACT_MARGIN) &&
               !context->contacts.count;
    }
    for (int i = 0; i < motor->shape.count; i++) {
        Capsule capsule = axes_capsule(&motor->axes, motor->shape.capsules[i]);
        capsule.radius += SKIN;
        Hit hit;
        if (space_cast_capsule(context->space, motor->position, capsule,
                               glms_vec3_divs(move, length), length, motor_filter(motor), &hit))
            return false;
    }
    return true;
}

void slow_by_push(MoveContext *context, vec3s substep, vec3s push, vec3s normal) {
    Motor *motor = context->motor;
    context->slowed = true;
    vec3s up = context->query.frame.y;
    vec3s level = velocity_after_push(vec3_flatten(motor->velocity, up), to_world(context, push));
    /* Between two walls, what is left could point back the way that it came. */
    vec3s made = vec3_of(substep.x + push.x, 0, substep.z + push.z);
    if (glms_vec3_dot(to_local(context, level), made) < 0) level = glms_vec3_zero();
    vec3s laid =
        vec3_add_scaled(level, up, -glms_vec3_dot(level, normal) / glms_vec3_dot(up, normal));
    /* Being turned uphill must not speed it up. */
    float after = glms_vec3_norm2(laid), before = glms_vec3_norm2(motor->velocity) + 1e-20f;
    motor->velocity = after > before ? glms_vec3_divs(laid, sqrtf(after / before)) : laid;
}

/* Each gives the next substep, which is zero if there is no point in taking one. */
static vec3s take_walking_stride(MoveContext *context, vec3s substep, bool is_last) {
    Motor *motor = context->motor;
    vec3s normal = motor->ground.normal, up = context->query.frame.y;
    vec3s local = to_local(context, substep), push;
    if (!walk_substep(context, local, motor_snap(motor), &push)) {
        context->slowed = true;
        return motor->velocity = glms_vec3_zero();
    }
    if (push.x != 0 || push.z != 0) slow_by_push(context, local, push, normal);
    if (!motor_grounded(motor) || vec3_equal(normal, motor->ground.normal)) return substep;
    motor->velocity = velocity_along(motor->velocity, motor->ground.normal, up);
    return is_last ? substep : velocity_along(substep, motor->ground.normal, up);
}

static vec3s after_pushes(const MoveContext *context, vec3s velocity, const Pushes *pushes) {
    const Motor *motor = context->motor;
    velocity = velocity_after_push(velocity, to_world(context, pushes->level));
    vec3s deflected = velocity_after_push(velocity, to_world(context, pushes->free));
    if (!motor->params.use_gravity) return deflected;
    /* Input would fight the slide that a steep face makes of a fall, so the fall is kept as it is.
     */
    bool has_input = motor->intent.x != 0 || motor->intent.y != 0;
    if (pushes->free.y > 0 && has_input && motor->ground.kind == GROUND_STEEP) return velocity;
    /* A sloping ceiling takes away from a jump, but does not turn it into a run. */
    vec3s up = context->query.frame.y, level = vec3_flatten(velocity, up);
    if (pushes->free.y < 0 && glms_vec3_norm2(vec3_flatten(deflected, up)) > glms_vec3_norm2(level))
        return vec3_add_scaled(level, up, glms_vec3_dot(deflected, up));
    return deflected;
}

/* Whether one wall after another has turned a substep against the move that it is part of. */
static bool is_turned_back(const MoveContext *context, vec3s move, vec3s substep,
                           const Pushes *pushes) {
    vec3s heading = to_local(context, move), before = to_local(context, substep);
    return dot_level(before, heading) > 0 &&
           dot_level(velocity_after_push(before, pushes->level), heading) < 0;
}

/* What a motor kept of its platform's velocity is stopped too, as far as it runs into a surface.
 * One that moves with the platform takes none of it. */
static void stop_drift(Motor *motor, vec3s surface_velocity, vec3s push) {
    vec3s normal = vec3_unit_or(push, glms_vec3_zero());
    float into = -glms_vec3_dot(motor->drift, normal);
    float closing = glm_min(into + glms_vec3_dot(surface_velocity, normal), into);
    if (closing > 0) motor->drift = vec3_add_scaled(motor->drift, normal, closing);
}

static vec3s take_flying_stride(MoveContext *context, vec3s move, vec3s substep) {
    Motor *motor = context->motor;
    Pushes pushes = fly_substep(context, to_local(context, substep));
    vec3s up = context->query.frame.y;
    bool lands = motor_grounded(motor);
    if (!lands && glms_vec3_norm2(pushes.level) == 0 && glms_vec3_norm2(pushes.free) == 0)
        return substep;
    vec3s surface = glms_vec3_sub(body_velocity_at(context, pushes.body), motor->carried_velocity);
    vec3s relative = glms_vec3_sub(motor->velocity, surface);
    if (lands) {
        /* The fall is measured before it is stopped. */
        pushes.free = glms_vec3_zero();
        motor->velocity = glms_vec3_add(after_pushes(context, relative, &pushes), surface);
        carry_land(context);
        return velocity_along(vec3_flatten(substep, up), motor->ground.normal, up);
    }
    /* A body's own velocity is allowed for here, but not a character's. */
    context->slowed |= !pushes.body;
    if (is_turned_back(context, move, substep, &pushes)) {
        relative = glms_vec3_scale(up, glms_vec3_dot(relative, up));
        substep = glms_vec3_scale(up, glms_vec3_dot(substep, up));
    }
    relative = after_pushes(context, relative, &pushes);
    motor->velocity = velocity_limited(glms_vec3_add(relative, surface));
    stop_drift(motor, surface, to_world(context, pushes.level));
    stop_drift(motor, surface, to_world(context, pushes.free));
    return after_pushes(context, substep, &pushes);
}

static void pass_through(MoveContext *context, vec3s move) {
    motor_leave_ground(context->motor);
    context->motor->touching_wall = false;
    context_advance(context, to_local(context, move));
}

void travel(MoveContext *context, vec3s move) {
    Motor *motor = context->motor;
    float length_squared = glms_vec3_norm2(move), longest = max_substep(context);
    float count = length_squared <= longest * longest ? 1 : ceilf(sqrtf(length_squared) / longest);
    bool flies_far = count > 1 && !motor_grounded(motor);
    if (!motor->params.use_collision ||
        (flies_far && is_free_flight(context, move, sqrtf(length_squared)))) {
        pass_through(context, move);
        return;
    }
    if (length_squared == 0 && motor_grounded(motor)) {
        walk_in_place(context, motor_snap(motor));
        return;
    }
    vec3s substep = count == 1 ? move : glms_vec3_divs(move, count);
    for (int left = (int)glm_min(count, MAX_SUBSTEPS); left > 0; left--) {
        substep = motor_grounded(motor) ? take_walking_stride(context, substep, left == 1)
                                        : take_flying_stride(context, move, substep);
        if (left > 1 && glms_vec3_norm2(substep) < 1e-12f) break;
    }
}
