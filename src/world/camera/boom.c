#include "world/camera/boom.h"

#include "math/exact.h"
#include "math/rotation.h"

#define CAMERA_ASPECT (21.0 / 9) /* the widest picture whose near plane is kept clear */
#define LEG_SLIMMING 1.02f
#define HEAD_SHARE 0.9f  /* of its height */
#define SAME_PLACE 1e-4f /* metres */
#define PICK_REACH 1e3f  /* metres */

versors character_camera_rotation(const Character *character, double extra_yaw,
                                  double extra_pitch) {
    vec3s sway = character->camera->sway;
    versors look = yaw_rotation(character->motor.frame, character->look_yaw + sway.x + extra_yaw,
                                character->look_pitch + sway.y + extra_pitch);
    return glms_quat_mul(look, rotation_about(vec3_of(0, 0, -1), sway.z));
}

/* The radius of a sphere round the eye that holds the near plane, for each metre to that plane. */
static float clearance_per_near(const Camera *camera) {
    SinCos half = sincos_degrees(camera->field_of_view / 2);
    double tall = half.sin / half.cos, wide = tall * CAMERA_ASPECT;
    return (float)sqrt(1 + tall * tall + wide * wide);
}

/* The eye on its way out from the middle of the body, which is known to be clear. */
typedef struct Probe {
    const World *world;
    Filter solids;
    Point at;
    float radius;
    Point head; /* where the first leg passed the head, or ended below it */
} Probe;

static Point body_center(const Motor *motor) {
    vec3s middle = glms_vec3_lerp(motor->shape.capsules[0].a, motor->shape.capsules[0].b, 0.5f);
    return point_add(motor->position, axes_apply(&motor->axes, middle));
}

/* Gives the share of `offset` that there was room for. Each leg is a little slimmer than the last,
 * so that it starts clear of whatever stopped that one, however glancing the hit. */
static float advance(Probe *probe, vec3s offset) {
    float length = glms_vec3_norm(offset), share = 1;
    Hit hit;
    if (length > 0 &&
        space_cast_capsule(probe->world->space, probe->at, (Capsule){.radius = probe->radius},
                           glms_vec3_divs(offset, length), length, probe->solids, &hit))
        share = glm_clamp(hit.distance / length, 0, 1);
    probe->at = point_add(probe->at, glms_vec3_scale(offset, share));
    probe->radius /= LEG_SLIMMING;
    return share;
}

/* Makes the first of four legs: to `height` above the feet. */
static Probe rise(const World *world, Character *character, float height) {
    const Motor *motor = &character->motor;
    Camera *camera = character->camera;
    float first_leg = clearance_per_near(camera) * LEG_SLIMMING * LEG_SLIMMING * LEG_SLIMMING;
    camera->near = glm_clamp(0.95f * character_radius(character) / first_leg,
                             (float)CAMERA_MIN_NEAR, camera->near);
    Probe probe = {world,
                   {.layers = camera->blocking & motor->params.solid_layers,
                    .solids = true,
                    .gravity = &motor->gravity_direction},
                   body_center(motor),
                   .radius = camera->near * first_leg};
    Point center = probe.at;
    Point top = point_add(motor->position, glms_vec3_scale(motor->axes.up, height));
    advance(&probe, point_offset(center, top));
    vec3s leg = point_offset(center, probe.at);
    float risen = glms_vec3_dot(leg, motor->axes.up);
    float to_head = HEAD_SHARE * character_height(character) -
                    glms_vec3_dot(point_offset(motor->position, center), motor->axes.up);
    bool passes_head = risen > glm_max(to_head, 0);
    probe.head = passes_head ? point_add(center, glms_vec3_scale(leg, to_head / risen)) : probe.at;
    return probe;
}

/* The last leg is the line of sight from the head, since the others may have gone round a door jamb
 * or over a beam. Draws the pivot and the eye in along it, to at most `share`, and gives
 * the share that is left. */
static float keep_in_sight(Probe *probe, Camera *camera, float share) {
    camera->position = probe->at;
    vec3s to_pivot = point_offset(probe->head, camera->pivot);
    if (share == 1 && glms_vec3_norm2(to_pivot) < SAME_PLACE * SAME_PLACE) return 1;
    probe->at = probe->head;
    share *= advance(probe, glms_vec3_scale(point_offset(probe->head, camera->position), share));
    if (share == 1) return 1;
    camera->pivot = point_add(probe->head, glms_vec3_scale(to_pivot, share));
    camera->position = probe->at;
    return share;
}

vec3s camera_platform_move(const World *world, const Character *character) {
    for (const Character *mount = character; mount;
         mount = world_find_character(world, mount->motor.attached_character))
        character = mount;
    return glms_vec3_scale(motor_platform_velocity(&character->motor), (float)world->dt);
}

void camera_follow_platform(const World *world, Character *character, bool turns) {
    Camera *camera = character->camera;
    const Motor *motor = &character->motor;
    camera->position = point_add(camera->position, camera_platform_move(world, character));
    if (!turns || motor->carried_turn == 0) return;
    character->look_yaw = yaw_wrap(character->look_yaw + motor->carried_turn);
    vec3s arm = point_offset(motor->position, camera->position);
    versors turn = rotation_about(motor->axes.up, -motor->carried_turn);
    camera->position = point_add(motor->position, rotate(turn, arm));
}

void camera_begin(Character *character, float field_of_view, float near, uint32_t blocking) {
    Camera *camera = character->camera;
    const Motor *motor = &character->motor;
    vec3s head = glms_vec3_scale(motor->axes.up, HEAD_SHARE * character_height(character));
    camera->pivot = point_add(motor->position, head);
    camera->sway = glms_vec3_zero();
    camera->field_of_view = glm_clamp(field_of_view, CAMERA_MIN_FOV, CAMERA_MAX_FOV);
    camera->swept = false;
    camera->near = near;
    camera->blocking = blocking;
}

void camera_level(Character *character) {
    const Motor *motor = &character->motor;
    double yaw = character->look_yaw, pitch = character->look_pitch;
    Axes look = yaw_axes(motor->frame, yaw);
    versors frame = frame_with_up(motor->frame, &look, glms_vec3_negate(motor->gravity_direction));
    versors level = yaw_rotation(frame, yaw, pitch);
    vec3s ahead = unrotate(motor->frame, rotate(level, vec3_of(0, 0, -1)));
    double new_yaw = yaw_of_input(ahead.x, -ahead.z);
    double new_pitch = atan2_degrees(ahead.y, sqrtf(ahead.x * ahead.x + ahead.z * ahead.z));
    vec3s top =
        unrotate(yaw_rotation(motor->frame, new_yaw, new_pitch), rotate(level, vec3_of(0, 1, 0)));
    character->camera->sway = vec3_of((float)yaw_delta(yaw, new_yaw), (float)(new_pitch - pitch),
                                      (float)atan2_degrees(top.x, top.y));
}

void camera_orbit(const World *world, Character *character, float height, float *side,
                  float *distance, float *share) {
    versors look = character_camera_rotation(character, 0, 0);
    Probe probe = rise(world, character, height);
    *side *= advance(&probe, rotate(look, vec3_of(*side, 0, 0)));
    character->camera->pivot = probe.at;
    *distance *= advance(&probe, rotate(look, vec3_of(0, 0, *distance)));
    *share = keep_in_sight(&probe, character->camera, *share);
    character->camera->swept = true;
}

void camera_resolve_collision(const World *world, Character *character) {
    Camera *camera = character->camera;
    const Motor *motor = &character->motor;
    if (!camera->blocking || camera->swept) return;
    vec3s pivot = point_offset(motor->position, camera->pivot);
    Probe probe = rise(world, character, glms_vec3_dot(pivot, motor->axes.up));
    advance(&probe, vec3_flatten(pivot, motor->axes.up));
    camera->pivot = probe.at;
    advance(&probe, point_offset(probe.at, camera->position));
    keep_in_sight(&probe, camera, 1);
}

vec3s camera_pick(const Character *character, float x, float y) {
    const Camera *camera = character->camera;
    vec3s up = character->motor.axes.up;
    SinCos half = sincos_degrees(camera->field_of_view / 2);
    float spread = (float)(half.sin / half.cos);
    vec3s ray = glms_vec3_normalize(
        rotate(character_camera_rotation(character, 0, 0), vec3_of(x * spread, y * spread, -1)));
    vec3s eye = point_offset(character->motor.position, camera->position);
    float above = glms_vec3_dot(eye, up), descent = -glms_vec3_dot(ray, up);
    float reach = above > 0 && above < descent * PICK_REACH ? above / descent : PICK_REACH;
    return vec3_flatten(vec3_add_scaled(eye, ray, reach), up);
}
