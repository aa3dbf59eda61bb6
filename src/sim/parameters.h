/* The numbers that a character publishes for its animator, with or without a rig. */
#pragma once

#include "sim/hooks.h"
#include "sim/names.h"

typedef struct GaitWorld World;

#define MAX_PARAMETERS 40

/* The standard ones. Users' own follow. */
enum {
    PARAMETER_HORIZONTAL,
    PARAMETER_FORWARD,
    PARAMETER_YAW_RATE,
    PARAMETER_SPEED,
    PARAMETER_MOVING,
    PARAMETER_GROUNDED,
    PARAMETER_ABILITY_INDEX,
    PARAMETER_ABILITY_INT_DATA,
    PARAMETER_ABILITY_FLOAT_DATA,
    PARAMETER_TRAVEL,
    PARAMETER_TRAVEL_X,
    PARAMETER_TRAVEL_Y,
    PARAMETER_RISE,
    /* Those above follow from the character's state; the rest are set. */
    FIRST_STORED_PARAMETER,
    PARAMETER_HEIGHT = FIRST_STORED_PARAMETER,
    PARAMETER_AIMING,
    PARAMETER_LEG,
    FIRST_OWN_PARAMETER
};

extern const char *const standard_parameters[FIRST_OWN_PARAMETER];

#define STORED_PARAMETERS_SIZE ((MAX_PARAMETERS - FIRST_STORED_PARAMETER) * sizeof(float))

bool parameter_names_init(Names *names);

/* One from FIRST_STORED_PARAMETER on. Minus zero is stored as zero, which a snapshot leaves out.
 * False when memory runs out. */
bool parameter_set(Character *character, int index, float value);

/* Writes them all, by the indices of their names. Booleans are 0 and 1. */
void parameters_publish(const World *world, const Character *character,
                        float parameters[MAX_PARAMETERS]);
