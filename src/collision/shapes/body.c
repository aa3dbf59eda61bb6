#include "collision/shapes/body.h"

#include "math/rotation.h"

/* In metres, and in metres or degrees a second. */
#define MAX_SIZE 1e7
#define MAX_SPEED 1e6

#define WITHIN(limit) .min = -(limit), .max = (limit)

static const Field fields[] = {
    FIELD(Body, id, FIELD_U32, .min = 1, .max = UINT32_MAX),
    FIELD(Body, shape, FIELD_INT, .min = BODY_BOX, .max = BODY_MESH),
    FIELD(Body, half_size, FIELD_VEC, .min = 0, .max = MAX_SIZE, .unit = "m"),
    FIELD(Body, radius, FIELD_FLOAT, .min = 0, .max = MAX_SIZE, .unit = "m"),
    FIELD(Body, pose.position, FIELD_POINT, WITHIN(GAIT_MAX_COORDINATE), .unit = "m"),
    FIELD(Body, pose.rotation, FIELD_QUAT),
    FIELD(Body, settled.position, FIELD_POINT, WITHIN(GAIT_MAX_COORDINATE), .unit = "m"),
    FIELD(Body, settled.rotation, FIELD_QUAT),
    FIELD(Body, layer, FIELD_LAYERS),
    FIELD(Body, moving, FIELD_BOOL),
    FIELD(Body, trigger, FIELD_BOOL),
    FIELD(Body, crushes, FIELD_BOOL),
    FIELD(Body, velocity, FIELD_VEC, WITHIN(MAX_SPEED), .unit = "m/s"),
    FIELD(Body, angular_velocity, FIELD_VEC, WITHIN(MAX_SPEED), .unit = "degrees/s"),
    FIELD(Body, friction, FIELD_FLOAT, .min = 0, .max = 1000),
    FIELD(Body, conveyor, FIELD_VEC, WITHIN(MAX_SPEED), .unit = "m/s"),
};

const FieldTable body_fields = FIELD_TABLE(fields);

Body body_default(void) {
    Pose pose = {.rotation = ROTATION_NONE};
    return (Body){.half_size = {{0.5f, 0.5f, 0.5f}},
                  .radius = 0.5f,
                  .pose = pose,
                  .settled = pose,
                  .layer = 1,
                  .friction = 1};
}

void body_bounds(const Body *body, vec3s *low, vec3s *high) {
    *high = body->shape == BODY_SPHERE ? glms_vec3_fill(body->radius) : body->half_size;
    *low = glms_vec3_negate(*high);
    if (body->shape == BODY_MESH) mesh_bounds(body->mesh, low, high);
}

float body_bounds_distance(const Body *body, const Pose *pose, Point point) {
    vec3s low, high, local = unrotate(pose->rotation, point_offset(pose->position, point));
    body_bounds(body, &low, &high);
    return glms_vec3_distance(local, glms_vec3_minv(glms_vec3_maxv(local, low), high));
}
