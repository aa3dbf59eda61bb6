#include "motor/travel/travel.h"

#include "motor/ground/place.h"
#include "motor/ground/rest.h"
#include "motor/ground/walk.h"
#include "motor/platforms/carry.h"
#include "motor/state/velocity.h"
#include "motor/travel/fly.h"

/* What is left of a move after this many strides is dropped. */
#define MAX_STRIDES 16384

/* A flight is first tested whole, which is cheaper if it finds nothing: by one wide probe or, from
 * this many strides on, by a sweep. */
#define STRIDES_WORTH_A_SWEEP 8

static bool is_free_flight(Mover *mover, vec3s move, float length) {
    const Motor *motor = mover->motor;
    if (!is_alone(mover)) return false;
    if (length < STRIDES_WORTH_A_SWEEP * mover_max_stride(mover)) {
        vec3s half_way = glms_vec3_scale(mover_local(mover, move), 0.5f);
        return mover_probe(mover, half_way, length / 2 + REACH_MARGIN) && !mover->contacts.count;
    }
    for (int i = 0; i < motor->shape.count; i++) {
        Capsule capsule = axes_capsule(&motor->axes, motor->shape.capsules[i]);
        capsule.radius += SKIN;
        Hit hit;
        if (space_cast_capsule(mover->space, motor->position, capsule, glms_vec3_divs(move, length),
                               length, motor_filter(motor), &hit))
            return false;
    }
    return true;
}

void slow_by_push(Mover *mover, vec3s stride, vec3s push, vec3s normal) {
    Motor *motor = mover->motor;
    mover->slowed = true;
    vec3s up = mover->query.frame.y;
    vec3s level = velocity_after_push(vec3_flatten(motor->velocity, up), mover_world(mover, push));
    /* Between two walls, what is left could point back the way that it came. */
    vec3s made = vec3_of(stride.x + push.x, 0, stride.z + push.z);
    if (glms_vec3_dot(mover_local(mover, level), made) < 0) level = glms_vec3_zero();
    vec3s laid =
        vec3_add_scaled(level, up, -glms_vec3_dot(level, normal) / glms_vec3_dot(up, normal));
    /* Being turned uphill must not speed it up. */
    float after = glms_vec3_norm2(laid), before = glms_vec3_norm2(motor->velocity) + 1e-20f;
    motor->velocity = after > before ? glms_vec3_divs(laid, sqrtf(after / before)) : laid;
}

/* Each gives the next stride, which is zero if there is no point in taking one. */
static vec3s take_walking_stride(Mover *mover, vec3s stride, bool is_last) {
    Motor *motor = mover->motor;
    vec3s normal = motor->ground.normal, up = mover->query.frame.y;
    vec3s local = mover_local(mover, stride), push;
    if (!walk_stride(mover, local, motor_snap(motor), &push)) {
        mover->slowed = true;
        return motor->velocity = glms_vec3_zero();
    }
    if (push.x != 0 || push.z != 0) slow_by_push(mover, local, push, normal);
    if (!motor_grounded(motor) || vec3_equal(normal, motor->ground.normal)) return stride;
    motor->velocity = velocity_along(motor->velocity, motor->ground.normal, up);
    return is_last ? stride : velocity_along(stride, motor->ground.normal, up);
}

static vec3s after_pushes(const Mover *mover, vec3s velocity, const Pushes *pushes) {
    const Motor *motor = mover->motor;
    velocity = velocity_after_push(velocity, mover_world(mover, pushes->level));
    vec3s deflected = velocity_after_push(velocity, mover_world(mover, pushes->free));
    if (!motor->params.use_gravity) return deflected;
    /* Input would fight the slide that a steep face makes of a fall, so the fall is kept as it is.
     */
    bool has_input = motor->intent.x != 0 || motor->intent.y != 0;
    if (pushes->free.y > 0 && has_input && motor->ground.kind == GROUND_STEEP) return velocity;
    /* A sloping ceiling takes away from a jump, but does not turn it into a run. */
    vec3s up = mover->query.frame.y, level = vec3_flatten(velocity, up);
    if (pushes->free.y < 0 && glms_vec3_norm2(vec3_flatten(deflected, up)) > glms_vec3_norm2(level))
        return vec3_add_scaled(level, up, glms_vec3_dot(deflected, up));
    return deflected;
}

/* Whether one wall after another has turned a stride against the move that it is part of. */
static bool is_turned_back(const Mover *mover, vec3s move, vec3s stride, const Pushes *pushes) {
    vec3s heading = mover_local(mover, move), before = mover_local(mover, stride);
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

static vec3s take_flying_stride(Mover *mover, vec3s move, vec3s stride) {
    Motor *motor = mover->motor;
    Pushes pushes = fly_stride(mover, mover_local(mover, stride));
    vec3s up = mover->query.frame.y;
    bool lands = motor_grounded(motor);
    if (!lands && glms_vec3_norm2(pushes.level) == 0 && glms_vec3_norm2(pushes.free) == 0)
        return stride;
    vec3s surface = glms_vec3_sub(body_velocity_at(mover, pushes.body), motor->carried_velocity);
    vec3s relative = glms_vec3_sub(motor->velocity, surface);
    if (lands) {
        /* The fall is measured before it is stopped. */
        pushes.free = glms_vec3_zero();
        motor->velocity = glms_vec3_add(after_pushes(mover, relative, &pushes), surface);
        carry_land(mover);
        return velocity_along(vec3_flatten(stride, up), motor->ground.normal, up);
    }
    /* A body's own velocity is allowed for here, but not a character's. */
    mover->slowed |= !pushes.body;
    if (is_turned_back(mover, move, stride, &pushes)) {
        relative = glms_vec3_scale(up, glms_vec3_dot(relative, up));
        stride = glms_vec3_scale(up, glms_vec3_dot(stride, up));
    }
    relative = after_pushes(mover, relative, &pushes);
    motor->velocity = velocity_limited(glms_vec3_add(relative, surface));
    stop_drift(motor, surface, mover_world(mover, pushes.level));
    stop_drift(motor, surface, mover_world(mover, pushes.free));
    return after_pushes(mover, stride, &pushes);
}

static void pass_through(Mover *mover, vec3s move) {
    motor_leave_ground(mover->motor);
    mover->motor->touching_wall = false;
    mover_advance(mover, mover_local(mover, move));
}

void travel(Mover *mover, vec3s move) {
    Motor *motor = mover->motor;
    float length_squared = glms_vec3_norm2(move), longest = mover_max_stride(mover);
    float count = length_squared <= longest * longest ? 1 : ceilf(sqrtf(length_squared) / longest);
    bool flies_far = count > 1 && !motor_grounded(motor);
    if (!motor->params.use_collision ||
        (flies_far && is_free_flight(mover, move, sqrtf(length_squared)))) {
        pass_through(mover, move);
        return;
    }
    if (length_squared == 0 && motor_grounded(motor)) {
        walk_in_place(mover, motor_snap(motor));
        return;
    }
    vec3s stride = count == 1 ? move : glms_vec3_divs(move, count);
    for (int left = (int)glm_min(count, MAX_STRIDES); left > 0; left--) {
        stride = motor_grounded(motor) ? take_walking_stride(mover, stride, left == 1)
                                       : take_flying_stride(mover, move, stride);
        if (left > 1 && glms_vec3_norm2(stride) < 1e-12f) break;
    }
}
