#include "world/state/camera.h"

#include "math/rotation.h"

#define CAMERA_FIELD(member, ...) NAMED_FIELD("camera." #member, Camera, member, __VA_ARGS__)
#define POSITION(member)                                                                           \
    CAMERA_FIELD(member, FIELD_POINT, .min = -4 * GAIT_MAX_COORDINATE,                             \
                 .max = 4 * GAIT_MAX_COORDINATE)

#define FAR 1e13 /* beyond any length or speed between two positions */
#define NUMBER(member) CAMERA_FIELD(member, FIELD_FLOAT, .min = -FAR, .max = FAR)
#define AMOUNT(member) CAMERA_FIELD(member, FIELD_FLOAT, .max = FAR)
#define VECTOR(member) CAMERA_FIELD(member, FIELD_VEC, .min = -FAR, .max = FAR)
#define ANGLE(member, type) CAMERA_FIELD(member, type, .min = -180, .max = 180)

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
    CAMERA_FIELD(blend.time, FIELD_DOUBLE, .max = MAX_BLEND_TIME),
    CAMERA_FIELD(blend.is_gentle, FIELD_BOOL),
    POSITION(blend.framing.pivot),
    POSITION(blend.framing.arm),
    POSITION(blend.framing.angles),
    CAMERA_FIELD(boom.eased, FIELD_BOOL),
    NUMBER(boom.height),
    NUMBER(boom.side),
    AMOUNT(boom.distance),
    NUMBER(boom.lag),
    AMOUNT(boom.held),
    AMOUNT(boom.air_time),
    VECTOR(boom.lead),
    VECTOR(boom.aim_lag),
    POSITION(boom.feet),
    ANGLE(boom.swing, FIELD_FLOAT),
    CAMERA_FIELD(avoidance.continues, FIELD_BOOL),
    CAMERA_FIELD(avoidance.look, FIELD_QUAT),
    VECTOR(avoidance.arm),
    VECTOR(avoidance.wanted_arm),
    VECTOR(avoidance.arm_velocity),
    CAMERA_FIELD(avoidance.displaced, FIELD_BOOL),
    CAMERA_FIELD(avoidance.pulled_in, FIELD_BOOL),
    AMOUNT(avoidance.length),
    NUMBER(avoidance.speed),
    AMOUNT(avoidance.wanted),
    AMOUNT(avoidance.wait),
    CAMERA_FIELD(avoidance.jumped, FIELD_BOOL),
    AMOUNT(avoidance.step),
    AMOUNT(avoidance.room),
    CAMERA_FIELD(avoidance.withdrawn, FIELD_FLOAT, .max = 1),
    CAMERA_FIELD(avoidance.forecast.active, FIELD_BOOL),
    AMOUNT(avoidance.forecast.room),
    NUMBER(avoidance.forecast.time_left),
    CAMERA_FIELD(avoidance.forecast.withdrawn, FIELD_FLOAT, .max = 1),
    AMOUNT(avoidance.tether.length),
    AMOUNT(avoidance.tether.time_left),
    POSITION(avoidance.vantage),
    AMOUNT(avoidance.lift),
    NUMBER(avoidance.slide),
    VECTOR(avoidance.tilt),
    CAMERA_FIELD(avoidance.peek, FIELD_VEC, .min = -1, .max = 1),
    AMOUNT(avoidance.covered_time),
    AMOUNT(avoidance.hidden_time),
    CAMERA_FIELD(recentering.asked, FIELD_BOOL),
    ANGLE(recentering.yaw, FIELD_DOUBLE),
    AMOUNT(recentering.idle_time),
    AMOUNT(lock_on.distance),
    AMOUNT(lock_on.unseen_time),
    AMOUNT(lock_on.flick_wait),
    CAMERA_FIELD(steering.active, FIELD_BOOL),
    ANGLE(steering.stick, FIELD_DOUBLE),
    ANGLE(steering.offset, FIELD_DOUBLE),
    CAMERA_FIELD(zone, FIELD_U32),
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
    if (camera)
        *camera = (Camera){.near = 0.1f, .field_of_view = 60, .avoidance.look = ROTATION_NONE};
    return camera;
}

void camera_destroy(Camera *camera) {
    if (!camera) return;
    selector_free(&camera->view);
    value_free(&camera->attributes);
    memory_free(camera->impulses.items);
    memory_free(camera);
}
