#include "motor/reshape.h"

#include "math/exact.h"
#include "motor/grid.h"
#include "motor/room.h"

#define MAX_PIECES 1024

/* In radians: an up this near to the one wanted is left alone, so that the motor can rest. */
#define SETTLED_TILT 2e-5f

/* In radians: a tilt that may wait for the motor's next move. */
#define SLIGHT_TILT 0.02f

/* A rotation that is made piece by piece: either about up, or of up. */
typedef struct Swing {
    versors frame;
    double yaw;
    Axes axes;
    double degrees;
    bool tilts;
    vec3s to_up;
    float pivot;
} Swing;

static void pose_at(Motor *motor, const Swing *swing, double share) {
    if (!swing->tilts) {
        motor_face(motor, swing->yaw + swing->degrees * share);
        return;
    }
    vec3s up = direction_blend(swing->axes.up, swing->to_up, share, swing->axes.forward);
    motor->frame = frame_with_up(swing->frame, &swing->axes, up);
    motor_face(motor, swing->yaw);
}

/* Goes on to a share of the swing if there is room for it within `limit`. */
static bool swing_to(Mover *mover, const Swing *swing, double share, float limit) {
    Motor *motor = mover->motor;
    versors frame = motor->frame;
    double yaw = motor->yaw;
    vec3s up = motor->axes.up;
    pose_at(motor, swing, share);
    mover_reorient(mover);
    vec3s at = mover_local(mover, glms_vec3_scale(glms_vec3_sub(up, motor->axes.up), swing->pivot));
    if (make_room(mover, &at, limit)) {
        mover_advance(mover, at);
        return true;
    }
    motor->frame = frame;
    motor_face(motor, yaw);
    mover_reorient(mover);
    return false;
}

/* The furthest that a capsule's axis is from the axis of the swing, or could be. */
static float arm_of(const Motor *motor, const Swing *swing) {
    if (!swing->tilts) return motor->derived.arm;
    const MotorShape *shape = &motor->shape;
    const vec3s pivot = vec3_of(0, swing->pivot, 0);
    float furthest = 0;
    for (const Capsule *c = shape->capsules; c < shape->capsules + shape->count; c++)
        furthest = glm_max(
            furthest, glm_max(glms_vec3_distance2(c->a, pivot), glms_vec3_distance2(c->b, pivot)));
    return sqrtf(furthest);
}

/* Gives the share of the swing that there was room for. */
static double make_swing(Mover *mover, const Swing *swing) {
    Motor *motor = mover->motor;
    bool sweeps = swing->tilts || !motor->derived.upright;
    if (!sweeps || motor->placed || !motor->params.use_collision) {
        pose_at(motor, swing, 1);
        if (sweeps || !mover->query.aligned) mover_reorient(mover);
        return 1;
    }
    double sweep = arm_of(motor, swing) * fabs(swing->degrees) * RADIANS_PER_DEGREE;
    double piece = 1 / ceil(sweep / mover_max_stride(mover) + 1e-9), done = 0;
    for (int tries = 0, refusals = 0; done < 1 && refusals < 3 && tries < MAX_PIECES; tries++) {
        double next = done + piece > 1 - 1e-9 ? 1 : done + piece;
        if (swing_to(mover, swing, next, nudge_limit((float)(sweep * piece)))) {
            done = next;
        } else {
            piece /= 3;
            refusals++;
        }
    }
    return done;
}

double reshape_turn(Mover *mover, double degrees) {
    Swing swing = {.yaw = mover->motor->yaw, .degrees = degrees};
    return degrees * make_swing(mover, &swing);
}

void reshape_tilt(Mover *mover, vec3s up, float pivot) {
    const Motor *motor = mover->motor;
    Swing swing = {motor->frame, motor->yaw, motor->axes, degrees_between(motor->axes.up, up),
                   true,         up,         pivot};
    if (swing.degrees > 1e-5) make_swing(mover, &swing);
}

void motor_set_yaw(Crowd *crowd, Motor *motor, double yaw) {
    double degrees = yaw_delta(motor->yaw, yaw);
    if (degrees == 0) return;
    if (!motor->derived.upright) {
        Mover *mover = crowd_begin_change(crowd, motor);
        if (!mover) return;
        if (reshape_turn(mover, degrees) != degrees) yaw = motor->yaw;
    }
    motor_face(motor, yaw);
    grid_note_change(motor);
}

static void tilt_now(Crowd *crowd, Motor *motor, vec3s up, float pivot) {
    Mover *mover = crowd_begin_change(crowd, motor);
    if (!mover) return;
    motor->next_up = glms_vec3_zero();
    reshape_tilt(mover, up, pivot);
    grid_note_change(motor);
}

void motor_set_up(Crowd *crowd, Motor *motor, vec3s unit_up) { tilt_now(crowd, motor, unit_up, 0); }

vec3s motor_ease_up(Crowd *crowd, Motor *motor, vec3s unit_up, double share, bool may_wait) {
    vec3s up = motor_next_up(motor);
    if (glms_vec3_distance2(up, unit_up) < SETTLED_TILT * SETTLED_TILT) return up;
    up = direction_blend(up, unit_up, share, motor->axes.forward);
    if (may_wait && !motor->derived.upright && motor_grounded(motor) &&
        glms_vec3_distance2(up, motor->axes.up) < SLIGHT_TILT * SLIGHT_TILT)
        return motor->next_up = up;
    /* About the centre of its lowest ball, a tilt changes nothing that the ball touches. About the
     * feet, it would roll from one side of a crease to the other and back. */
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
            glm_max(side, sqrtf(glm_max(dot_level(c->a, c->a), dot_level(c->b, c->b))) + c->radius);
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
    Mover *mover = crowd_begin_change(crowd, motor);
    if (!mover || !squeeze_in(mover, &at, limit)) {
        motor_set_shape(motor, &before);
        return false;
    }
    mover_advance(mover, at);
    grid_note_change(motor);
    return true;
}
