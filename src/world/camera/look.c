#include "world/camera/look.h"

#include "math/exact.h"
#include "math/smooth.h"

/* Metres. It pitches toward a nearer target as if that were this far off, so as not to dive. */
#define MIN_PITCH_DISTANCE 1
/* The sine of the most that it turns aside to centre a target from over the shoulder: 30°. */
#define MAX_PARALLAX 0.5
#define CHEST_FRACTION 0.7f /* of a character's height */

/* Should the limits cross, the lower holds. */
static double limited_pitch(const Camera *camera, double pitch) {
    const ViewSettings *view = camera_settings(camera);
    return fmax(view->min_pitch, fmin(view->max_pitch, pitch));
}

void camera_limit_pitch(Character *character) {
    character->look_pitch = limited_pitch(character->camera, character->look_pitch);
}

static const Field POINT = {.type = FIELD_POINT};

const Value *camera_target(const World *world, const Camera *camera) {
    const Value *target = value_get(&camera->attributes, "target");
    bool is_object = target->type == GAIT_TYPE_CHARACTER || target->type == GAIT_TYPE_BODY;
    return (is_object ? world_has(world, target) : field_fits(&POINT, target)) ? target : &NIL;
}

GaitStatus camera_lock_on(World *world, Camera *camera, const Value *target) {
    Value kept = value_is_true(target) ? *target : NIL;
    bool is_object = kept.type == GAIT_TYPE_CHARACTER || kept.type == GAIT_TYPE_BODY;
    if (!world_has(world, &kept))
        return world_fail(world, GAIT_STALE, "that target has been removed");
    if (is_object || value_is_nil(&kept) || !field_check(&POINT, target, &kept))
        return value_put(&camera->attributes, PATH("target"), &kept);
    world_fail(world, GAIT_BAD_VALUE, "lock_on takes a character, a body, a point or nil, not ");
    value_describe(target, &world->error);
    return GAIT_BAD_VALUE;
}

static Point point_of(const World *world, const Value *target) {
    if (target->type == GAIT_TYPE_VEC) return target->vec;
    if (target->type == GAIT_TYPE_BODY)
        return space_find(world->space, target->handle.id)->pose.position;
    const Character *other = world_find_character(world, target->handle.id);
    return point_along(other->motor.position, other->motor.axes.up,
                       CHEST_FRACTION * character_height(other));
}

/* The heading is found from the character, because a pivot at its side moves as the camera turns.
 */
static void track(Character *character, Point point, double dt) {
    const Camera *camera = character->camera;
    const Motor *motor = &character->motor;
    vec3s offset = vec3_flatten(point_offset(motor->position, point), motor->axes.up);
    double distance = glms_vec3_norm(offset);
    /* Straight above or below, its heading would whirl as the character moved. */
    if (distance < character_radius(character)) return;
    double side = glms_vec3_dot(point_offset(motor->position, camera->pivot),
                                yaw_axes(motor->frame, character->look_yaw).right);
    side = fmax(-MAX_PARALLAX * distance, fmin(side, MAX_PARALLAX * distance));
    double ahead = sqrt(distance * distance - side * side);
    double above = glms_vec3_dot(point_offset(camera->pivot, point), motor->axes.up);
    double yaw = yaw_of_direction(motor->frame, offset) - atan2_degrees(side, ahead);
    double pitch = limited_pitch(camera, atan2_degrees(above, fmax(ahead, MIN_PITCH_DISTANCE)) +
                                             camera_settings(camera)->lock_on_tilt);
    double fraction = smoothing_factor(camera_settings(camera)->lock_on_time, dt);
    character->look_yaw =
        yaw_wrap(character->look_yaw + yaw_delta(character->look_yaw, yaw) * fraction);
    character->look_pitch =
        fraction < 1 ? character->look_pitch + (pitch - character->look_pitch) * fraction : pitch;
}

void camera_look(const World *world, Character *character, double dt) {
    const Value *target = camera_target(world, character->camera);
    if (!value_is_nil(target)) {
        track(character, point_of(world, target), dt);
        return;
    }
    const Actions *actions = &character->actions;
    character->look_yaw =
        yaw_wrap(character->look_yaw + actions_axis(actions, ACTION_LOOK_X, world->ticking) * dt);
    character->look_pitch += actions_axis(actions, ACTION_LOOK_Y, world->ticking) * dt;
    camera_limit_pitch(character);
    character->camera->follows_motion = true;
}

void camera_pending_look(const Character *character, double *yaw, double *pitch) {
    *yaw = *pitch = 0;
    if (!character->camera->follows_motion) return;
    *yaw = actions_delta(&character->actions, ACTION_LOOK_X);
    *pitch = character->look_pitch + actions_delta(&character->actions, ACTION_LOOK_Y);
    *pitch = limited_pitch(character->camera, *pitch) - character->look_pitch;
}
