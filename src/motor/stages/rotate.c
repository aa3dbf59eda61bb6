#include "motor/stages/rotate.h"

#include "math/exact.h"
#include "math/smooth.h"
#include "motor/move/depenetrate.h"
#include "motor/move/setters.h"

#define MAX_ROTATION_SUBSTEPS 1024

/* Each substep that has no room is tried again at a third of its size, this many times in all. */
#define MAX_REFUSALS 3

/* A substep may push the character by this many times as far as it moves the shape. More than 1
 * lets a long body turn off a wall that it meets at an angle. */
#define MAX_ROTATION_PUSH 1.5f

/* In radians: a smaller tilt is lost in rounding. */
#define MIN_TILT 2e-7f

typedef struct Orientation {
    versors frame;
    double yaw;
    Axes axes;
} Orientation;

static Orientation orientation_of(const Motor *motor) {
    return (Orientation){motor->frame, motor->yaw, motor->axes};
}

void add_tilt_for_tick(const MoveContext *context, Rotation *rotation) {
    Motor *motor = context->motor;
    rotation->tilts = !vec3_is_zero(motor->next_up);
    rotation->up = motor_next_up(motor);
    motor->next_up = glms_vec3_zero();
    if (motor->params.align_up_to_gravity && context_is_tilted(context)) {
        double fraction = smoothing_factor(motor->params.up_smoothing, motor->derived.dt);
        rotation->tilts = true;
        rotation->up =
            direction_blend(rotation->up, context->query.frame.y, fraction, motor->axes.forward);
    }
    /* On the ground it tilts about its feet, so that they keep their speed round a planet. */
    rotation->pivot = motor_grounded(motor) ? 0 : motor->derived.extent / 2;
}

/* A close upper bound on the angle between two directions, from their chord: exact at 0 and 180°.
 */
static float radians_at_most(vec3s a, vec3s b) {
    float chord = glms_vec3_distance(a, b);
    return chord * (1 + chord * chord * (GLM_PI_2f - 1) / 4);
}

float longest_rotation(const Motor *motor, const Rotation *rotation) {
    float angle = (float)(fabs(rotation->turn) * RADIANS_PER_DEGREE);
    if (rotation->tilts) angle += radians_at_most(motor->axes.up, rotation->up);
    /* However far it turns, no part ends more than the shape's width from where it was. */
    return motor->derived.extent * glm_min((1 + MAX_ROTATION_PUSH) * angle, 2);
}

static void set_orientation(Motor *motor, const Orientation *start, const Rotation *rotation,
                            double fraction) {
    if (rotation->tilts) {
        vec3s up = fraction == 1 ? rotation->up
                                 : direction_blend(start->axes.up, rotation->up, fraction,
                                                   start->axes.forward);
        motor->frame = frame_with_up(start->frame, &start->axes, up);
    }
    motor_face(motor, start->yaw + rotation->turn * fraction);
}

/* Goes on to a fraction of the rotation, if a push of up to `limit` makes room for it. */
static bool rotate_substep(MoveContext *context, const Orientation *start, const Rotation *rotation,
                           double fraction, float limit) {
    Motor *motor = context->motor;
    Orientation before = orientation_of(motor);
    set_orientation(motor, start, rotation, fraction);
    context_reorient(context);
    vec3s about_pivot = glms_vec3_sub(before.axes.up, motor->axes.up);
    vec3s position = to_local(context, glms_vec3_scale(about_pivot, rotation->pivot));
    if (depenetrate(context, &position, limit)) {
        context_advance(context, position);
        return true;
    }
    motor->frame = before.frame;
    motor_face(motor, before.yaw);
    context_reorient(context);
    return false;
}

/* The furthest that the end of a capsule's axis is from the pivot. */
static float tilt_radius(const MotorShape *shape, float pivot) {
    const vec3s center = vec3_of(0, pivot, 0);
    float furthest = 0;
    for (const Capsule *c = shape->capsules; c < shape->capsules + shape->count; c++)
        furthest = glm_max(furthest, glm_max(glms_vec3_distance2(c->a, center),
                                             glms_vec3_distance2(c->b, center)));
    return sqrtf(furthest);
}

static void rotate_untested(MoveContext *context, const Rotation *rotation) {
    Motor *motor = context->motor;
    if (rotation->tilts) motor->frame = frame_with_up(motor->frame, &motor->axes, rotation->up);
    motor_face(motor, motor->yaw + rotation->turn);
    /* A frame with the world's axes does not turn with the character. */
    if (rotation->tilts || !context->query.aligned) context_reorient(context);
}

/* Gives the fraction of the rotation that there was room for. */
static double rotate_in_substeps(MoveContext *context, Rotation rotation, int max_refusals) {
    const Motor *motor = context->motor;
    float tilt = rotation.tilts ? radians_at_most(motor->axes.up, rotation.up) : 0;
    rotation.tilts = tilt > MIN_TILT;
    if (!rotation_moves_shape(motor, &rotation)) {
        if (rotation.turn != 0) rotate_untested(context, &rotation);
        return 1;
    }
    /* The longest arc that any part of an axis moves through, in metres. */
    double arc = motor->derived.arm * fabs(rotation.turn) * RADIANS_PER_DEGREE +
                 tilt_radius(&motor->shape, rotation.pivot) * tilt;
    double size = 1 / (floor(arc / max_substep(context)) + 1), done = 0;
    Orientation start = orientation_of(motor);
    for (int i = 0, refusals = 0; done < 1 && refusals < max_refusals && i < MAX_ROTATION_SUBSTEPS;
         i++) {
        /* The sizes add up to 1 but for rounding. */
        double next = done + size > 1 - size / 2 ? 1 : done + size;
        float limit = MAX_ROTATION_PUSH * (float)(arc * size) + NUDGE_TOLERANCE + POSITION_ERROR;
        if (rotate_substep(context, &start, &rotation, next, limit)) {
            done = next;
        } else {
            size /= 3;
            refusals++;
        }
    }
    return done;
}

double rotate_motor(MoveContext *context, const Rotation *rotation) {
    const Motor *motor = context->motor;
    if (!rotation_moves_shape(motor, rotation) || motor->placed || !motor->params.use_collision) {
        rotate_untested(context, rotation);
        return rotation->turn;
    }
    bool both = rotation->tilts && rotation->turn != 0;
    double done = rotate_in_substeps(context, *rotation, both ? 1 : MAX_REFUSALS);
    if (!both || done == 1) return rotation->turn * done;
    /* A tilt that has no room must not stop the turn, nor the other way round. */
    rotate_in_substeps(context, (Rotation){0, true, rotation->up, rotation->pivot}, MAX_REFUSALS);
    Rotation rest = {.turn = rotation->turn * (1 - done)};
    return rotation->turn * done + rest.turn * rotate_in_substeps(context, rest, MAX_REFUSALS);
}
