/* What Lua reads and sets as the fields of a world, a character, a body and a camera, by the same
 * names. docs/api.md describes each. */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The declaration of a property, or of a script's parameter. */
typedef struct GaitField {
    const char *name;
    const char *type;        /* as scripts declare it: "number", "boolean", "vec", "choice", ... */
    const char *unit, *help; /* or NULL */
    const char *const *choices; /* ending in NULL; or NULL */
    double min, max; /* of a number or each component; infinite where there is no bound */
    bool optional;   /* false is accepted too, and means none */
    bool read_only;
} GaitField;

/* Lists the properties of GAIT_TYPE_WORLD, _CHARACTER, _BODY or _CAMERA. Their strings are in
 * static storage. */
GAIT_API size_t gait_type_properties(GaitType type, GaitField *fields, size_t capacity);

GAIT_API GaitStatus gait_world_get(GaitWorld *world, const char *name, GaitValue *out);
GAIT_API GaitStatus gait_world_set(GaitWorld *world, const char *name, GaitValue value);

GAIT_API GaitStatus gait_character_get(GaitWorld *world, GaitCharacterId character,
                                       const char *name, GaitValue *out);
GAIT_API GaitStatus gait_character_set(GaitWorld *world, GaitCharacterId character,
                                       const char *name, GaitValue value);

GAIT_API GaitStatus gait_body_get(GaitWorld *world, GaitBodyId body, const char *name,
                                  GaitValue *out);
GAIT_API GaitStatus gait_body_set(GaitWorld *world, GaitBodyId body, const char *name,
                                  GaitValue value);

GAIT_API GaitStatus gait_camera_get(GaitWorld *world, GaitCharacterId character, const char *name,
                                    GaitValue *out);
GAIT_API GaitStatus gait_camera_set(GaitWorld *world, GaitCharacterId character, const char *name,
                                    GaitValue value);

#ifdef __cplusplus
}
#endif
