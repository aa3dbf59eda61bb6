#include "world/objects/body_size.h"

const char *const shape_names[] = {[BODY_BOX] = "box",
                                   [BODY_SPHERE] = "sphere",
                                   [BODY_MESH] = "mesh",
                                   [BODY_CAPSULE] = "capsule",
                                   [BODY_CYLINDER] = "cylinder",
                                   [BODY_HULL] = "hull",
                                   [BODY_HEIGHTFIELD] = "heightfield",
                                   NULL};

vec3s body_size(const Body *body) {
    vec3s low, high;
    body_bounds(body, &low, &high);
    return glms_vec3_sub(high, low);
}

static GaitStatus refuse_for_mesh(World *world, const Body *body, const char *key) {
    return world_fail(world, GAIT_BAD_VALUE,
                      "a %s's '%s' cannot be set; remove the body, and add another",
                      shape_names[body->shape], key);
}

static GaitStatus refuse_size(World *world, const Body *body, const char *wanted, vec3s size) {
    return world_fail(world, GAIT_BAD_VALUE, "'size' in %s must be %s, not (%g, %g, %g)",
                      shape_names[body->shape], wanted, size.x, size.y, size.z);
}

static GaitStatus store_size(World *world, Body *body, vec3s size) {
    if (vec3_equal(size, body_size(body))) return GAIT_OK;
    if (shape_has_mesh(body->shape)) return refuse_for_mesh(world, body, "size");
    if (!(glms_vec3_min(size) > 0))
        return refuse_size(world, body, "above 0 along each axis", size);
    if (body->shape == BODY_BOX) {
        body->half_size = glms_vec3_scale(size, 0.5f);
        return GAIT_OK;
    }
    if (body->shape == BODY_SPHERE && (size.x != size.y || size.x != size.z))
        return refuse_size(world, body, "the same along each axis", size);
    if (size.x != size.z) return refuse_size(world, body, "the same along x and z", size);
    body->radius = size.x / 2;
    if (body->shape != BODY_SPHERE) body->height = size.y;
    return GAIT_OK;
}

static GaitStatus store_radius(World *world, Body *body, float radius) {
    if (radius == body->radius) return GAIT_OK;
    if (shape_has_mesh(body->shape)) return refuse_for_mesh(world, body, "radius");
    if (body->shape == BODY_BOX)
        return world_fail(world, GAIT_BAD_VALUE, "a box has a 'size', and no radius");
    body->radius = radius;
    return GAIT_OK;
}

static GaitStatus store_height(World *world, Body *body, float height) {
    if (height == body_size(body).y) return GAIT_OK;
    if (shape_has_mesh(body->shape)) return refuse_for_mesh(world, body, "height");
    if (body->shape == BODY_SPHERE)
        return world_fail(world, GAIT_BAD_VALUE, "a sphere's height is set by its 'radius'");
    if (body->shape == BODY_BOX)
        body->half_size.y = height / 2;
    else
        body->height = height;
    return GAIT_OK;
}

GaitStatus body_store_size(World *world, Body *body, const char *key, const Value *value) {
    if (strcmp(key, "size") == 0) return store_size(world, body, vec3_from_point(value->vec));
    float length = (float)gait_value_number(*value);
    return strcmp(key, "radius") == 0 ? store_radius(world, body, length)
                                      : store_height(world, body, length);
}
