/* Characters: spawning them, moving them, and changing what they are made of. */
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
    /* Nil, or a table as Lua's world:character takes it. Its keys override the members above. */
    GaitValue description;
} GaitCharacterDef;

/* With no file and no description, a character needs no scripts. It walks in its own frame, by the
 * actions "horizontal" and "forward". */
GAIT_API GaitCharacterDef gait_character_def_default(void);
GAIT_API GaitStatus gait_world_add_character(GaitWorld *world, const GaitCharacterDef *def,
                                             GaitCharacterId *out);
GAIT_API GaitStatus gait_world_remove_character(GaitWorld *world, GaitCharacterId character);

/* Oldest first. */
GAIT_API size_t gait_world_characters(const GaitWorld *world, GaitCharacterId *characters,
                                      size_t capacity);
/* Those that have an input map, in the order in which they take gamepads. */
GAIT_API size_t gait_world_players(const GaitWorld *world, GaitCharacterId *characters,
                                   size_t capacity);
/* Has the scene make a character for one more player, who takes the lowest free number. A scene
 * opens with player 1. Either output may be NULL. */
GAIT_API GaitStatus gait_world_add_player(GaitWorld *world, GaitCharacterId *character,
                                          int *number);
/* Removes what the scene made for that player. */
GAIT_API GaitStatus gait_world_remove_player(GaitWorld *world, int number);
/* The oldest of that name, or the first player for NULL. Zero if there is none. */
GAIT_API GaitCharacterId gait_world_find_character(const GaitWorld *world, const char *name);

/* What most hosts read on every tick. gait_character_get has the rest. */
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

/* Sets a motor parameter that is a number or a flag. gait_script_set takes any parameter. */
GAIT_API GaitStatus gait_character_set_param(GaitWorld *world, GaitCharacterId character,
                                             const char *name, double value);

GAIT_API GaitStatus gait_character_set_yaw(GaitWorld *world, GaitCharacterId character, double yaw);
GAIT_API GaitStatus gait_character_teleport(GaitWorld *world, GaitCharacterId character,
                                            GaitVec3 position);
/* At once, sliding along what is in the way. `moved` may be NULL. */
GAIT_API GaitStatus gait_character_move(GaitWorld *world, GaitCharacterId character,
                                        GaitVec3 displacement, GaitVec3 *moved);
/* Begins to fall through the one-way body that it stands on. `dropped`, which may be NULL, is false
 * if it stands on none, or partly on solid ground. */
GAIT_API GaitStatus gait_character_drop_through(GaitWorld *world, GaitCharacterId character,
                                                bool *dropped);
/* Adds m/s. */
GAIT_API GaitStatus gait_character_impulse(GaitWorld *world, GaitCharacterId character,
                                           GaitVec3 change);

/* The m/s to its right, up and forward, relative to its platform. For the world's axes there is the
 * property "velocity". */
GAIT_API GaitStatus gait_character_local_velocity(const GaitWorld *world, GaitCharacterId character,
                                                  GaitVec3 *out);
GAIT_API GaitStatus gait_character_set_local_velocity(GaitWorld *world, GaitCharacterId character,
                                                      GaitVec3 velocity);

/* Has a body or a character carry it; nil lets go. It passes through its carrier, unless that is a
 * body and `solid`. */
GAIT_API GaitStatus gait_character_attach(GaitWorld *world, GaitCharacterId character,
                                          GaitValue carrier, bool solid);
/* Lets it pass through one body or character; or none, for nil. */
GAIT_API GaitStatus gait_character_ignore(GaitWorld *world, GaitCharacterId character,
                                          GaitValue other);

/* Each of these five takes what a description has for that key. Nil takes away the movement type or
 * the input map. */
GAIT_API GaitStatus gait_character_set_movement(GaitWorld *world, GaitCharacterId character,
                                                GaitValue movement);
GAIT_API GaitStatus gait_character_set_abilities(GaitWorld *world, GaitCharacterId character,
                                                 GaitValue abilities);
GAIT_API GaitStatus gait_character_set_items(GaitWorld *world, GaitCharacterId character,
                                             GaitValue items);
GAIT_API GaitStatus gait_character_set_input_map(GaitWorld *world, GaitCharacterId character,
                                                 GaitValue input_map);
/* It needs no scripts. GAIT_BLOCKED: there is no room. */
GAIT_API GaitStatus gait_character_set_capsules(GaitWorld *world, GaitCharacterId character,
                                                GaitValue capsules);

typedef struct GaitCapsule {
    GaitVec3 from, to; /* the ends of its axis, from the feet, with -Z forward */
    double radius;
} GaitCapsule;

/* Lists the capsules that it collides with now, of which there are at most four. */
GAIT_API GaitStatus gait_character_capsules(const GaitWorld *world, GaitCharacterId character,
                                            GaitCapsule *capsules, size_t capacity, size_t *count);

/* What its movement type can do, and wants, for an AI to steer by. */
typedef struct GaitSteering {
    double max_turn_rate; /* degrees a second; may be infinite */
    bool strafes;
    double turn; /* degrees left to the heading that the input asks for */
} GaitSteering;

GAIT_API GaitStatus gait_character_steering(GaitWorld *world, GaitCharacterId character,
                                            GaitSteering *out);

/* The item that is equipped in a slot, or nil. Slots count from 1. */
GAIT_API GaitStatus gait_character_item(GaitWorld *world, GaitCharacterId character, int slot,
                                        GaitValue *out);
GAIT_API GaitStatus gait_character_equip(GaitWorld *world, GaitCharacterId character,
                                         const char *item);

/* Character states: the named sets of parameter values that its description lists. */
typedef struct GaitNamedState {
    const char *name; /* lasts until the next call that changes the world */
    bool on;
} GaitNamedState;

GAIT_API GaitStatus gait_character_states(const GaitWorld *world, GaitCharacterId character,
                                          GaitNamedState *states, size_t capacity, size_t *count);
GAIT_API GaitStatus gait_character_in_state(GaitWorld *world, GaitCharacterId character,
                                            const char *state, bool *out);
GAIT_API GaitStatus gait_character_set_state(GaitWorld *world, GaitCharacterId character,
                                             const char *state, bool on);

#ifdef __cplusplus
}
#endif
