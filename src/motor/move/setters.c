#include "motor/move/setters.h"

#include "motor/neighbours/grid.h"
#include "motor/state/velocity.h"

#include "math/exact.h"

/* In metres. Substeps are a fraction of the radius, so a snapshot may not give a smaller one. */
#define MIN_RESTORED_RADIUS 0.005f

/* How far off the square of a stored unit vector's length may be. */
#define UNIT_TOLERANCE 1e-3f

/* As a cosine: a slope of exactly max_slope must stay walkable through rounding. */
#define SLOPE_TOLERANCE 2e-5f

/* The cosine of 2.5 degrees. If gravity turns further at once, an edge or a wedge may no longer
 * hold.
 */
#define SAME_GRAVITY 0.999f

MotorParams motor_default_params(void) {
    return (MotorParams){
        .speed = 4,
        .acceleration = 40,
        .damping = 10,
        .air_control = 0.35f,
        .backwards_multiplier = 0.7f,
        .sideways_multiplier = 1,
        .rotation_speed = 0.15f,
        .max_slope = 50,
        .step_height = 0.35f,
        .snap_distance = 0.5f,
        .slope_force_up = 1,
        .slope_force_down = 1.25f,
        .gravity_scale = 1,
        .terminal_speed = INFINITY,
        .up_smoothing = 0.15f,
        .root_motion_speed_multiplier = 1,
        .root_motion_rotation_multiplier = 1,
        .mass = 80,
        .push_force = 400,
        .solid_layers = UINT32_MAX,
        .adjust_on_slope = true,
        .use_gravity = true,
        .use_collision = true,
        .collide_characters = true,
        .align_up_to_gravity = true,
    };
}

MotorShape motor_upright_shape(float radius, float height) {
    Capsule capsule = {vec3_of(0, radius, 0), vec3_of(0, fmaxf(radius, height - radius), 0),
                       radius};
    return (MotorShape){.count = 1, .capsules = {capsule}};
}

void motor_set_shape(Motor *motor, const MotorShape *shape) {
    MotorShape tidy = {.count = shape->count};
    MotorDerived *derived = &motor->derived;
    derived->min_radius = INFINITY;
    derived->extent = derived->arm = 0;
    for (int i = 0; i < shape->count; i++) {
        Capsule capsule = tidy.capsules[i] = shape->capsules[i];
        float furthest = fmaxf(glms_vec3_norm(capsule.a), glms_vec3_norm(capsule.b));
        derived->min_radius = fminf(derived->min_radius, capsule.radius);
        derived->extent = fmaxf(derived->extent, furthest + capsule.radius);
        float aside =
            fmaxf(dot_horizontal(capsule.a, capsule.a), dot_horizontal(capsule.b, capsule.b));
        derived->arm = fmaxf(derived->arm, sqrtf(aside));
    }
    Capsule first = tidy.capsules[0];
    derived->upright = tidy.count == 1 && first.a.x == 0 && first.a.z == 0 && first.b.x == 0 &&
                       first.b.z == 0 && first.a.y <= first.b.y;
    motor->shape = tidy;
    motor->cache.resting = false;
    grid_note_change(motor);
}

void motor_init(Motor *motor, CharacterId id, Point position, double yaw, const MotorShape *shape) {
    *motor = (Motor){.id = id,
                     .frame = ROTATION_NONE,
                     .gravity_direction = vec3_of(0, -1, 0),
                     .time_scale = 1,
                     .params = motor_default_params(),
                     .mount.rotation = ROTATION_NONE};
    motor_set_shape(motor, shape);
    motor_params_changed(motor);
    motor_teleport(motor, position, yaw);
}

void motor_params_changed(Motor *motor) {
    motor->derived.min_floor_y =
        (float)sincos_degrees(motor->params.max_slope).cos - SLOPE_TOLERANCE;
    motor->derived.tick_dt = motor->derived.dt = 0;
    motor->cache.resting = false;
}

void motor_set_time_scale(Motor *motor, double time_scale) {
    if (time_scale != motor->time_scale) motor_params_changed(motor);
    motor->time_scale = time_scale;
}

static bool is_unit(vec3s v) { return fabsf(glms_vec3_norm2(v) - 1) < UNIT_TOLERANCE; }

bool motor_restored(Motor *motor) {
    motor->cache = (MotorCache){0};
    motor->axes = yaw_axes(motor->frame, motor->yaw);
    motor_set_shape(motor, &motor->shape);
    motor_params_changed(motor);
    return motor->derived.min_radius >= MIN_RESTORED_RADIUS && is_unit(motor->gravity_direction) &&
           is_unit(motor->ground.normal) &&
           (vec3_is_zero(motor->next_up) || is_unit(motor->next_up));
}

void motor_teleport(Motor *motor, Point position, double yaw) {
    motor->position = position;
    motor->yaw = yaw_wrap(yaw);
    motor->axes = yaw_axes(motor->frame, motor->yaw);
    motor->velocity = motor->drift = motor->carried_velocity = glms_vec3_zero();
    motor_leave_ground(motor);
    motor_forget_fall(motor);
    motor->placed = true;
    motor->overlap = OVERLAP_POSSIBLE;
    motor->loose_time = motor->stall_time = motor->right_of_way_time = 0;
    motor->tight = motor->crushed = motor->touching_wall = false;
    motor->velocity_given = motor->launched = motor->blocks_body = false;
    grid_note_change(motor);
}

void motor_set_platform_velocity(Motor *motor, vec3s velocity) {
    if (motor_grounded(motor) || motor->attached_body || motor->attached_character) return;
    motor->drift = velocity_limited(velocity);
}

/* Lets go of as much of the level drift as a new velocity lacks, or steering would bring it back.
 */
static void trim_drift(Motor *motor, vec3s velocity) {
    vec3s level = vec3_flatten(motor->drift, motor->gravity_direction);
    float length_squared = glms_vec3_norm2(level);
    if (length_squared < FLT_MIN) return;
    float kept = glm_clamp_zo(glms_vec3_dot(velocity, level) / length_squared);
    motor->drift = vec3_add_scaled(motor->drift, level, kept - 1);
}

void motor_set_velocity(Motor *motor, vec3s velocity) {
    velocity = velocity_limited(velocity);
    trim_drift(motor, velocity);
    motor_set_relative_velocity(motor, glms_vec3_sub(velocity, motor->drift));
}

void motor_set_relative_velocity(Motor *motor, vec3s velocity) {
    motor->velocity = velocity_limited(glms_vec3_add(velocity, motor->drift));
    motor->velocity_given = true;
    motor->launched = false;
}

void motor_impulse(Motor *motor, vec3s change) {
    motor->velocity = velocity_limited(glms_vec3_add(motor->velocity, velocity_limited(change)));
    if (glms_vec3_dot(change, motor->gravity_direction) < -MIN_LAUNCH_SPEED) motor->launched = true;
}

void motor_set_gravity_direction(Motor *motor, vec3s unit_direction) {
    /* A floor, unlike an edge or a wedge, is tested again while the character stands still. */
    if (glms_vec3_dot(motor->gravity_direction, unit_direction) < SAME_GRAVITY)
        motor->ground.support = SUPPORT_FLOOR;
    motor->gravity_direction = unit_direction;
    motor->cache.resting = false;
}
