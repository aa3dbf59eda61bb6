#include "motor/reshape.h"

#include "math/exact.h"
#include "motor/clearing.h"
#include "motor/fences.h"
#include "motor/grid.h"
#include "motor/room.h"
#include "motor/walk.h"

/* A turn may nudge a character by this many times the distance that it sweeps. */
#define NUDGE_RATIO 1.5

#define MAX_PIECES 1024

/* In radians: an up this near to the one wanted is left alone, so that the motor can rest. */
#define SETTLED_TILT 2e-5f

/* In metres: the last of a tilt does not move a character that is otherwise at rest. */
#define SLIGHT_LIFT 2e-6f

/* A rotation that is made piece by piece: either about up, or of up. */
typedef struct Swing {
    versors frame;
    double yaw;
    vec3s from_up, forward;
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
    vec3s up = direction_blend(swing->from_up, swing->to_up, share, swing->forward);
    motor->frame = frame_with_up(swing->frame, up, swing->yaw);
    motor_face(motor, swing->yaw);
}

/* The end of a capsule that stands on the ground's point. NULL if none does. */
static const vec3s *standing_end(const Mover *mover, const Axes *axes) {
    const Motor *motor = mover->motor;
    vec3s point = point_offset(motor->position, motor->ground.point);
    vec3s own = axes_undo(axes, point), normal = axes_undo(axes, motor->ground.normal);
    for (int i = 0; i < motor->shape.count; i++) {
        const Capsule *capsule = &motor->shape.capsules[i];
        vec3s center = vec3_add_scaled(own, normal, capsule->radius + mover->skin);
        if (within(capsule->a, center, REACH_MARGIN)) return &capsule->a;
        if (within(capsule->b, center, REACH_MARGIN)) return &capsule->b;
    }
    return NULL;
}

/* How far a long body must rise, having swung from `before`, for the leg that it stands on to stay
 * on the ground. That is most often all the room that it needs. */
static float lift_onto_ground(const Mover *mover, const Axes *before) {
    const Motor *motor = mover->motor;
    vec3s normal = motor->ground.normal;
    if (motor->derived.upright || !motor_grounded(motor) || motor->ground.hold != HOLD_FLOOR ||
        !mover_walkable(mover, mover_local(mover, normal)))
        return 0;
    const vec3s *end = standing_end(mover, before);
    if (!end) return 0;
    vec3s fall = glms_vec3_sub(axes_apply(before, *end), axes_apply(&motor->axes, *end));
    float lift = glms_vec3_dot(fall, normal) / glms_vec3_dot(mover->query.frame.y, normal);
    return fabsf(lift) > SLIGHT_LIFT ? lift : 0;
}

static bool is_known_to_be_free(Mover *mover, vec3s shift, vec3s at) {
    if (mover->movers != MOVERS_SOLID || !clearing_admits(mover, shift)) return false;
    if (mover->live) fences_around(mover, at, REACH_MARGIN);
    return mover->fences.count == 0;
}

/* Goes on to a share of the swing if there is room for it within `limit`. */
static bool swing_to(Mover *mover, const Swing *swing, double share, float limit) {
    Motor *motor = mover->motor;
    versors frame = motor->frame;
    double yaw = motor->yaw;
    Axes before = motor->axes;
    pose_at(motor, swing, share);
    mover_reorient(mover);
    vec3s shift = glms_vec3_scale(glms_vec3_sub(before.up, motor->axes.up), swing->pivot);
    shift = vec3_add_scaled(shift, mover->query.frame.y, lift_onto_ground(mover, &before));
    vec3s at = mover_local(mover, shift);
    if (is_known_to_be_free(mover, shift, at) || make_room(mover, &at, limit)) {
        mover_advance(mover, at);
        return true;
    }
    motor->frame = frame;
    motor_face(motor, yaw);
    mover_reorient(mover);
    return false;
}

/* The furthest that a capsule's axis is from the axis of the swing, or could be. */
static float arm_of(const MotorShape *shape, const Swing *swing) {
    float furthest = 0;
    for (int i = 0; i < 2 * shape->count; i++) {
        vec3s end = i % 2 ? shape->capsules[i / 2].b : shape->capsules[i / 2].a;
        end.y = swing->tilts ? end.y - swing->pivot : 0;
        furthest = glm_max(furthest, glms_vec3_norm2(end));
    }
    return sqrtf(furthest);
}

/* Gives the share of the swing that there was room for. */
static double make_swing(Mover *mover, const Swing *swing) {
    Motor *motor = mover->motor;
    bool sweeps = swing->tilts || !motor->derived.upright;
    if (!sweeps || motor->placed || !motor->params.use_collision) {
        pose_at(motor, swing, 1);
        mover_reorient(mover);
        return 1;
    }
    double sweep = arm_of(&motor->shape, swing) * fabs(swing->degrees) * RADIANS_PER_DEGREE;
    double piece = 1 / ceil(sweep / mover_max_stride(mover) + 1e-9), done = 0;
    for (int tries = 0, refusals = 0; done < 1 && refusals < 3 && tries < MAX_PIECES; tries++) {
        double next = done + piece > 1 - 1e-9 ? 1 : done + piece;
        if (swing_to(mover, swing, next, (float)(NUDGE_RATIO * sweep * piece) + 5 * TOUCH)) {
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
    Swing swing = {motor->frame,
                   motor->yaw,
                   motor->axes.up,
                   motor->axes.forward,
                   degrees_between(motor->axes.up, up),
                   true,
                   up,
                   pivot};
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
    reshape_tilt(mover, up, pivot);
    grid_note_change(motor);
}

void motor_set_up(Crowd *crowd, Motor *motor, vec3s unit_up) { tilt_now(crowd, motor, unit_up, 0); }

void motor_ease_up(Crowd *crowd, Motor *motor, vec3s unit_up, double share) {
    if (glms_vec3_distance2(motor->axes.up, unit_up) < SETTLED_TILT * SETTLED_TILT) return;
    /* About the centre of its lowest ball, a tilt changes nothing that the ball touches. About the
     * feet, it would roll from one side of a crease to the other and back. */
    float pivot = motor->derived.upright ? motor->shape.capsules[0].a.y : 0;
    if (motor->ground.kind == GROUND_NONE && !motor->placed) pivot = motor->derived.extent / 2;
    tilt_now(crowd, motor, direction_blend(motor->axes.up, unit_up, share, motor->axes.forward),
             pivot);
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
