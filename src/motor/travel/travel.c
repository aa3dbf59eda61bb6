#include "motor/travel/travel.h"

#include "motor/stages/stand.h"
#include "motor/state/velocity.h"
#include "motor/travel/clip_velocity.h"
#include "motor/travel/substep.h"

/* What is left of a move after this many substeps is dropped. */
#define MAX_SUBSTEP_COUNT 16384

/* In metres: substeps that have been clipped to less than this are not worth taking. */
#define MIN_SUBSTEP_LENGTH 1e-6f

/* One shape cast costs about as much as this many substeps through empty air. */
#define SUBSTEPS_WORTH_A_CAST 8

/* Whether no substep of a move through the air would collect any plane. */
static bool is_path_empty(const MoveContext *context, vec3s move) {
    const Motor *motor = context->motor;
    if (!is_alone(context) || motor->touching_wall || motor->crushed) return false;
    float length = glms_vec3_norm(move);
    for (int i = 0; i < motor->shape.count; i++) {
        Capsule capsule = axes_capsule(&motor->axes, motor->shape.capsules[i]);
        capsule.radius += SKIN + CONTACT_MARGIN;
        Hit hit;
        if (space_cast_capsule(context->space, motor->position, capsule,
                               glms_vec3_divs(move, length), length, context_filter(context), &hit))
            return false;
    }
    return true;
}

static void take_substeps(MoveContext *context, vec3s move, int count, vec3s whole_move) {
    Motor *motor = context->motor;
    for (;;) {
        bool grounded = motor_grounded(motor);
        vec3s normal = motor->ground.normal;
        SubstepEnd end;
        if (!substep(context, to_local(context, move), &end)) {
            context->slowed = true;
            motor->velocity = glms_vec3_zero();
            return;
        }
        if (grounded)
            clip_on_ground(context, move, normal, &end);
        else
            move = clip_in_air(context, move, whole_move, &end);
        if (--count == 0 || glms_vec3_norm2(move) < MIN_SUBSTEP_LENGTH * MIN_SUBSTEP_LENGTH) return;
        if (grounded && motor_grounded(motor))
            move = velocity_along(move, motor->ground.normal, context->query.frame.y);
    }
}

void travel(MoveContext *context, vec3s move) {
    Motor *motor = context->motor;
    if (!motor->params.use_collision) {
        motor_leave_ground(motor);
        motor->touching_wall = false;
        context_advance(context, to_local(context, move));
        return;
    }
    float length_squared = glms_vec3_norm2(move), longest = max_substep(context);
    if (length_squared == 0 && motor_grounded(motor)) {
        stand(context, motor_snap_distance(motor));
        return;
    }
    float count = length_squared <= longest * longest ? 1 : ceilf(sqrtf(length_squared) / longest);
    vec3s each = count == 1 ? move : glms_vec3_divs(move, count);
    int left = (int)glm_min(count, MAX_SUBSTEP_COUNT);
    /* A shortcut for a long fall: the same substeps, without looking for contacts. */
    if (left > SUBSTEPS_WORTH_A_CAST && !motor_grounded(motor) && !motor->cache.no_shortcuts &&
        is_path_empty(context, move))
        for (; left > 1; left--) context_advance(context, to_local(context, each));
    take_substeps(context, each, left, move);
}
