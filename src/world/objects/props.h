/* What can be done to a prop, and what else it has than other bodies. */
#pragma once

#include "world/state/world.h"

/* The attributes of a body that only props feel. Any body may have a restitution. */
typedef struct PropSettings {
    float restitution, gravity_scale;
    float damping, angular_damping; /* the fractions of its speeds that it loses in a second */
} PropSettings;

/* In metres: a prop that a character supports, or stands on, is no further from it. */
#define PROP_SUPPORT_GAP 0.1f

#define RESTITUTION_FIELD FIELD_FLOAT, .max = 1
#define GRAVITY_SCALE_FIELD FIELD_FLOAT, .min = -100, .max = 100
#define DAMPING_FIELD FIELD_FLOAT, .max = MAX_DAMPING

/* Those, and `solid_layers`. */
extern const FieldTable prop_setting_fields;

PropSettings prop_settings(const BodyInfo *info);
uint32_t prop_solid_layers(World *world, const BodyInfo *info);

/* GAIT_REFUSED, with a message that gives the reason. */
GaitStatus physics_refuse(World *world, const char *what, const char *reason);

/* Loads the physics engine for `what`, such as "a ragdoll", or refuses that. */
GaitStatus physics_start(World *world, const char *what);

/* Succeeds if this world can have props, and loads what it needs for them. */
GaitStatus props_start(World *world);

/* For a body that is about to be added with these options. */
GaitStatus props_check_new(World *world, const Body *body, const Value *options);

/* Each fails if that key is one that only a prop may have, and the body is none. */
bool prop_key_applies(const Body *body, const char *key);
GaitStatus props_check_key(World *world, const Body *body, const char *key);

/* For a changed copy of one of the world's bodies: stops a prop that is being put to sleep, and
 * returns whether the change is one that wakes props. */
bool props_follow_change(const World *world, Body *body);

/* What is only going to be undone, or is the undoing, wakes nothing. */
static inline bool props_can_wake(const World *world) {
    return world->prop_count && !world->isolated && !world->restoring;
}

/* See PhysicsHooks. */
static inline void props_disturb(World *world, BodyId id) {
    if (props_can_wake(world)) world->physics->disturb(world, id);
}

static inline void props_disturb_near(World *world, Point center, float distance) {
    if (props_can_wake(world)) world->physics->disturb_near(world, center, distance);
}

/* Its state, which is made if it has none yet. NULL when memory runs out. */
PropState *prop_of(BodyInfo *info, const Body *body);

/* Adds to its velocities, in m/s and rad/s, the effect of impulses through and about its centre of
 * mass. They are then within what a prop can have. */
void prop_accelerate(const Body *body, vec3s impulse, vec3s angular_impulse, vec3s *velocity,
                     vec3s *spin);

/* Shortened to that length, if it is longer. */
vec3s prop_limited(vec3s v, double limit);
