#include "character/proxy.h"

enum { BODY_MODE_STATIC = 0, BODY_MODE_KINEMATIC = 1, BODY_STATE_TRANSFORM = 0 };

static void free_shapes(Proxy *proxy) {
    FOR_EACH(shape, proxy->shapes) call(v_object(proxy->server), "free_rid", shape);
    keep(&proxy->shapes, NIL);
    proxy->capsule_count = 0;
}

void proxy_remove(Character *character) {
    Proxy *proxy = &character->proxy;
    if (!proxy->server) return;
    call(v_object(proxy->server), "free_rid", proxy->body);
    free_shapes(proxy);
    *proxy = (Proxy){0};
}

static void add_capsule(Proxy *proxy, GaitCapsule capsule) {
    Var server = v_object(proxy->server), shape = call(server, "capsule_shape_create");
    GaitVec3 axis = vec_minus(capsule.to, capsule.from), up = {0, 1, 0};
    double length = vec_length(axis);
    Var size = make(DICTIONARY);
    put(size, v_string("radius"), v_float(capsule.radius));
    put(size, v_string("height"), v_float(length + 2 * capsule.radius));
    call(server, "shape_set_data", shape, size);
    Var turn = make(QUATERNION, v_vec(up), v_vec(length > 0 ? vec_scaled(axis, 1 / length) : up));
    Transform place = transform_of(vec_minus(capsule.to, vec_scaled(axis, 0.5)), to_quat(turn));
    call(server, "body_add_shape", proxy->body, shape, v_transform(place));
    append(proxy->shapes, shape);
}

static bool are_same(GaitCapsule a, GaitCapsule b) {
    GaitVec3 from = vec_minus(a.from, b.from), to = vec_minus(a.to, b.to);
    return a.radius == b.radius && vec_dot(from, from) + vec_dot(to, to) == 0;
}

static void follow_shape(Character *character) {
    Proxy *proxy = &character->proxy;
    GaitCapsule now[MAX_CAPSULES];
    size_t count = 0, same = 0;
    gait_character_capsules(character->simulation->gait, character->id, now, MAX_CAPSULES, &count);
    while (same < count && are_same(now[same], proxy->capsules[same])) same++;
    if (same == count && count == proxy->capsule_count) return;
    TEMPORARIES;
    call(v_object(proxy->server), "body_clear_shapes", proxy->body);
    free_shapes(proxy);
    keep(&proxy->shapes, make(ARRAY));
    proxy->capsule_count = count;
    for (size_t i = 0; i < count; i++) add_capsule(proxy, proxy->capsules[i] = now[i]);
}

void proxy_follow(Character *character) {
    const Proxy *proxy = &character->proxy;
    if (!proxy->server) return;
    TEMPORARIES;
    follow_shape(character);
    uint64_t body;
    unwrap(proxy->body, TYPE(RID), &body);
    Var place = v_transform(character->transform);
    godot.object_method_bind_ptrcall(
        godot.body_set_state, proxy->server,
        (const void *[]){&body, &(int64_t){BODY_STATE_TRANSFORM}, &place}, NULL);
}

void proxy_pass_through(const Character *character, Var rigid_body, bool passes) {
    const Proxy *proxy = &character->proxy;
    variant_call(v_object(proxy->server),
                 passes ? NAME("body_add_collision_exception")
                        : NAME("body_remove_collision_exception"),
                 ARGUMENTS(proxy->body, rigid_body));
}

void proxy_reset(Character *character) {
    proxy_remove(character);
    if (!character->id || character->is_absent || character->simulation->is_preview ||
        !to_bool(character->physics_proxy))
        return;
    Proxy *proxy = &character->proxy;
    Var server = singleton("PhysicsServer3D"), self = character->instance.self;
    proxy->server = to_object(server);
    proxy->body = call(server, "body_create");
    /* A static body is placed at once, where a kinematic one would travel there. */
    call(server, "body_set_mode", proxy->body, v_int(BODY_MODE_STATIC));
    call(server, "body_attach_object_instance_id", proxy->body, v_int((int64_t)to_id(self)));
    call(server, "body_set_collision_layer", proxy->body, character->collision_layer);
    call(server, "body_set_collision_mask", proxy->body, v_int(0));
    proxy_follow(character);
    call(server, "body_set_mode", proxy->body, v_int(BODY_MODE_KINEMATIC));
    call(server, "body_set_space", proxy->body, get(call(self, "get_world_3d"), "space"));
    FOR_EACH(rigid_body, call(character->simulation->mirror.rigid_bodies, "keys")) {
        proxy_pass_through(character, rigid_body, true);
    }
}
