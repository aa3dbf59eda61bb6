#include "world/camera/boom.h"

#include "math/exact.h"
#include "math/rotation.h"
#include "world/camera/easing.h"

#define MAX_PICK_DISTANCE 1e3f /* metres */
#define MAX_LAG 0.5f           /* metres */
#define RECOVERY_TIME 0.25f    /* seconds, for a view that gives none */

/* Seconds in the air after which it is no jump, and the smoothing time of letting the height go. */
#define MAX_JUMP_TIME 1.5f
#define RELEASE_TIME 0.25f
/* The most that the pivot leaves its character by, as a share of the arm's length for each degree
 * of the field of view. That keeps the character in the picture. */
#define MAX_OFFSET_PER_DEGREE 0.007f

versors character_camera_rotation(const Character *character, double extra_yaw,
                                  double extra_pitch) {
    vec3s sway = character->camera->sway;
    versors look = yaw_rotation(character->motor.frame, camera_yaw(character) + sway.x + extra_yaw,
                                character->look_pitch + sway.y + extra_pitch);
    return glms_quat_mul(look, rotation_about(vec3_of(0, 0, -1), sway.z));
}

float character_head_height(const Character *character) {
    return HEAD_FRACTION * character_height(character);
}

Point character_head(const Character *character) {
    const Motor *motor = &character->motor;
    return point_along(motor->position, motor->axes.up, character_head_height(character));
}

Point camera_framed_feet(const Character *character) {
    const Camera *camera = character->camera;
    bool is_known = camera->avoidance.continues && camera->shown.cut_count == camera->cut_count;
    return is_known ? camera->boom.feet : character->motor.position;
}

vec3s camera_platform_move(const World *world, const Character *character) {
    for (const Character *mount = character; mount;
         mount = world_find_character(world, mount->motor.attached_character))
        character = mount;
    return glms_vec3_scale(motor_platform_velocity(&character->motor),
                           world->state.clock.stopped ? 0 : (float)world->dt);
}

void camera_follow_platform(const World *world, Character *character, bool turns) {
    Camera *camera = character->camera;
    const Motor *motor = &character->motor;
    vec3s move = camera_platform_move(world, character);
    camera->position = point_add(camera->position, move);
    camera->boom.feet = point_add(camera->boom.feet, move);
    camera->avoidance.vantage = point_add(camera->avoidance.vantage, move);
    if (!turns || motor->carried_turn == 0) return;
    character->look_yaw = yaw_wrap(character->look_yaw + motor->carried_turn);
    camera->pass.own_yaw = yaw_wrap(camera->pass.own_yaw + motor->carried_turn);
    vec3s arm = point_offset(motor->position, camera->position);
    versors turn = rotation_about(motor->axes.up, -motor->carried_turn);
    camera->position = point_add(motor->position, rotate(turn, arm));
}

/* Takes as much of the character's rise as is part of a jump, up to `limit`. Returns the rest. */
static float hold_height(Boom *boom, const Motor *motor, float rise, float limit, float dt) {
    bool was_jumping = boom->air_time > 0 && boom->air_time < MAX_JUMP_TIME;
    bool falls = !motor_grounded(motor) && motor->params.use_gravity && !motor->attached_character;
    boom->air_time = falls ? glm_min(boom->air_time + dt, MAX_JUMP_TIME) : 0;
    bool is_jumping = falls && boom->air_time < MAX_JUMP_TIME;
    float before = boom->held;
    if (is_jumping || (was_jumping && rise < 0))
        boom->held = glm_clamp(before + rise, 0, glm_max(limit, before));
    rise -= boom->held - before;
    float goal = is_jumping ? glm_min(boom->held, limit) : 0;
    boom->held = ease(boom->held, goal, RELEASE_TIME, dt);
    return rise;
}

/* A rise that will end above the view's hold is held by that much less, so that the camera is on
 * its way up with a thrown or a hauled character from the start. */
static float hold_limit(const World *world, const Character *character) {
    const Motor *motor = &character->motor;
    float hold = (float)camera_settings(character->camera)->jump_hold;
    float speed = glms_vec3_dot(motor_relative_velocity(motor), motor->axes.up);
    if (speed <= 0) return hold;
    float gravity = world->state.gravity * motor->params.gravity_scale;
    float apex = character->camera->boom.held + speed * speed / glm_max(2 * gravity, AT_REST);
    return glm_clamp(2 * hold - apex, 0, hold);
}

static void advance_boom(const World *world, Character *character) {
    Camera *camera = character->camera;
    const ViewSettings *view = camera_settings(camera);
    const Motor *motor = &character->motor;
    Boom *boom = &camera->boom;
    float dt = (float)camera->pass.dt;
    float limit = MAX_OFFSET_PER_DEGREE * camera->field_of_view * camera->avoidance.length;
    camera->pass.move = point_offset(boom->feet, motor->position);
    float rise = glms_vec3_dot(camera->pass.move, motor->axes.up);
    float hold = motor_grounded(motor) ? 0 : glm_min(hold_limit(world, character), limit);
    /* Nor does such a flight become a jump as it slows. */
    if (hold == 0 && !motor_grounded(motor)) boom->air_time = MAX_JUMP_TIME;
    camera->pass.rise = hold_height(boom, motor, rise, hold, dt);
    if (view->look_ahead == 0 && vec3_is_zero(boom->lead)) return;
    vec3s velocity = vec3_flatten(motor_relative_velocity(motor), motor->axes.up);
    /* It would throw a target off centre. */
    float time = camera->pass.tracks ? 0 : (float)view->look_ahead;
    vec3s goal = vec3_no_longer_than(glms_vec3_scale(velocity, time), limit);
    boom->lead = ease_vec3(boom->lead, goal, (float)view->look_ahead_smoothing, dt);
}

void camera_begin(const World *world, Character *character, float field_of_view, float near,
                  uint32_t blocking) {
    Camera *camera = character->camera;
    camera->pivot = character_head(character);
    camera->sway = glms_vec3_zero();
    camera->field_of_view = glm_clamp(field_of_view, CAMERA_MIN_FOV, CAMERA_MAX_FOV);
    camera->near = near;
    camera->blocking = blocking;
    camera->pass.orbits = false;
    camera->pass.move = glms_vec3_zero();
    camera->pass.rise = 0;
    camera->pass.recovery = RECOVERY_TIME;
    if (camera->avoidance.continues)
        advance_boom(world, character);
    else
        camera->boom = (Boom){0};
    camera->boom.feet = character->motor.position;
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

void camera_orbit(Character *character, BoomShape shape, float fraction) {
    Camera *camera = character->camera;
    const Motor *motor = &character->motor;
    versors look = character_camera_rotation(character, 0, 0);
    vec3s offset =
        vec3_add_scaled(camera->boom.lead, motor->axes.up, shape.height - camera->boom.held);
    if (shape.side != 0) offset = glms_vec3_add(offset, rotate(look, vec3_of(shape.side, 0, 0)));
    camera->pivot = point_add(motor->position, offset);
    if (fraction < 1)
        camera->pivot = point_lerp(character_head(character), camera->pivot, fraction);
    camera->position =
        point_add(camera->pivot, rotate(look, vec3_of(0, 0, shape.distance * fraction)));
    camera->pass.orbits = true;
}

BoomShape camera_room(const Camera *camera, BoomShape shape) {
    const Avoidance *avoidance = &camera->avoidance;
    shape.side *= 1 - avoidance->withdrawn;
    if (avoidance->room > 0) shape.distance = glm_min(shape.distance, avoidance->room);
    return shape;
}

void camera_follow(Character *character, BoomShape shape, float float_time, float recovery) {
    Camera *camera = character->camera;
    Boom *boom = &camera->boom;
    float dt = (float)camera->pass.dt;
    if (boom->eased) {
        float lag = ease(boom->lag + camera->pass.rise, 0, float_time, dt);
        float zoom = ease(boom->distance, shape.distance, recovery, dt) - boom->distance;
        float max_zoom = recovery > 0 ? MAX_TURN_SPEED * dt : INFINITY;
        /* With the hold on a jump, it must still leave the character in the picture. */
        float spare = MAX_OFFSET_PER_DEGREE * camera->field_of_view * boom->distance - boom->held;
        boom->lag =
            glm_clamp(lag, -MAX_LAG, boom->held > 0 ? glm_clamp(spare, 0, MAX_LAG) : MAX_LAG);
        shape = (BoomShape){ease(boom->height, shape.height, float_time, dt),
                            ease(boom->side, shape.side, recovery, dt),
                            glm_max(boom->distance + glm_clamp(zoom, -max_zoom, max_zoom), 0)};
    } else {
        boom->lag = 0;
    }
    boom->eased = true;
    boom->height = shape.height, boom->side = shape.side, boom->distance = shape.distance;
    camera->pass.recovery = recovery;
    shape.height -= boom->lag;
    camera_orbit(character, shape, 1);
}

void camera_watch(Character *character, Point eye, float aim_time) {
    Camera *camera = character->camera;
    const Motor *motor = &character->motor;
    vec3s *lag = &camera->boom.aim_lag, toward = point_offset(eye, camera->pivot);
    *lag = ease_vec3(glms_vec3_add(*lag, camera->pass.move), glms_vec3_zero(), aim_time,
                     (float)camera->pass.dt);
    float limit = MAX_OFFSET_PER_DEGREE * camera->field_of_view * glms_vec3_norm(toward);
    *lag = vec3_no_longer_than(*lag, limit);
    toward = glms_vec3_sub(toward, *lag);
    float run = glms_vec3_norm(vec3_flatten(toward, motor->axes.up));
    /* Right overhead, its heading would whirl as the character moved. */
    if (run > character_radius(character))
        character->look_yaw = yaw_of_direction(motor->frame, toward);
    const ViewSettings *view = camera_settings(camera);
    double pitch = atan2_degrees(glms_vec3_dot(toward, motor->axes.up), run);
    character->look_pitch = fmax(view->min_pitch, fmin(view->max_pitch, pitch));
    camera->position = eye;
    camera->pass.orbits = false;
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
