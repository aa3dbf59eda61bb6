/* Characters: spawning them, telling them what to do, and reading what they have done. */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct GaitCharacterDef {
    GaitVec3 position; /* of the feet */
    double yaw;
    double radius, height; /* 0.35 and 1.8, which leave a file's as they are */
    const char *file;      /* a character file's name, such as "humanoid"; or NULL */
    const char *name;      /* or NULL */
} GaitCharacterDef;

/* With no file, the character walks in its own frame, by the actions "horizontal" and "forward". */
GAIT_API GaitCharacterDef gait_character_def_default(void);
GAIT_API GaitStatus gait_world_add_character(GaitWorld *world, const GaitCharacterDef *def,
                                             GaitCharacterId *out);
GAIT_API GaitStatus gait_world_remove_character(GaitWorld *world, GaitCharacterId character);

/* Sets a motor parameter that is a number or a flag, by the name that Lua knows it by. */
GAIT_API GaitStatus gait_character_set_param(GaitWorld *world, GaitCharacterId character,
                                             const char *name, double value);

/* An action keeps its value until it is set again. A button is down while it is not zero. */
GAIT_API GaitStatus gait_character_set_action(GaitWorld *world, GaitCharacterId character,
                                              const char *action, double value);
GAIT_API GaitStatus gait_character_set_yaw(GaitWorld *world, GaitCharacterId character, double yaw);
GAIT_API GaitStatus gait_character_set_look(GaitWorld *world, GaitCharacterId character, double yaw,
                                            double pitch);
GAIT_API GaitStatus gait_character_teleport(GaitWorld *world, GaitCharacterId character,
                                            GaitVec3 position);

/* Adds m/s. */
GAIT_API GaitStatus gait_character_impulse(GaitWorld *world, GaitCharacterId character,
                                           GaitVec3 change);

typedef struct GaitCharacterState {
    GaitVec3 position; /* of the feet */
    GaitQuat rotation; /* it faces its -Z */
    GaitVec3 velocity, up;
    double yaw;
    bool grounded, crushed;
    GaitBodyId ground_body;
} GaitCharacterState;

GAIT_API GaitStatus gait_character_state(const GaitWorld *world, GaitCharacterId character,
                                         GaitCharacterState *out);

#ifdef __cplusplus
}
#endif
