#include "motor/neighbours/proxy.h"

void proxy_set(Proxy *proxy, const Motor *motor) {
    proxy->position = motor->position;
    proxy->motor = motor;
    proxy->id = motor->id;
    proxy->ignored = motor->ignored_character;
    proxy->mount = motor->attached_character;
    proxy->collides = motor_collides_with_characters(motor);
    proxy->frozen = false;
    proxy->count = (uint16_t)motor->shape.count;
    proxy->plain = proxy->collides && proxy->count == 1 && !(proxy->ignored | proxy->mount);
    Extent whole = extent_empty();
    for (int i = 0; i < motor->shape.count; i++) {
        Capsule own = motor->shape.capsules[i];
        Capsule turned = motor->derived.upright
                             ? (Capsule){glms_vec3_scale(motor->axes.up, own.a.y),
                                         glms_vec3_scale(motor->axes.up, own.b.y), own.radius}
                             : axes_capsule(&motor->axes, own);
        whole = extent_merge(whole, capsule_extent(turned));
        proxy->capsules[i] = turned;
    }
    proxy->extent = whole;
}
