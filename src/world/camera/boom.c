#include "world/camera/boom.h"

#include "math/exact.h"
#include "math/rotation.h"

#define CAMERA_ASPECT (21.0 / 9) /* the widest view whose near plane is kept clear */
#define RADIUS_SHRINK 1.02f
#define HEAD_FRACTION 0.9f     /* of its height */
#define SAME_POSITION 1e-4f    /* metres */
#define MAX_PICK_DISTANCE 1e3f /* metres */

versors character_camera_rotation(const Character *character, double extra_yaw,
                                  double extra_pitch) {
    vec3s sway = character->camera->sway;
    versors look = yaw_rotation(character->motor.frame, character->look_yaw + sway.x + extra_yaw,
                                character->look_pitch + sway.y + extra_pitch);
    return glms_quat_mul(look, rotation_about(vec3_of(0, 0, -1), sway.z));
}

/* The radius of a sphere around the eye that holds the near plane, for each metre to that plane. */
static float clearance_per_near(const Camera *camera) {
    SinCos half = sincos_degrees(camera->field_of_view / 2);
    double tall = half.sin / half.cos, wide = tall * CAMERA_ASPECT;
    return (float)sqrt(1 + tall * tall + wide * wide);
}

/* The eye on its way out from the middle of the body, which is known to be clear. */
typedef struct BoomSweep {
    const World *world;
    Filter solids;
    Point at;
    float radius;
    Point head; /* where the first segment passed the head, or ended below it */
} BoomSweep;

static Point body_center(const Motor *motor) {
    vec3s middle = glms_vec3_lerp(motor->shape.capsules[0].a, motor->shape.capsules[0].b, 0.5f);
    return point_add(motor->position, axes_apply(&motor->axes, middle));
}

/* Returns the fraction of `offset` that there was room for. Each segment is swept with a slightly
 * smaller sphere than the last, so that it starts clear of whatever stopped that one, however
 * glancing the hit. */
static float advance(BoomSweep *sweep, vec3s offset) {
    float length = glms_vec3_norm(offset), fraction = 1;
    Hit hit;
    if (length > 0 &&
        space_cast_capsule(sweep->world->space, sweep->at, (Capsule){.radius = sweep->radius},
                           glms_vec3_divs(offset, length), length, sweep->solids, &hit))
        fraction = glm_clamp(hit.distance / length, 0, 1);
    sweep->at = point_add(sweep->at, glms_vec3_scale(offset, fraction));
    sweep->radius /= RADIUS_SHRINK;
    return fraction;
}

/* Makes the first of four segments: to `height` above the feet. */
static BoomSweep rise(const World *world, Character *character, float height) {
    const Motor *motor = &character->motor;
    Camera *camera = character->camera;
    float first_radius_per_near =
        clearance_per_near(camera) * RADIUS_SHRINK * RADIUS_SHRINK * RADIUS_SHRINK;
    camera->near = glm_clamp(0.95f * character_radius(character) / first_radius_per_near,
                             (float)CAMERA_MIN_NEAR, camera->near);
    BoomSweep sweep = {world,
                       {.layers = camera->blocking & motor->params.solid_layers,
                        .solids = true,
                        .gravity = &motor->gravity_direction},
                       body_center(motor),
                       .radius = camera->near * first_radius_per_near};
    Point center = sweep.at;
    Point top = point_add(motor->position, glms_vec3_scale(motor->axes.up, height));
    advance(&sweep, point_offset(center, top));
    vec3s segment = point_offset(center, sweep.at);
    float risen = glms_vec3_dot(segment, motor->axes.up);
    float to_head = HEAD_FRACTION * character_height(character) -
                    glms_vec3_dot(point_offset(motor->position, center), motor->axes.up);
    bool passes_head = risen > glm_max(to_head, 0);
    sweep.head =
        passes_head ? point_add(center, glms_vec3_scale(segment, to_head / risen)) : sweep.at;
    return sweep;
}

/* The last segment is the line of sight from the head, since the others may have gone around a door
 * jamb or over a beam. Draws the pivot and the eye in along it, to at most `fraction`, and gives
 * the fraction that is left. */
static float keep_in_sight(BoomSweep *sweep, Camera *camera, float fraction) {
    camera->position = sweep->at;
    vec3s to_pivot = point_offset(sweep->head, camera->pivot);
    if (fraction == 1 && glms_vec3_norm2(to_pivot) < SAME_POSITION * SAME_POSITION) return 1;
    sweep->at = sweep->head;
    fraction *=
        advance(sweep, glms_vec3_scale(point_offset(sweep->head, camera->position), fraction));
    if (fraction == 1) return 1;
    camera->pivot = point_add(sweep->head, glms_vec3_scale(to_pivot, fraction));
    camera->position = sweep->at;
    return fraction;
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
    vec3s head = glms_vec3_scale(motor->axes.up, HEAD_FRACTION * character_height(character));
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
                  float *distance, float *fraction) {
    versors look = character_camera_rotation(character, 0, 0);
    BoomSweep sweep = rise(world, character, height);
    *side *= advance(&sweep, rotate(look, vec3_of(*side, 0, 0)));
    character->camera->pivot = sweep.at;
    *distance *= advance(&sweep, rotate(look, vec3_of(0, 0, *distance)));
    *fraction = keep_in_sight(&sweep, character->camera, *fraction);
    character->camera->swept = true;
}

void camera_resolve_collision(const World *world, Character *character) {
    Camera *camera = character->camera;
    const Motor *motor = &character->motor;
    if (!camera->blocking || camera->swept) return;
    vec3s pivot = point_offset(motor->position, camera->pivot);
    BoomSweep sweep = rise(world, character, glms_vec3_dot(pivot, motor->axes.up));
    advance(&sweep, vec3_flatten(pivot, motor->axes.up));
    camera->pivot = sweep.at;
    advance(&sweep, point_offset(sweep.at, camera->position));
    keep_in_sight(&sweep, camera, 1);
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
    float distance =
        above > 0 && above < descent * MAX_PICK_DISTANCE ? above / descent : MAX_PICK_DISTANCE;
    return vec3_flatten(vec3_add_scaled(eye, ray, distance), up);
}
