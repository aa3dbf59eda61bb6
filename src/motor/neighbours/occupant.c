#include "motor/neighbours/occupant.h"

void occupant_set(Occupant *occupant, const Motor *motor) {
    occupant->position = motor->position;
    occupant->motor = motor;
    occupant->id = motor->id;
    occupant->ignored = motor->ignored_character;
    occupant->mount = motor->attached_character;
    occupant->collides = motor_collides_with_characters(motor);
    occupant->frozen = false;
    occupant->count = (uint16_t)motor->shape.count;
    occupant->plain =
        occupant->collides && occupant->count == 1 && !(occupant->ignored | occupant->mount);
    Extent whole = extent_empty();
    for (int i = 0; i < motor->shape.count; i++) {
        Capsule own = motor->shape.capsules[i];
        Capsule turned = motor->derived.upright
                             ? (Capsule){glms_vec3_scale(motor->axes.up, own.a.y),
                                         glms_vec3_scale(motor->axes.up, own.b.y), own.radius}
                             : axes_capsule(&motor->axes, own);
        whole = extent_merge(whole, capsule_extent(turned));
        occupant->capsules[i] = turned;
    }
    occupant->extent = whole;
}
