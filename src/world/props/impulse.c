#include "world/props/impulse.h"

#include "math/exact.h"
#include "world/objects/bodies.h"
#include "world/objects/props.h"

GaitStatus prop_apply_impulse(World *world, BodyId id, vec3s impulse, const Point *point) {
    const Body *body = space_find(world->space, id);
    if (!body_is_prop(body))
        return world_fail(world, GAIT_BAD_VALUE,
                          "only a prop can be given an impulse, and this body %s",
                          body->hosted ? "is 'hosted'" : "has no 'mass'");
    Point center = pose_to_world(&body->pose, point_from_vec3(body->center_of_mass));
    vec3s arm = point ? point_offset(center, *point) : glms_vec3_zero();
    vec3s spin = glms_vec3_scale(body->angular_velocity, (float)RADIANS_PER_DEGREE);
    BodyMotion motion = {body->pose, .velocity = body->velocity};
    prop_accelerate(body, impulse, glms_vec3_cross(arm, impulse), &motion.velocity, &spin);
    motion.angular_velocity = glms_vec3_scale(spin, (float)DEGREES_PER_RADIAN);
    GaitStatus status = body_set_motion(world, id, &motion);
    if (!status) props_disturb(world, id);
    return status;
}
