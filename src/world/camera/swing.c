#include "world/camera/swing.h"

#include "math/exact.h"
#include "math/rotation.h"
#include "world/camera/easing.h"
#include "world/camera/lock_on.h"

/* In the character's radii: how far to its side the line from the eye to the target passes. */
#define TARGET_CLEARANCE 1.4f
#define MAX_TARGET_SWING 35.0f /* degrees */
#define SWING_TIME 0.15f       /* seconds */

/* A point has no figure to show, and stays in the middle of the picture. */
static float swing_for_target(const World *world, const Character *character, float arm) {
    const Camera *camera = character->camera;
    const Motor *motor = &character->motor;
    const Value *target = camera->pass.tracks ? camera_target(world, camera) : &NIL;
    float radius = character_radius(character);
    if (!value_is_handle(target) || arm < radius) return 0;
    vec3s offset = point_offset(motor->position, target_point(world, target));
    float distance = glm_max(glms_vec3_norm(vec3_flatten(offset, motor->axes.up)), radius);
    float side = glms_vec3_dot(point_offset(motor->position, camera->pivot),
                               yaw_axes(motor->frame, character->look_yaw).right);
    /* How far aside the eye must be, less what a shoulder offset gives. */
    float aside = TARGET_CLEARANCE * radius * (arm + distance) / distance - fabsf(side);
    float degrees = glm_clamp((float)atan2_degrees(aside, arm), 0, MAX_TARGET_SWING);
    return side < -radius / 2 ? degrees : -degrees;
}

void camera_swing(const World *world, Character *character) {
    Camera *camera = character->camera;
    float *swing = &camera->boom.swing, dt = (float)camera->pass.dt;
    if (!camera->pass.orbits) *swing = 0;
    if (!camera->pass.orbits || (*swing == 0 && !camera->pass.tracks)) return;
    vec3s arm = point_offset(camera->pivot, camera->position);
    float length = glms_vec3_norm(arm);
    float goal = swing_for_target(world, character, length);
    float max_step = MAX_SWING_SPEED * dt / glm_max(length, AT_REST) * (float)DEGREES_PER_RADIAN;
    *swing += glm_clamp(ease(*swing, goal, SWING_TIME, dt) - *swing, -max_step, max_step);
    camera->sway.x += *swing;
    versors turn = rotation_about(character->motor.axes.up, -*swing);
    camera->position = point_add(camera->pivot, rotate(turn, arm));
}
