#include "motor/travel/veer.h"

#include "math/exact.h"
#include "motor/move/contacts.h"
#include "motor/move/depenetrate.h"
#include "motor/move/reshape.h"
#include "motor/travel/stroll.h"

/* In metres: the last of a tilt does not move a character that is otherwise at rest. */
#define SLIGHT_LIFT 2e-6f

/* The end of a capsule that stands on the ground's point. NULL if none does. */
static const vec3s *standing_end(const MoveContext *context, const Axes *axes) {
    const Motor *motor = context->motor;
    vec3s point = point_offset(motor->position, motor->ground.point);
    vec3s own = axes_undo(axes, point), normal = axes_undo(axes, motor->ground.normal);
    for (int i = 0; i < motor->shape.count; i++) {
        const Capsule *capsule = &motor->shape.capsules[i];
        vec3s center = vec3_add_scaled(own, normal, capsule->radius + context->skin);
        if (within(capsule->a, center, CONTACT_MARGIN)) return &capsule->a;
        if (within(capsule->b, center, CONTACT_MARGIN)) return &capsule->b;
    }
    return NULL;
}

/* How far the motor must rise, having swung from `before`, for the leg that it stands on to stay
 * on the ground. That is most often all the room that it needs. */
static float lift_onto_ground(const MoveContext *context, const Axes *before) {
    const Motor *motor = context->motor;
    vec3s normal = motor->ground.normal;
    const vec3s *end = standing_end(context, before);
    if (!end || !is_walkable(context, to_local(context, normal))) return 0;
    vec3s fall = glms_vec3_sub(axes_apply(before, *end), axes_apply(&motor->axes, *end));
    float lift = glms_vec3_dot(fall, normal) / glms_vec3_dot(context->query.frame.y, normal);
    return fabsf(lift) > SLIGHT_LIFT ? lift : 0;
}

bool veer_begin(MoveContext *context, const Bearing *bearing, Veer *veer) {
    Motor *motor = context->motor;
    if (motor->derived.upright || !may_stroll(context)) return false;
    float tilt = bearing->tilts ? glms_vec3_distance(motor->axes.up, bearing->up) : 0;
    float sweep = motor->derived.extent * tilt +
                  motor->derived.arm * (float)(fabs(bearing->turn) * RADIANS_PER_DEGREE);
    if (sweep > max_substep(context)) return false;
    Axes before = motor->axes;
    *veer = (Veer){motor->frame, motor->yaw, .sweep = sweep};
    if (bearing->tilts) motor->frame = frame_with_up(motor->frame, &before, bearing->up);
    motor_face(motor, motor->yaw + bearing->turn);
    context_reorient(context);
    float lift = lift_onto_ground(context, &before);
    veer->lift = glms_vec3_scale(context->query.frame.y, lift);
    veer->sweep += fabsf(lift);
    context_advance(context, vec3_of(0, lift, 0));
    return true;
}

bool veer_confirm(MoveContext *context, const Veer *veer) {
    Motor *motor = context->motor;
    vec3s at = glms_vec3_zero();
    if (depenetrate(context, &at, depenetration_limit(veer->sweep))) {
        context_advance(context, at);
        return true;
    }
    context_advance(context, to_local(context, glms_vec3_negate(veer->lift)));
    motor->frame = veer->frame;
    motor_face(motor, veer->yaw);
    context_reorient(context);
    return false;
}
