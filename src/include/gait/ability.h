/* A character's abilities, each identified by its name in the character's list. For their
 * parameters, see gait/script.h. */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct GaitAbilityState {
    const char *name; /* lasts as long as the world */
    bool active;
    bool suspended; /* its script has failed, and has not been reloaded since */
    /* While it is active; otherwise zero. */
    const char *started_by; /* its kind of `start`, or "manual"; in static storage */
    int64_t active_ticks;   /* as at a time scale of 1 */
    double active_time;     /* seconds */
} GaitAbilityState;

GAIT_API GaitStatus gait_character_ability(GaitWorld *world, GaitCharacterId character,
                                           const char *ability, GaitAbilityState *out);
/* Lists the abilities in order of priority. There are at most 64. */
GAIT_API GaitStatus gait_character_abilities(const GaitWorld *world, GaitCharacterId character,
                                             GaitAbilityState *abilities, size_t capacity,
                                             size_t *count);

/* GAIT_REFUSED: the ability cannot start, or stop, now. gait_world_error has the reason. */
GAIT_API GaitStatus gait_character_start(GaitWorld *world, GaitCharacterId character,
                                         const char *ability);
GAIT_API GaitStatus gait_character_stop(GaitWorld *world, GaitCharacterId character,
                                        const char *ability);
/* Stops the ability without calling its can_stop. */
GAIT_API GaitStatus gait_character_force_stop(GaitWorld *world, GaitCharacterId character,
                                              const char *ability);

typedef struct GaitPhaseState {
    const char *name; /* NULL if it is in none; valid for as long as a returned GaitValue is */
    double seconds;   /* since it entered the phase */
} GaitPhaseState;

GAIT_API GaitStatus gait_character_phase(GaitWorld *world, GaitCharacterId character,
                                         const char *ability, GaitPhaseState *out);
/* Ends the ability's phase, and begins the one of that name. GAIT_REFUSED: it is not active. */
GAIT_API GaitStatus gait_character_set_phase(GaitWorld *world, GaitCharacterId character,
                                             const char *ability, const char *phase);

/* Returns a sentence that says what prevents the ability from starting, or what started it. The
 * string is valid for as long as a returned GaitValue is: see gait/value.h. */
GAIT_API GaitStatus gait_character_why(GaitWorld *world, GaitCharacterId character,
                                       const char *ability, const char **out);

/* These three apply until the ability stops. The first overrides a parameter of the motor, or else
 * of the ability. The second overrides the direction of gravity. Nil removes either override. */
GAIT_API GaitStatus gait_character_override(GaitWorld *world, GaitCharacterId character,
                                            const char *ability, const char *name, GaitValue value);
GAIT_API GaitStatus gait_character_override_gravity(GaitWorld *world, GaitCharacterId character,
                                                    const char *ability, GaitValue direction);
/* Sets the animator's ability_int_data and ability_float_data. */
GAIT_API GaitStatus gait_character_set_ability_data(GaitWorld *world, GaitCharacterId character,
                                                    const char *ability, int int_data,
                                                    double float_data);

#ifdef __cplusplus
}
#endif
