#include "motor/crowd/change.h"

#include "motor/crowd/queries.h"
#include "motor/crowd/workers.h"
#include "motor/move/depenetrate.h"
#include "motor/move/setters.h"
#include "motor/platforms/carry.h"
#include "motor/platforms/drop_through.h"
#include "motor/stages/rotate.h"
#include "motor/state/velocity.h"
#include "motor/travel/travel.h"

/* In radians: an up this near to the one wanted is left alone, so that the motor can rest. */
#define SETTLED_TILT 2e-5f

/* In radians: a tilt that may wait for the motor's next move. */
#define SLIGHT_TILT 0.02f

void motor_set_yaw(Crowd *crowd, Motor *motor, double yaw) {
    double degrees = yaw_delta(motor->yaw, yaw);
    if (degrees == 0) return;
    if (!motor->derived.upright) {
        MoveContext *context = crowd_begin_change(crowd, motor);
        if (!context) return;
        if (rotate_motor(context, &(Rotation){.turn = degrees}) != degrees) yaw = motor->yaw;
    }
    motor_face(motor, yaw);
    grid_note_change(motor);
}

static void tilt_now(Crowd *crowd, Motor *motor, vec3s up, float pivot) {
    MoveContext *context = crowd_begin_change(crowd, motor);
    if (!context) return;
    motor->next_up = glms_vec3_zero();
    rotate_motor(context, &(Rotation){0, true, up, pivot});
    grid_note_change(motor);
}

void motor_set_up(Crowd *crowd, Motor *motor, vec3s unit_up) { tilt_now(crowd, motor, unit_up, 0); }

vec3s motor_ease_up(Crowd *crowd, Motor *motor, vec3s unit_up, double fraction, bool may_wait) {
    vec3s up = motor_next_up(motor);
    if (glms_vec3_distance2(up, unit_up) < SETTLED_TILT * SETTLED_TILT) return up;
    up = direction_blend(up, unit_up, fraction, motor->axes.forward);
    if (may_wait && !motor->derived.upright && motor_grounded(motor) &&
        glms_vec3_distance2(up, motor->axes.up) < SLIGHT_TILT * SLIGHT_TILT)
        return motor->next_up = up;
    /* This up may follow the ground's normal. About the feet, the character would then roll from
     * one side of a crease to the other and back; about its lower sphere's centre, no contact
     * changes. */
    float pivot = motor->derived.upright ? motor->shape.capsules[0].a.y : 0;
    if (motor->ground.kind == GROUND_NONE && !motor->placed) pivot = motor->derived.extent / 2;
    tilt_now(crowd, motor, up, pivot);
    return motor->axes.up;
}

/* How far a shape reaches to the side of its feet, and how far below them. */
static float girth(const MotorShape *shape) {
    float side = 0, below = -INFINITY;
    for (const Capsule *c = shape->capsules; c < shape->capsules + shape->count; c++) {
        side =
            glm_max(side, sqrtf(glm_max(dot_horizontal(c->a, c->a), dot_horizontal(c->b, c->b))) +
                              c->radius);
        below = glm_max(below, c->radius - glm_min(c->a.y, c->b.y));
    }
    return side + below;
}

bool motor_resize(Crowd *crowd, Motor *motor, const MotorShape *shape) {
    MotorShape before = motor->shape;
    /* One that has just been put inside something will be got out, whatever its shape. */
    bool unchecked = !motor->params.use_collision ||
                     (motor->placed && !motor_fits(crowd, motor, &before, motor->position));
    motor_set_shape(motor, shape);
    if (unchecked) return true;
    /* Growing wider may push a character off a wall. Growing taller moves it nowhere. */
    float limit = 2 * glm_max(girth(shape) - girth(&before), 0) + 2 * SKIN;
    vec3s at = glms_vec3_zero();
    MoveContext *context = crowd_begin_change(crowd, motor);
    if (!context || !depenetrate_or_drop_skin(context, &at, limit)) {
        motor_set_shape(motor, &before);
        return false;
    }
    context_advance(context, at);
    grid_note_change(motor);
    return true;
}

vec3s motor_move(Crowd *crowd, Motor *motor, vec3s displacement) {
    MoveContext *context = crowd_begin_change(crowd, motor);
    if (!context) return glms_vec3_zero();
    Point start = motor->position;
    vec3s velocity = motor->velocity, drift = motor->drift, carried = motor->carried_velocity;
    vec3s up = context->query.frame.y, normal = motor->ground.normal;
    if (motor_grounded(motor) && motor->params.use_collision) {
        bool rises =
            glms_vec3_dot(displacement, up) > TOUCH && glms_vec3_dot(displacement, normal) > TOUCH;
        if (rises || !is_walkable(context, to_local(context, normal)))
            motor_leave_ground(motor);
        else if (fabsf(glms_vec3_dot(displacement, normal)) > TOUCH)
            displacement = velocity_along(vec3_flatten(displacement, up), normal, up);
    }
    motor_forget_fall(motor);
    /* The world may have changed since the last tick, and may again before the next. */
    motor->cache.resting = false;
    travel(context, displacement);
    motor->cache.resting = false;
    motor->velocity = velocity, motor->drift = drift, motor->carried_velocity = carried;
    if (motor_grounded(motor))
        carry_resume(motor);
    else
        carry_release(motor);
    motor_keep_in_world(motor);
    grid_note_change(motor);
    return point_offset(start, motor->position);
}

bool motor_drop_through(Crowd *crowd, Motor *motor) {
    MoveContext *context = crowd_begin_change(crowd, motor);
    if (!context || !drop_through(context)) return false;
    carry_release(motor);
    grid_note_change(motor);
    return true;
}
