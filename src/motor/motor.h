/* Turns what a character wants into where it goes: velocity, gravity, ground and collision. */
#pragma once

#include "collision/query.h"
#include "math/yaw.h"

#define MOTOR_MAX_CAPSULES 4
#define MOTOR_MAX_CONTACTS 8

/* Given out in rising order and never reused. Zero means none. */
typedef uint32_t CharacterId;

/* What designers tune. motor_param_fields gives each one's range, unit and meaning. */
typedef struct MotorParams {
    float speed, acceleration, damping, air_control;
    float backwards_multiplier, sideways_multiplier;
    float rotation_speed;
    float max_slope, step_height, snap_distance;
    float slope_force_up, slope_force_down;
    float gravity_scale, terminal_speed;
    float up_smoothing;
    float root_motion_speed_multiplier, root_motion_rotation_multiplier;
    uint32_t solid_layers;
    bool adjust_on_slope, use_gravity, use_collision, collide_characters;
    bool align_up_to_gravity; /* false while something else owns up */
    bool use_root_motion_position, use_root_motion_rotation;
} MotorParams;

/* Set afresh before each tick; not part of the state. */
typedef struct MotorIntent {
    float x, y;      /* processed input: right and forward, 1 being `speed` */
    float turn;      /* degrees left to a heading, of which `rotation_speed` takes a share */
    float steer;     /* degrees/s, applied as given */
    vec3s root_move; /* this tick's root motion: metres right, up and forward */
    float root_turn; /* degrees */
} MotorIntent;

typedef enum GroundKind { GROUND_NONE, GROUND_STEEP, GROUND_WALKABLE } GroundKind;

typedef struct Ground {
    GroundKind kind; /* wedged between steep faces counts as walkable */
    BodyId body;
    Point point;
    vec3s normal; /* the face's, never an edge's */
} Ground;

/* Capsules in the character's frame: feet at the origin, +X right, +Y up, -Z forward. */
typedef struct MotorShape {
    int32_t count;
    Capsule capsules[MOTOR_MAX_CAPSULES];
} MotorShape;

/* Other layers may read any member. They write only `params` (then call motor_params_changed),
 * `intent` and the two `ignored` ids; all else changes through the functions below. */
typedef struct Motor {
    CharacterId id;
    Point position; /* of the feet */
    versors frame;  /* the up frame, in which yaw and the look source's yaw are measured */
    double yaw;
    Axes axes;      /* follows from frame and yaw */
    vec3s velocity; /* m/s, without what a platform adds */
    vec3s gravity_direction;
    Ground ground;
    bool crushed;
    bool touching_wall;  /* on the last tick */
    vec3s wall_normal;   /* of that wall */
    float landing_speed; /* m/s along gravity, at the last landing */
    float turned;        /* degrees, on the last tick, of its own accord */
    float carried_turn;  /* degrees, on the last tick, by a platform or what it is attached to */
    BodyId ignored_body;
    CharacterId ignored_character;
    MotorIntent intent;
    MotorParams params;
    MotorShape shape;
} Motor;

/* Offsets are into MotorParams. */
extern const FieldTable motor_param_fields;
/* Offsets are into Motor: all else that a later tick or a script can observe, but no cache. */
extern const FieldTable motor_state_fields;

MotorParams motor_default_params(void);
MotorShape motor_upright_shape(float radius, float height);

void motor_init(Motor *motor, CharacterId id, Point position, double yaw, const MotorShape *shape);
void motor_params_changed(Motor *motor);

/* After the fields of both tables were written over a motor_init: rebuilds what follows from them
 * and empties the caches. False if they do not make a valid motor. */
bool motor_restored(Motor *motor);

/* Places it without collision, at rest; if that is inside geometry, the next tick frees it. */
void motor_teleport(Motor *motor, Point position, double yaw);

/* The next tick uses this velocity as it is, without acceleration or damping. */
void motor_set_velocity(Motor *motor, vec3s velocity);
void motor_impulse(Motor *motor, vec3s change);
void motor_set_gravity_direction(Motor *motor, vec3s unit_direction);

static inline bool motor_grounded(const Motor *motor) {
    return motor->ground.kind == GROUND_WALKABLE;
}
