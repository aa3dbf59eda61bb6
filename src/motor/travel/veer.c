#include "motor/travel/veer.h"

#include "math/exact.h"
#include "motor/move/probe.h"
#include "motor/move/reshape.h"
#include "motor/move/room.h"
#include "motor/travel/stroll.h"

/* In metres: the last of a tilt does not move a character that is otherwise at rest. */
#define SLIGHT_LIFT 2e-6f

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

/* How far the motor must rise, having swung from `before`, for the leg that it stands on to stay
 * on the ground. That is most often all the room that it needs. */
static float lift_onto_ground(const Mover *mover, const Axes *before) {
    const Motor *motor = mover->motor;
    vec3s normal = motor->ground.normal;
    const vec3s *end = standing_end(mover, before);
    if (!end || !mover_walkable(mover, mover_local(mover, normal))) return 0;
    vec3s fall = glms_vec3_sub(axes_apply(before, *end), axes_apply(&motor->axes, *end));
    float lift = glms_vec3_dot(fall, normal) / glms_vec3_dot(mover->query.frame.y, normal);
    return fabsf(lift) > SLIGHT_LIFT ? lift : 0;
}

bool veer_begin(Mover *mover, const Bearing *bearing, Veer *veer) {
    Motor *motor = mover->motor;
    if (motor->derived.upright || !may_stroll(mover)) return false;
    float tilt = bearing->tilts ? glms_vec3_distance(motor->axes.up, bearing->up) : 0;
    float sweep = motor->derived.extent * tilt +
                  motor->derived.arm * (float)(fabs(bearing->turn) * RADIANS_PER_DEGREE);
    if (sweep > mover_max_stride(mover)) return false;
    Axes before = motor->axes;
    *veer = (Veer){motor->frame, motor->yaw, .sweep = sweep};
    if (bearing->tilts) motor->frame = frame_with_up(motor->frame, &before, bearing->up);
    motor_face(motor, motor->yaw + bearing->turn);
    mover_reorient(mover);
    float lift = lift_onto_ground(mover, &before);
    veer->lift = glms_vec3_scale(mover->query.frame.y, lift);
    veer->sweep += fabsf(lift);
    mover_advance(mover, vec3_of(0, lift, 0));
    return true;
}

bool veer_confirm(Mover *mover, const Veer *veer) {
    Motor *motor = mover->motor;
    vec3s at = glms_vec3_zero();
    if (make_room(mover, &at, nudge_limit(veer->sweep))) {
        mover_advance(mover, at);
        return true;
    }
    mover_advance(mover, mover_local(mover, glms_vec3_negate(veer->lift)));
    motor->frame = veer->frame;
    motor_face(motor, veer->yaw);
    mover_reorient(mover);
    return false;
}
