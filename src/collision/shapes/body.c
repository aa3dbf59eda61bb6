#include "collision/shapes/body.h"

#include "math/rotation.h"

/* In metres, and in metres or degrees a second. */
#define MAX_SIZE 1e7
#define MAX_SPEED 1e6

/* In metres: the least radius or height of a round shape. */
#define MIN_SIZE 1e-4f

#define WITHIN(limit) .min = -(limit), .max = (limit)

static const Field fields[] = {
    FIELD(Body, id, FIELD_U32, .min = 1, .max = UINT32_MAX),
    FIELD(Body, shape, FIELD_INT, .min = BODY_BOX, .max = BODY_HEIGHTFIELD),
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
    FIELD(Body, height, FIELD_FLOAT, .min = 0, .max = MAX_SIZE, .unit = "m"),
    FIELD(Body, one_way, FIELD_BOOL),
    FIELD(Body, mass, FIELD_FLOAT, .min = 0, .max = BODY_MAX_MASS, .unit = "kg"),
    FIELD(Body, center_of_mass, FIELD_VEC, WITHIN(BODY_MAX_OFFSET), .unit = "m"),
    FIELD(Body, inertia, FIELD_VEC, .min = BODY_MIN_INERTIA, .max = BODY_MAX_INERTIA),
    FIELD(Body, inertia_rotation, FIELD_QUAT),
    FIELD(Body, hosted, FIELD_BOOL),
    FIELD(Body, sleeping, FIELD_BOOL),
};

const FieldTable body_fields = FIELD_TABLE(fields);

Body body_default(void) {
    Pose pose = {.rotation = ROTATION_NONE};
    return (Body){.half_size = {{0.5f, 0.5f, 0.5f}},
                  .radius = 0.5f,
                  .height = 2,
                  .pose = pose,
                  .settled = pose,
                  .layer = 1,
                  .friction = 1,
                  .inertia = {{1, 1, 1}},
                  .inertia_rotation = ROTATION_NONE};
}

static GaitStatus check_size(const char *name, float size, Text *error) {
    if (size >= MIN_SIZE && size <= MAX_SIZE) return GAIT_OK;
    if (error)
        text_add(error, "'%s' must be from %g to %g, not %g", name, MIN_SIZE, MAX_SIZE, size);
    return GAIT_BAD_VALUE;
}

static GaitStatus check_round(const Body *body, Text *error) {
    GaitStatus status = check_size("radius", body->radius, error);
    if (status || body->shape == BODY_SPHERE) return status;
    status = check_size("height", body->height, error);
    if (status || body->shape == BODY_CYLINDER || body->height >= 2 * body->radius) return status;
    if (error)
        text_add(error,
                 "a capsule's 'height' includes its caps, so it must be at least %g (twice its "
                 "'radius'), not %g",
                 2 * body->radius, body->height);
    return GAIT_BAD_VALUE;
}

static GaitStatus check_box(vec3s half, Text *error) {
    if (half.x > 0 && half.y > 0 && half.z > 0 && glms_vec3_max(half) <= MAX_SIZE) return GAIT_OK;
    if (error)
        text_add(error, "'size' must be above 0 and at most %g along each axis, not (%g, %g, %g)",
                 2 * MAX_SIZE, 2 * half.x, 2 * half.y, 2 * half.z);
    return GAIT_BAD_VALUE;
}

GaitStatus body_check_shape(const Body *body, Text *error) {
    static const BodyShape shapes[] = {[MESH_TRIANGLES] = BODY_MESH,
                                       [MESH_HULL] = BODY_HULL,
                                       [MESH_HEIGHTFIELD] = BODY_HEIGHTFIELD};
    if (body->shape == BODY_BOX) return check_box(body->half_size, error);
    if (!shape_has_mesh(body->shape)) return check_round(body, error);
    if (body->mesh && shapes[mesh_kind(body->mesh)] == body->shape) return GAIT_OK;
    if (error) text_add(error, "its mesh is missing, or is of another kind than its shape");
    return GAIT_BAD_VALUE;
}

void body_bounds(const Body *body, vec3s *low, vec3s *high) {
    if (shape_has_mesh(body->shape)) {
        mesh_bounds(body->mesh, low, high);
        return;
    }
    float top = body->shape == BODY_SPHERE ? body->radius : body->height / 2;
    *high = body->shape == BODY_BOX ? body->half_size : vec3_of(body->radius, top, body->radius);
    *low = glms_vec3_negate(*high);
}

float body_bounds_distance(const Body *body, const Pose *pose, Point point) {
    vec3s low, high, local = unrotate(pose->rotation, point_offset(pose->position, point));
    body_bounds(body, &low, &high);
    return glms_vec3_distance(local, glms_vec3_minv(glms_vec3_maxv(local, low), high));
}
