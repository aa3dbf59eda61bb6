#include "world/objects/mass.h"

static GaitStatus fail_without_mass(World *world, const char *key) {
    return world_fail(world, GAIT_BAD_VALUE, "'%s' is only for a body that was made with a 'mass'",
                      key);
}

static bool is_false(const Value *value) { return !value_is_nil(value) && !value->boolean; }

/* NULL if it may have a mass. */
static const char *reason_against_mass(const Value *options, const Body *body) {
    if (!shape_is_convex(body->shape))
        return "a mesh or a height field may be concave, so it cannot have a 'mass': use a hull";
    if (body->trigger) return "a trigger cannot have a 'mass'";
    if (body->one_way) return "a body with 'one_way' cannot have a 'mass'";
    if (is_false(value_get(options, "solid")))
        return "a body with 'solid' = false cannot have a 'mass'";
    return NULL;
}

GaitStatus mass_from_options(World *world, const Value *options, Body *body) {
    bool has_center = !value_is_nil(value_get(options, "center_of_mass")),
         has_inertia = !value_is_nil(value_get(options, "inertia"));
    if (!body_is_dynamic(body)) {
        const char *key = has_center       ? "center_of_mass"
                          : has_inertia    ? "inertia"
                          : body->hosted   ? "hosted"
                          : body->sleeping ? "sleeping"
                                           : NULL;
        return key ? fail_without_mass(world, key) : GAIT_OK;
    }
    const char *reason = reason_against_mass(options, body);
    if (reason) return world_fail(world, GAIT_BAD_VALUE, "%s", reason);
    MassProperties properties;
    if (!mass_properties_of_shape(body, &properties)) return GAIT_NO_MEMORY;
    if (has_center) properties.center_of_mass = body->center_of_mass;
    if (has_inertia)
        properties.inertia = body->inertia, properties.inertia_rotation = ROTATION_NONE;
    mass_properties_store(&properties, body);
    body->moving = true;
    return GAIT_OK;
}

GaitStatus mass_follow_change(World *world, Body *body) {
    const Body *old = space_find(world->space, body->id);
    if (!body_is_dynamic(old)) {
        const char *key = body_is_dynamic(body) ? "mass" : body->sleeping ? "sleeping" : NULL;
        return key ? fail_without_mass(world, key) : GAIT_OK;
    }
    if (body->one_way)
        return world_fail(world, GAIT_BAD_VALUE, "%s", reason_against_mass(&NIL, body));
    if (bodies_have_same_shape(old, body)) {
        body->inertia = glms_vec3_clamp(glms_vec3_scale(body->inertia, body->mass / old->mass),
                                        BODY_MIN_INERTIA, BODY_MAX_INERTIA);
        return GAIT_OK;
    }
    MassProperties properties;
    if (!mass_properties_of_shape(body, &properties)) return GAIT_NO_MEMORY;
    body->inertia = properties.inertia;
    body->inertia_rotation = properties.inertia_rotation;
    return GAIT_OK;
}
