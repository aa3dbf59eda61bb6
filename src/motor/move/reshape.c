#include "motor/move/reshape.h"

#include "math/exact.h"
#include "motor/move/depenetrate.h"

#define MAX_PIECES 1024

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
static bool swing_to(MoveContext *context, const Swing *swing, double share, float limit) {
    Motor *motor = context->motor;
    versors frame = motor->frame;
    double yaw = motor->yaw;
    vec3s up = motor->axes.up;
    pose_at(motor, swing, share);
    context_reorient(context);
    vec3s at = to_local(context, glms_vec3_scale(glms_vec3_sub(up, motor->axes.up), swing->pivot));
    if (depenetrate(context, &at, limit)) {
        context_advance(context, at);
        return true;
    }
    motor->frame = frame;
    motor_face(motor, yaw);
    context_reorient(context);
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
static double make_swing(MoveContext *context, const Swing *swing) {
    Motor *motor = context->motor;
    bool sweeps = swing->tilts || !motor->derived.upright;
    if (!sweeps || motor->placed || !motor->params.use_collision) {
        pose_at(motor, swing, 1);
        if (sweeps || !context->query.aligned) context_reorient(context);
        return 1;
    }
    double sweep = arm_of(motor, swing) * fabs(swing->degrees) * RADIANS_PER_DEGREE;
    double piece = 1 / ceil(sweep / max_substep(context) + 1e-9), done = 0;
    for (int tries = 0, refusals = 0; done < 1 && refusals < 3 && tries < MAX_PIECES; tries++) {
        double next = done + piece > 1 - 1e-9 ? 1 : done + piece;
        if (swing_to(context, swing, next, depenetration_limit((float)(sweep * piece)))) {
            done = next;
        } else {
            piece /= 3;
            refusals++;
        }
    }
    return done;
}

double reshape_turn(MoveContext *context, double degrees) {
    Swing swing = {.yaw = context->motor->yaw, .degrees = degrees};
    return degrees * make_swing(context, &swing);
}

void reshape_tilt(MoveContext *context, vec3s up, float pivot) {
    const Motor *motor = context->motor;
    Swing swing = {motor->frame, motor->yaw, motor->axes, degrees_between(motor->axes.up, up),
                   true,         up,         pivot};
    if (swing.degrees > 1e-5) make_swing(context, &swing);
}
