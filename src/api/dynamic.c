/* gait/dynamic.h. */
#include "gait/dynamic.h"

#include "api/call.h"
#include "world/objects/bodies.h"

#define FIND_DYNAMIC_BODY(name, id)                                                                \
    FIND_BODY(name, id);                                                                           \
    if (!body_is_dynamic(name))                                                                    \
    return api_fail_static(world, GAIT_BAD_VALUE, "the body has no 'mass'")

static GaitStatus accept_rotation(World *world, const char *name, GaitQuat given, versors *out) {
    Value rotation = gait_quat(given);
    SCOPED_VALUE(kept);
    TRY(api_accept(world, name, &rotation, &kept));
    *out = rotation_of_value(&kept);
    return GAIT_OK;
}

GaitStatus gait_body_mass_properties(const GaitWorld *world, GaitBodyId body,
                                     GaitMassProperties *out) {
    READ_CALL;
    FIND_DYNAMIC_BODY(found, body);
    REQUIRE(out);
    *out = (GaitMassProperties){found->mass, point_from_vec3(found->center_of_mass),
                                point_from_vec3(found->inertia),
                                value_of_rotation(found->inertia_rotation).quat};
    return GAIT_OK;
}

GaitStatus gait_body_set_mass_properties(GaitWorld *world, GaitBodyId body,
                                         const GaitMassProperties *properties) {
    API_CALL;
    FIND_DYNAMIC_BODY(found, body);
    REQUIRE(properties);
    TRY(api_check_number(world, "mass", properties->mass, BODY_MIN_MASS, BODY_MAX_MASS));
    TRY(api_check_vec(world, "center_of_mass", properties->center_of_mass, BODY_MAX_OFFSET));
    TRY(api_check(world, *fields_find(body_keys[BODY_KEYS_PHYSICAL], "inertia"),
                  gait_vec(properties->inertia)));
    MassProperties checked = {(float)properties->mass, vec3_from_point(properties->center_of_mass),
                              .inertia = vec3_from_point(properties->inertia)};
    TRY(accept_rotation(world, "inertia_rotation", properties->inertia_rotation,
                        &checked.inertia_rotation));
    return api_result(world, body_set_mass_properties(world, body, &checked));
}

GaitStatus gait_body_set_motion(GaitWorld *world, GaitBodyId body, const GaitBodyMotion *motion) {
    API_CALL;
    FIND_DYNAMIC_BODY(found, body);
    REQUIRE(motion);
    if (!found->hosted)
        return api_fail_static(world, GAIT_BAD_VALUE,
                               "Gait moves this body itself: make it with hosted = true");
    TRY(api_check_point(world, "position", motion->position));
    TRY(api_check_vec(world, "velocity", motion->velocity, MAX_SPEED));
    TRY(api_check_vec(world, "angular_velocity", motion->angular_velocity, MAX_SPEED));
    BodyMotion checked = {{.position = motion->position},
                          vec3_from_point(motion->velocity),
                          vec3_from_point(motion->angular_velocity),
                          motion->sleeping};
    TRY(accept_rotation(world, "rotation", motion->rotation, &checked.pose.rotation));
    return api_result(world, body_set_motion(world, body, &checked));
}

size_t gait_world_impulses(const GaitWorld *world, GaitImpulse *impulses, size_t capacity) {
    size_t count = 0;
    for (size_t i = 0; world && i < world->crowd.impulses.count; i++) {
        const BodyImpulse *impulse = &world->crowd.impulses.items[i];
        const Body *body = space_find(world->space, impulse->body);
        if (!body || !body->hosted) continue;
        LIST_ITEM(impulses, capacity, count,
                  (GaitImpulse){impulse->body, point_from_vec3(impulse->linear),
                                point_from_vec3(impulse->angular), impulse->wakes, impulse->held});
    }
    return count;
}
