/* How a dynamic body's mass is spread. */
#pragma once

#include "collision/shapes/body.h"

/* As the members of Body that have these names. */
typedef struct MassProperties {
    float mass;
    vec3s center_of_mass, inertia;
    versors inertia_rotation;
} MassProperties;

/* Of a convex body's shape, filled evenly with its `mass`. False if memory runs out. */
bool mass_properties_of_shape(const Body *body, MassProperties *out);

static inline void mass_properties_store(const MassProperties *properties, Body *body) {
    body->mass = properties->mass;
    body->center_of_mass = properties->center_of_mass;
    body->inertia = properties->inertia;
    body->inertia_rotation = properties->inertia_rotation;
}
