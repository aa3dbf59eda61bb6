/* A motor with all that steers it: actions, a look source, a movement type and abilities. */
#pragma once

#include "motor/motor.h"
#include "sim/ability.h"
#include "sim/actions.h"
#include "sim/camera.h"
#include "sim/history.h"
#include "sim/parameters.h"
#include "sim/triggers.h"

#define DEFAULT_RADIUS 0.35f
#define DEFAULT_HEIGHT 1.8f
#define MIN_RADIUS 0.01
#define MAX_RADIUS 50
#define MAX_HEIGHT 200

/* What a movement type's `input` made of the last tick's raw input. If the script has declared it
 * pure, the same question is not asked twice running. */
typedef struct InputMemo {
    bool pure, known;
    bool faced_look;
    float input[2];
} InputMemo;

struct Character {
    Motor motor; /* first, so that the crowd's motors are the characters */

    /* Read on every tick, and so kept together, from here to `actions`. */
    float raw_input[2], input[2];
    float last_raw_input[2]; /* of the tick before */
    Script movement;
    InputMemo input_memo;
    bool independent_look; /* of the movement type: abilities do not turn it to the look source */
    bool dead, removed;
    bool was_grounded, was_crushed; /* as last told to listeners */
    bool resizing;                  /* to the wanted size, as soon as there is room */
    int32_t handle;                 /* for the hooks to find it by */
    uint32_t inside_layers;         /* of the triggers that it is in */
    const void *handle_memory;      /* for the hooks to prefetch */
    AbilityList abilities;
    InputHistory history;
    double look_yaw, look_pitch; /* in the motor's up frame */
    struct Animation *animation; /* NULL with no rig; see sim/animation.h */
    Actions actions;

    float *parameters;          /* the animator's stored ones; NULL while all are zero */
    vec3s own_gravity;          /* zero unless an ability overrides it; see sim/gravity.h */
    uint32_t teleport_count;    /* a picture must not be interpolated across a change in this */
    double grounded_changed_at; /* a tick */
    float wanted_radius, wanted_height;
    uint64_t listeners; /* see event_bit */
    Visits *visits;     /* NULL until its world has had a trigger */
    Camera *camera;     /* NULL until it has had one, which counts as `unused_camera` */
};

/* What a snapshot holds of it besides its motor, its camera and its lists. */
extern const FieldTable character_fields;

Character *character_create(CharacterId id, Point position, double yaw, const MotorShape *shape);
void character_destroy(Character *character);

/* Runs the movement type and the abilities, leaving the motor's intent ready. */
void character_decide(World *world, Character *character);

/* Tells listeners what the motor's move has changed. */
void character_report(World *world, Character *character);

void character_teleport(Character *character, Point position, double yaw);

/* Becomes an upright capsule of this size, now or on the first tick on which there is room. */
void character_want_size(World *world, Character *character, float radius, float height);

/* False, with nothing changed, if there is no room. */
bool character_set_shape(World *world, Character *character, const MotorShape *shape);

/* From the feet to the top of its shape, and the radius of its first capsule. */
float character_height(const Character *character);
float character_radius(const Character *character);

/* m/s along the ground, or across up while in the air. */
float character_speed(const Character *character);

static inline bool character_faces_look(const Character *character) {
    return (character->abilities.active & character->abilities.facing_look) &&
           !character->independent_look;
}
