#include "motor/occupant.h"

#include "motor/mover.h"

void occupant_set(Occupant *occupant, const Motor *motor) {
    occupant->position = motor->position;
    occupant->motor = motor;
    occupant->id = motor->id;
    occupant->ignored = motor->ignored_character;
    occupant->mount = motor->attached_character;
    occupant->collides = motor_collides_with_characters(motor);
    occupant->count = (uint32_t)motor->shape.count;
    Extent whole = {quad_fill(INFINITY), quad_fill(-INFINITY)};
    for (int i = 0; i < motor->shape.count; i++) {
        Capsule own = motor->shape.capsules[i];
        Capsule turned = motor->derived.upright
                             ? (Capsule){glms_vec3_scale(motor->axes.up, own.a.y),
                                         glms_vec3_scale(motor->axes.up, own.b.y), own.radius}
                             : axes_capsule(&motor->axes, own);
        Extent part = capsule_extent(turned);
        whole = (Extent){quad_min(whole.low, part.low), quad_max(whole.high, part.high)};
        occupant->capsules[i] = turned;
    }
    occupant->extent = whole;
}
