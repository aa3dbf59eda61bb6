#include "math/rotation.h"
#include "world/camera/boom.h"
#include "world/camera/lock_on.h"
#include "world/camera/switching.h"
#include "world/camera/views.h"
#include "world/properties/property.h"

static versors rotation_of(const PropertyOwner *subject) {
    return character_camera_rotation(subject->character, 0, 0);
}

static Value axis_of(const PropertyOwner *subject, float x, float y, float z) {
    return value_of_vec3(rotate(rotation_of(subject), vec3_of(x, y, z)));
}

static const char *const perspectives[] = {"third", "first", NULL};

GETTER(get_rotation, value_of_rotation(rotation_of(subject)))
GETTER(get_right, axis_of(subject, 1, 0, 0))
GETTER(get_up, axis_of(subject, 0, 1, 0))
GETTER(get_forward, axis_of(subject, 0, 0, -1))
GETTER(get_yaw, gait_number(camera_yaw(subject->character)))
GETTER(get_pitch, gait_number(subject->character->look_pitch))
GETTER(get_character, gait_character(subject->character->motor.id))
GETTER(get_target, *camera_target(subject->world, subject->character->camera))
GETTER(get_zone, world_find_body(subject->world, subject->character->camera->zone)
                     ? gait_body(subject->character->camera->zone)
                     : NIL)
GETTER(get_blending, gait_boolean(subject->character->camera->blend.stage != BLEND_NONE))
GETTER(get_perspective,
       gait_string(perspectives[camera_settings(subject->character->camera)->first_person]))

SETTER(set_member, field_store(field, value, NULL, subject->character->camera))
SETTER(set_position, set_member(subject, field, value),
       subject->character->camera->avoidance.displaced = false)
SETTER(set_yaw, camera_set_yaw(subject->character, gait_value_number(*value)))
SETTER(set_pitch, subject->character->look_pitch = gait_value_number(*value))

static GaitStatus set_perspective(const PropertyOwner *subject, const Field *field,
                                  const Value *value) {
    return camera_set_perspective(subject->world, subject->character,
                                  field_choice(field, value_text(value)));
}

const Property camera_properties[] = {
    MEMBER_PROPERTY("position", Camera, position, (FIELD_POINT), .set = set_position),
    MEMBER_PROPERTY("pivot", Camera, pivot, (FIELD_POINT), .set = set_member),
    MEMBER_PROPERTY("near", Camera, near,
                    (FIELD_FLOAT, .min = CAMERA_MIN_NEAR, .max = CAMERA_MAX_NEAR),
                    .set = set_member),
    MEMBER_PROPERTY("field_of_view", Camera, field_of_view,
                    (FIELD_FLOAT, .min = CAMERA_MIN_FOV, .max = CAMERA_MAX_FOV), .set = set_member),
    MEMBER_PROPERTY("sway", Camera, sway, (FIELD_VEC), .set = set_member),
    MEMBER_PROPERTY("follows_motion", Camera, follows_motion, (FIELD_BOOL), .set = set_member),
    MEMBER_PROPERTY("cut_count", Camera, cut_count, (FIELD_U32), .set = NULL),
    PROPERTY("yaw", (FIELD_DOUBLE), .get = get_yaw, .set = set_yaw),
    PROPERTY("pitch", (FIELD_DOUBLE, .min = -90, .max = 90), .get = get_pitch, .set = set_pitch),
    PROPERTY("perspective", (FIELD_CHOICE, .choices = perspectives), .get = get_perspective,
             .set = set_perspective, .enters = true),
    PROPERTY("rotation", (FIELD_QUAT), .get = get_rotation),
    PROPERTY("right", (FIELD_VEC), .get = get_right),
    PROPERTY("up", (FIELD_VEC), .get = get_up),
    PROPERTY("forward", (FIELD_VEC), .get = get_forward),
    PROPERTY("character", (FIELD_CHARACTER), .get = get_character),
    PROPERTY("target", (FIELD_ANY), .get = get_target),
    PROPERTY("zone", (FIELD_BODY), .get = get_zone),
    PROPERTY("blending", (FIELD_BOOL), .get = get_blending),
    {.get = NULL}};
