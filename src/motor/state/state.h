/* A motor: its parameters, its intent and its state, and what can be read from them alone. */
#pragma once

#include "base/array.h"
#include "collision/nearby.h"
#include "collision/query.h"
#include "math/rotation.h"
#include "math/yaw.h"

#define MOTOR_MAX_CAPSULES 4
#define MOTOR_MAX_CONTACTS 8
#define MOTOR_MAX_CRUSHERS 2
#define MOTOR_ENCLOSURE_RAYS 10
#define MOTOR_MAX_SPEED 1e5f /* m/s */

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
    float mass, push_force;
    uint32_t solid_layers;
    bool adjust_on_slope, use_gravity, use_collision, collide_characters, push_characters;
    bool align_up_to_gravity; /* false while something else owns up */
    bool use_root_motion_position, use_root_motion_rotation;
} MotorParams;

/* Set again before each tick; not part of the state. */
typedef struct MotorIntent {
    float x, y;      /* processed input: right and forward, 1 being `speed` */
    float turn;      /* degrees left to a heading, of which `rotation_speed` takes a fraction */
    float steer;     /* degrees/s, applied as given */
    vec3s root_move; /* this tick's root motion: metres right, up and forward */
    float root_turn; /* degrees */
    bool root_moves, root_turns; /* those count on this tick, whatever the parameters say */
} MotorIntent;

typedef enum GroundKind { GROUND_NONE, GROUND_STEEP, GROUND_WALKABLE } GroundKind;

/* What holds a grounded character up: a contact with a walkable normal, a steeper one that is part
 * of a step, or several steep ones together. */
typedef enum SupportType { SUPPORT_FLOOR, SUPPORT_EDGE, SUPPORT_WEDGE } SupportType;

typedef struct Ground {
    GroundKind kind; /* wedged between steep faces counts as walkable */
    BodyId body;
    Point point;
    vec3s normal; /* the face's, never an edge's */
    SupportType support;
} Ground;

/* Where a character last walked off its ground; see stages/repeated_fall.h. */
typedef struct FallStart {
    Point position;
    vec3s heading; /* the unit direction of its input, or zero when nothing is remembered */
} FallStart;

/* Whether a character is inside others, as of its last tick. */
typedef enum Overlap { OVERLAP_POSSIBLE, OVERLAP_NONE, OVERLAP_PILED } Overlap;

/* Capsules in the character's frame: feet at the origin, +X right, +Y up, -Z forward. */
typedef struct MotorShape {
    int32_t count;
    Capsule capsules[MOTOR_MAX_CAPSULES];
} MotorShape;

/* What follows from the parameters, the shape and the length of a tick. */
typedef struct MotorDerived {
    /* The crowd's tick, by which platforms move; and its own, by which all else does. They are the
     * same for a motor whose time is stopped. */
    double tick_dt, dt;
    float turn_fraction;
    float ground_decay, air_decay; /* the fraction of unwanted velocity that outlasts a tick */
    float min_floor_y;             /* the cosine of max_slope */
    float min_radius;
    float extent; /* from the feet to the furthest point of the shape */
    float arm;    /* from the up axis to the furthest end of a capsule's axis */
    bool upright; /* one capsule on the up axis, which turning does not move */
} MotorDerived;

/* What is not saved. Emptying it between ticks changes no result. */
typedef struct MotorCache {
    /* The character overlaps no fixed body while these are what the space and the motor have. */
    uint64_t revision;
    uint32_t layers;
    BodyId ignored;
    bool no_shortcuts; /* set by tests, to show that the long way gives the same result */
    bool resting;      /* a tick of standing still was found to change nothing */
    vec3s blocked;     /* while resting: a substep that was found to get nowhere */
    const Body *floor; /* the last body that was looked up as ground, or NULL */
    struct Grid *grid; /* to be told of a move between ticks */
    uint32_t slot;     /* in that grid */
    /* The rest is working state, which each tick sets before it reads it. */
    bool rides_alone;      /* a moving floor has carried it, with no other body near */
    uint32_t contact_node; /* its index in the contact graph, if it is in that */
    uint8_t batch_entry;   /* its index in the batch whose separating planes were built together */
    uint8_t body_pushes;   /* how often a body has moved it, directly or through other characters */
    bool was_penetrated;   /* at its start */
    bool pushed;           /* it has been kept from where it was being carried to */
    bool pushed_down;      /* and that mostly toward its feet */
    BodyId carrier, pusher; /* the bodies that have carried it, and pushed it even through others */
} MotorCache;

/* A character's mass, as the dynamic body under it feels it; see dynamic/support.h. */
typedef struct Load {
    BodyId body;    /* that it stood on or hung from after the last tick, or zero */
    vec3s velocity; /* in the world */
    bool slips;     /* during a tick: the body has jerked, and the character keeps to `velocity` */
} Load;

/* A cube that holds none of some kind of body, for as long as the space has this revision. */
typedef struct EmptyCube {
    Point center;
    float half_size;
    uint64_t revision;
} EmptyCube;

/* Other layers may read any member. They write only `params` (then call motor_params_changed),
 * `intent`, `turned`, `carried_turn` and the `ignored` ids; all else changes through this layer's
 * functions. */
typedef struct Motor {
    MotorCache cache;
    CharacterId id;
    BodyId ignored_body, attached_body;
    CharacterId ignored_character, attached_character;
    bool clings; /* the body that it is attached to still stops it */
    bool placed; /* put somewhere without collision, and not yet ticked */
    bool tight;  /* where there is no room for the usual skin */
    bool crushed;
    bool blocks_body;   /* it is `crushed` only in that a body waits for it: nothing is inside it */
    bool body_appeared; /* a body near it has been added, removed or put elsewhere since its tick */
    bool touching_wall; /* on the last tick */
    bool velocity_given; /* for the next tick */
    bool launched;       /* an impulse has asked it to leave the ground */
    bool gives_way; /* on the last tick, it was pushed by another character, or yielded to one */
    float right_of_way_time; /* seconds for which other walkers have been making room for it */
    float stall_time;        /* seconds for which other characters have held it up */
    float claim_cooldown;    /* seconds until it may take right of way again */
    Overlap overlap;
    vec3s scatter;    /* while it is in a pile: its way out, as a fraction of full speed */
    float loose_time; /* seconds for which it still counts as part of a pile that is spreading */
    Point position;   /* of the feet */
    versors frame;    /* the up frame, in which yaw and the look source's yaw are measured */
    double yaw;
    Axes axes; /* follows from frame and yaw */
    /* In m/s. On the ground or attached, it moves at velocity + carried_velocity, and drift is
     * zero. In the air it moves at velocity, of which drift is the part that it kept from its
     * platform. */
    vec3s velocity;
    vec3s gravity_direction;
    vec3s next_up; /* zero, unless a slight tilt is waiting for the next move */
    Ground ground;
    float step_base;        /* height above the feet of the last contact with a walkable normal */
    vec3s wall_normal;      /* of the wall touched */
    float landing_speed;    /* m/s along gravity, at the last landing */
    float turned;           /* degrees, on the last tick, of its own accord */
    float carried_turn;     /* degrees, on the last tick, by a platform or what it is attached to */
    vec3s carried_velocity; /* what the platform added on the last tick */
    vec3s drift;            /* see `velocity` */
    vec3s drifted;          /* the part of `drift` that this tick has already moved by */
    BodyId crushers[MOTOR_MAX_CRUSHERS]; /* meshes that have entered it from outside, or zeros */
    Pose mount; /* where the character that it is attached to was when it last carried it */
    Load load;
    FallStart fall_start;
    bool pushing; /* it walked into a dynamic body on the last tick, other than to kick it */
    MotorIntent intent;
    double time_scale; /* against the crowd's time; set like the intent, and no part of the state */
    MotorDerived derived;
    MotorParams params;
    MotorShape shape;
    NearbyCache nearby;
    /* While `body_appeared`: how far rays went before, along the first escape_directions. */
    float ray_distances[MOTOR_ENCLOSURE_RAYS];
    EmptyCube no_sleeping_bodies; /* a cache, which notices for itself whether it still holds */
} Motor;

/* A motor's platform is whatever it stands on or is attached to. In the air it is the last such
 * thing, as if that had kept its velocity. This is the platform's velocity where the motor is. */
static inline vec3s motor_platform_velocity(const Motor *motor) {
    return glms_vec3_add(motor->carried_velocity, motor->drift);
}

/* Relative to its platform: what speeds, conditions and animators go by. */
static inline vec3s motor_relative_velocity(const Motor *motor) {
    return glms_vec3_sub(motor->velocity, motor->drift);
}

/* The part of that which is against gravity. */
static inline float motor_vertical_speed(const Motor *motor) {
    return -glms_vec3_dot(motor_relative_velocity(motor), motor->gravity_direction);
}

static inline void motor_forget_fall(Motor *motor) { motor->fall_start = (FallStart){0}; }

/* Of its own frame, in the world. */
static inline Pose motor_pose(const Motor *motor) {
    return (Pose){motor->position, yaw_rotation(motor->frame, motor->yaw, 0)};
}

static inline bool motor_grounded(const Motor *motor) {
    return motor->ground.kind == GROUND_WALKABLE;
}

/* How far down a grounded motor follows the ground. */
static inline bool motor_root_moves(const Motor *motor) {
    return motor->params.use_root_motion_position || motor->intent.root_moves;
}

static inline bool motor_root_turns(const Motor *motor) {
    return motor->params.use_root_motion_rotation || motor->intent.root_turns;
}

static inline float motor_snap_distance(const Motor *motor) {
    return motor->params.use_gravity ? motor->params.snap_distance : 0;
}

/* Whether a moving body, or a character that one has pushed, may be inside it. */
static inline bool motor_penetrated(const Motor *motor) {
    return motor->crushed && !motor->blocks_body;
}

static inline void motor_leave_ground(Motor *motor) {
    motor->ground = (Ground){.normal = glms_vec3_negate(motor->gravity_direction)};
    motor->cache.resting = false;
}

static inline bool motor_meets(const Motor *motor, const Body *body) {
    return body->id != motor->ignored_body && body->layer & motor->params.solid_layers;
}

static inline Filter motor_filter(const Motor *motor) {
    return (Filter){.layers = motor->params.solid_layers,
                    .solids = true,
                    .ignored = motor->ignored_body,
                    .also_ignored = motor->clings ? 0 : motor->attached_body,
                    .gravity = &motor->gravity_direction};
}

/* Between moves. A body that has been given a new pose has yet to carry or push the motor there. */
static inline Filter motor_query_filter(const Motor *motor) {
    Filter filter = motor_filter(motor);
    filter.settled = true;
    return filter;
}

static inline Capsule axes_capsule(const Axes *axes, Capsule capsule) {
    return (Capsule){axes_apply(axes, capsule.a), axes_apply(axes, capsule.b), capsule.radius};
}

/* To within the rounding of a rotation. */
static inline bool motor_opposes_gravity(const Motor *motor) {
    return glms_vec3_norm2(glms_vec3_add(motor->axes.up, motor->gravity_direction)) < 1e-11f;
}

static inline void motor_keep_in_world(Motor *motor) {
    Point *p = &motor->position;
    if (fabs(p->x) + fabs(p->y) + fabs(p->z) <= GAIT_MAX_COORDINATE) return;
    p->x = fmax(-GAIT_MAX_COORDINATE, fmin(p->x, GAIT_MAX_COORDINATE));
    p->y = fmax(-GAIT_MAX_COORDINATE, fmin(p->y, GAIT_MAX_COORDINATE));
    p->z = fmax(-GAIT_MAX_COORDINATE, fmin(p->z, GAIT_MAX_COORDINATE));
}

static inline float dot_horizontal(vec3s a, vec3s b) { return a.x * b.x + a.z * b.z; }

static inline bool motor_collides_with_characters(const Motor *motor) {
    return motor->params.collide_characters && motor->params.use_collision;
}

/* Of the first motor whose id is not below this one, in a list that is in order of id. */
static inline size_t motors_index(Motor *const *motors, size_t count, CharacterId id) {
    /* Ids are consecutive until a character is removed. */
    size_t guess = count ? id - motors[0]->id : 0;
    if (guess < count && motors[guess]->id == id) return guess;
    return LOWER_BOUND(i, count, motors[i]->id < id);
}
