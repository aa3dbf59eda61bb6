/* A world of bodies and characters. With only this header, link `gait-motor`, which needs no
 * Lua, SDL or importer; gait/scene.h adds scripts.
 *
 * A world may be used by one thread at a time, and different worlds share nothing. Start each
 * definition from its _default function, so that it stays right when members are added. */
#pragma once

#include "gait/host.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct GaitWorld GaitWorld;

/* Never reused, unless a restore goes back to before one was given out. Zero means none. */
typedef uint32_t GaitBodyId;
typedef uint32_t GaitCharacterId;

typedef struct GaitQuat {
    double x, y, z, w;
} GaitQuat;

typedef struct GaitWorldDef {
    double tick_rate; /* a second; 60 */
    double gravity;   /* m/s²; 9.81 */
    int threads;      /* the most to use; 1. The result is the same for any number. */
    uint64_t seed;
    GaitJobs jobs;
    GaitFiles files;
    GaitLog log;
} GaitWorldDef;

GAIT_API GaitWorldDef gait_world_def_default(void);
GAIT_API GaitStatus gait_world_create(const GaitWorldDef *def, GaitWorld **out);

/* The calls from here to gait_world_restore give GAIT_SCRIPTED, or do nothing, on the world of a
 * scene, which has its own for these jobs. */
GAIT_API void gait_world_destroy(GaitWorld *world);

/* Runs one tick. */
GAIT_API GaitStatus gait_world_step(GaitWorld *world);

typedef enum GaitShape { GAIT_BOX, GAIT_SPHERE, GAIT_MESH } GaitShape;

typedef struct GaitBodyDef {
    GaitShape shape;
    GaitVec3 size; /* of a box */
    double radius; /* of a sphere */
    /* Of a mesh: x, y, z for each vertex, and three indices for each triangle. They are copied. */
    const float *vertices;
    const uint32_t *indices;
    size_t vertex_count, triangle_count;
    GaitVec3 position;
    GaitQuat rotation;
    const char *layer; /* "default" */
    bool moving, trigger;
    bool crushes;    /* its velocity takes it on into a character that has no room; else it waits */
    double friction; /* 1 is ordinary ground */
} GaitBodyDef;

GAIT_API GaitBodyDef gait_body_def_default(void);
GAIT_API GaitStatus gait_world_add_body(GaitWorld *world, const GaitBodyDef *def, GaitBodyId *out);
GAIT_API GaitStatus gait_world_remove_body(GaitWorld *world, GaitBodyId body);

typedef struct GaitCharacterDef {
    GaitVec3 position; /* of the feet */
    double yaw;
    double radius, height; /* 0.35 and 1.8 */
} GaitCharacterDef;

/* The character walks in its own frame, by the actions "horizontal" and "forward". */
GAIT_API GaitCharacterDef gait_character_def_default(void);
GAIT_API GaitStatus gait_world_add_character(GaitWorld *world, const GaitCharacterDef *def,
                                             GaitCharacterId *out);
GAIT_API GaitStatus gait_world_remove_character(GaitWorld *world, GaitCharacterId character);

/* Sets a motor parameter that is a number or a flag, by the name that Lua knows it by. */
GAIT_API GaitStatus gait_character_set_param(GaitWorld *world, GaitCharacterId character,
                                             const char *name, double value);

/* Owned by the caller, who gives it to gait_snapshot_free. */
typedef struct GaitSnapshot {
    void *bytes;
    size_t size;
    uint64_t hash; /* of the bytes */
} GaitSnapshot;

GAIT_API GaitStatus gait_world_snapshot(GaitWorld *world, GaitSnapshot *out);

/* GAIT_BAD_DATA: damaged, or a scene's. GAIT_STALE: it needs a mesh that this world never held. */
GAIT_API GaitStatus gait_world_restore(GaitWorld *world, const void *bytes, size_t size);

GAIT_API void gait_snapshot_free(GaitSnapshot *snapshot);

/* Of a moving body: m/s, and degrees a second about the world's axes. */
GAIT_API GaitStatus gait_body_set_velocity(GaitWorld *world, GaitBodyId body, GaitVec3 velocity,
                                           GaitVec3 angular_velocity);
GAIT_API GaitStatus gait_body_pose(const GaitWorld *world, GaitBodyId body, GaitVec3 *position,
                                   GaitQuat *rotation);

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

/* Its strings last as long as the world. */
typedef struct GaitEvent {
    const char *name; /* "grounded", "trigger_enter", an animation's, a script's, ... */
    GaitCharacterId character;
    GaitBodyId body;     /* of a trigger's event */
    const char *ability; /* of "ability_active"; otherwise NULL */
    bool is;             /* of "grounded", "crushed", "dead" and "ability_active" */
} GaitEvent;

/* What happened on the last tick, in order. The list lasts until the next. */
GAIT_API const GaitEvent *gait_world_events(const GaitWorld *world, size_t *count);

typedef struct GaitCastDef {
    GaitVec3 origin;
    GaitVec3 direction; /* of any length but zero */
    double distance;    /* infinite by default */
    /* With a radius above 0, a capsule from `origin` to `origin + extent` is swept, not a ray. */
    double radius;
    GaitVec3 extent;
    const char *layer; /* NULL for all */
    bool triggers;     /* hit those too */
} GaitCastDef;

typedef struct GaitHit {
    bool found; /* when false, every other member is zero */
    GaitVec3 point, normal;
    double distance;
    GaitBodyId body;
} GaitHit;

GAIT_API GaitCastDef gait_cast_def_default(void);

/* Finds the nearest body; a miss is GAIT_OK. Many threads may cast while none changes the world. */
GAIT_API GaitStatus gait_world_cast(const GaitWorld *world, const GaitCastDef *def, GaitHit *out);

#ifdef __cplusplus
}
#endif
