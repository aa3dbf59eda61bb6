#include "world/state/camera.h"

#define CAMERA_FIELD(member, ...) NAMED_FIELD("camera." #member, Camera, member, __VA_ARGS__)
#define POSITION(member)                                                                           \
    CAMERA_FIELD(member, FIELD_POINT, .min = -4 * GAIT_MAX_COORDINATE,                             \
                 .max = 4 * GAIT_MAX_COORDINATE)

static const Field fields[] = {
    CAMERA_FIELD(made_at, FIELD_U64),
    CAMERA_FIELD(follows_motion, FIELD_BOOL),
    CAMERA_FIELD(blocking, FIELD_LAYERS),
    CAMERA_FIELD(cut_count, FIELD_U32),
    POSITION(position),
    POSITION(pivot),
    CAMERA_FIELD(near, FIELD_FLOAT, .min = CAMERA_MIN_NEAR, .max = CAMERA_MAX_NEAR),
    CAMERA_FIELD(field_of_view, FIELD_FLOAT, .min = CAMERA_MIN_FOV, .max = CAMERA_MAX_FOV),
    CAMERA_FIELD(sway, FIELD_VEC),
    CAMERA_FIELD(shown.cut_count, FIELD_U32),
    CAMERA_FIELD(shown.near, FIELD_FLOAT, .max = CAMERA_MAX_NEAR),
    CAMERA_FIELD(shown.field_of_view, FIELD_FLOAT, .max = CAMERA_MAX_FOV),
    NAMED_FIELD("camera.lens", Camera, smoothed_fov, FIELD_DOUBLE, .max = CAMERA_MAX_FOV),
    CAMERA_FIELD(blend.stage, FIELD_INT, .max = BLEND_OFFSET),
    CAMERA_FIELD(blend.elapsed, FIELD_DOUBLE, .max = 1e6),
    POSITION(blend.framing.pivot),
    POSITION(blend.framing.arm),
    POSITION(blend.framing.angles),
};
const FieldTable camera_fields = FIELD_TABLE(fields);

static const Field of_impulse[] = {
    FIELD(CameraImpulse, is_kick, FIELD_BOOL),
    FIELD(CameraImpulse, degrees, FIELD_DOUBLE, .min = -90, .max = 90),
    FIELD(CameraImpulse, seconds, FIELD_DOUBLE, .min = 0.001, .max = 3600),
    FIELD(CameraImpulse, elapsed, FIELD_DOUBLE, .max = 3600),
};
const FieldTable camera_impulse_fields = FIELD_TABLE(of_impulse);

Camera *camera_create(void) {
    Camera *camera = memory_alloc(sizeof *camera);
    if (camera) *camera = (Camera){.near = 0.1f, .field_of_view = 60};
    return camera;
}

void camera_destroy(Camera *camera) {
    if (!camera) return;
    selector_free(&camera->view);
    value_free(&camera->attributes);
    memory_free(camera->impulses.items);
    memory_free(camera);
}
