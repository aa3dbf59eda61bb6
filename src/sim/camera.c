#include "sim/camera.h"

#include "math/exact.h"
#include "math/rotation.h"
#include "sim/world.h"

#define CAMERA_ASPECT (21.0 / 9) /* the widest picture whose near plane is kept clear */

versors character_camera_rotation(const Character *character, double extra_yaw,
                                  double extra_pitch) {
    vec3s sway = character->camera.sway;
    versors look = yaw_rotation(character->motor.frame, character->look_yaw + sway.x + extra_yaw,
                                character->look_pitch + sway.y + extra_pitch);
    return glms_quat_mul(look, rotation_about(vec3_of(0, 0, -1), sway.z));
}

/* The radius of the sphere round the eye that holds the near plane. */
static float clearance_of(const Camera *camera) {
    SinCos half = sincos_degrees(camera->field_of_view / 2);
    double tall = half.sin / half.cos, wide = tall * CAMERA_ASPECT;
    return (float)(camera->near * sqrt(1 + tall * tall + wide * wide));
}

/* Sweeps the eye from `*eye` by `offset`, and gives the share of it that there was room for. */
static float sweep(const World *world, const Character *character, Point *eye, vec3s offset) {
    const float skin = 0.005f; /* so that the next sweep starts clear */
    float length = glms_vec3_norm(offset), share = 1;
    Capsule ball = {.radius = clearance_of(&character->camera)};
    Filter solids = {.layers = character->motor.params.solid_layers, .solids = true};
    Hit hit;
    if (length > 0 && space_cast_capsule(world->space, *eye, ball, glms_vec3_divs(offset, length),
                                         length + skin, solids, &hit))
        share = glm_clamp((hit.distance - skin) / length, 0, 1);
    *eye = point_add(*eye, glms_vec3_scale(offset, share));
    return share;
}

void camera_orbit(const World *world, Character *character, float height, float *side,
                  float *distance) {
    const Motor *motor = &character->motor;
    versors look = character_camera_rotation(character, 0, 0);
    Capsule body = motor->shape.capsules[0];
    vec3s start = glms_vec3_lerp(body.a, body.b, 0.5f);
    versors facing = yaw_rotation(motor->frame, motor->yaw, 0);
    Point eye = point_add(motor->position, rotate(facing, start));
    sweep(world, character, &eye, rotate(facing, glms_vec3_sub(vec3_of(0, height, 0), start)));
    *side *= sweep(world, character, &eye, rotate(look, vec3_of(*side, 0, 0)));
    character->camera.pivot = eye;
    *distance *= sweep(world, character, &eye, rotate(look, vec3_of(0, 0, *distance)));
    character->camera.position = eye;
}
