#include "motor/neighbours/proxy.h"

#include "motor/state/velocity.h"

void proxy_set(Proxy *proxy, const Motor *motor) {
    bool collides = motor_collides_with_characters(motor), piled = motor->overlap == OVERLAP_PILED;
    proxy->position = motor->position;
    proxy->motor = (Motor *)motor;
    proxy->id = motor->id;
    proxy->ignored = motor->ignored_character;
    proxy->mount = motor->attached_character;
    proxy->collides = collides;
    proxy->piled = piled;
    /* One that walks is solid, or it could walk deeper in than it is pushed out. */
    proxy->loose = motor->loose_time > 0 && !motor_has_input(motor);
    proxy->frozen = false;
    proxy->capsule_count = (uint16_t)motor->shape.count;
    proxy->simple =
        collides && !piled && motor->shape.count == 1 && !(proxy->ignored | proxy->mount);
    Aabb bounds = aabb_empty();
    for (int i = 0; i < motor->shape.count; i++) {
        Capsule own = motor->shape.capsules[i];
        Capsule turned = motor->derived.upright
                             ? (Capsule){glms_vec3_scale(motor->axes.up, own.a.y),
                                         glms_vec3_scale(motor->axes.up, own.b.y), own.radius}
                             : axes_capsule(&motor->axes, own);
        bounds = aabb_merge(bounds, capsule_bounds(turned));
        proxy->capsules[i] = turned;
    }
    proxy->bounds = bounds;
}
