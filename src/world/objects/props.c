#include "world/objects/props.h"

#include "math/rotation.h"

static const Field settings[] = {
    FIELD(PropSettings, restitution, RESTITUTION_FIELD),
    FIELD(PropSettings, gravity_scale, GRAVITY_SCALE_FIELD),
    FIELD(PropSettings, damping, DAMPING_FIELD),
    FIELD(PropSettings, angular_damping, DAMPING_FIELD),
    {.name = "solid_layers", .type = FIELD_LAYERS},
};
const FieldTable prop_setting_fields = FIELD_TABLE(settings);

enum { SOLID_LAYERS = COUNT_OF(settings) - 1 };

PropSettings prop_settings(const BodyInfo *info) {
    /* With no angular damping, a ball would roll for ever. */
    PropSettings own = {.gravity_scale = 1, .angular_damping = 0.5f};
    for (int i = 0; !value_is_nil(&info->attributes) && i < SOLID_LAYERS; i++) {
        const Value *value = value_get(&info->attributes, settings[i].name);
        if (!value_is_nil(value)) field_store(&settings[i], value, NULL, &own);
    }
    return own;
}

uint32_t prop_solid_layers(World *world, const BodyInfo *info) {
    const Value *value = value_get(&info->attributes, settings[SOLID_LAYERS].name);
    uint32_t layers = UINT32_MAX;
    if (!value_is_nil(value))
        field_store(&settings[SOLID_LAYERS], value, &world->names.fields, &layers);
    return layers;
}

GaitStatus physics_refuse(World *world, const char *what, const char *reason) {
    return world_fail(world, GAIT_REFUSED, "%s cannot be simulated: %s", what, reason);
}

GaitStatus physics_start(World *world, const char *what) {
    if (world->physics) return world->physics->start(world, what);
    return physics_refuse(world, what,
                          "gait-motor has no physics engine; link gait, or make the body "
                          "'hosted' and move it with your own");
}

GaitStatus props_start(World *world) { return physics_start(world, "a body with a 'mass'"); }

bool prop_key_applies(const Body *body, const char *key) {
    return body_is_prop(body) || !fields_find(prop_setting_fields, key) ||
           strcmp(key, "restitution") == 0;
}

GaitStatus props_check_key(World *world, const Body *body, const char *key) {
    if (prop_key_applies(body, key)) return GAIT_OK;
    return world_fail(world, GAIT_BAD_VALUE,
                      "'%s' is only for a prop, which is a body with a 'mass'", key);
}

GaitStatus props_check_new(World *world, const Body *body, const Value *options) {
    GaitStatus status = GAIT_OK;
    FOR_EACH_FIELD(field, prop_setting_fields)
    if (!status && !value_is_nil(value_get(options, field->name)))
        status = props_check_key(world, body, field->name);
    if (status || !body_is_prop(body)) return status;
    if (world->prop_count >= MAX_PROPS)
        return world_fail(world, GAIT_TOO_LARGE, "a world has room for %d props", MAX_PROPS);
    return props_start(world);
}

bool props_follow_change(const World *world, Body *body) {
    const Body *old = space_find(world->space, body->id);
    if (!body_is_prop(body) || !body->sleeping || old->sleeping)
        return !records_equal(body_fields, old, body);
    body->velocity = body->angular_velocity = glms_vec3_zero();
    return false;
}

PropState *prop_of(BodyInfo *info, const Body *body) {
    if (info->prop) return info->prop;
    info->prop = memory_alloc(sizeof(PropState));
    if (info->prop) *info->prop = (PropState){.rest = body->pose};
    return info->prop;
}

/* In doubles, as a great impulse on a small body is more than the square of a float can hold. */
vec3s prop_limited(vec3s v, double limit) {
    double length = sqrt(point_dot(point_from_vec3(v), point_from_vec3(v)));
    return length > limit ? glms_vec3_scale(v, (float)(limit / length)) : v;
}

void prop_accelerate(const Body *body, vec3s impulse, vec3s angular_impulse, vec3s *velocity,
                     vec3s *spin) {
    versors axes = glms_quat_mul(body->pose.rotation, body->inertia_rotation);
    vec3s gain = rotate(axes, glms_vec3_div(unrotate(axes, angular_impulse), body->inertia));
    *velocity =
        prop_limited(glms_vec3_add(*velocity, glms_vec3_divs(impulse, body->mass)), PROP_MAX_SPEED);
    *spin = prop_limited(glms_vec3_add(*spin, gain), PROP_MAX_SPIN);
}
