/* A world of bodies and characters. This includes every header except gait/scene.h.
 *
 * Link `gait`, or else `gait-motor`, which has no Lua and no importers. There, a call that needs
 * scripts returns GAIT_NO_SCRIPTS.
 *
 * Start each definition from its _default function, so that it stays right when members are added.
 *
 * A call that lists things writes up to `capacity` of them, and reports the total count.
 * With a capacity of 0 the array may be NULL.
 *
 * A world may be used by one thread at a time, and different worlds share nothing. */
#pragma once

#include "gait/ability.h"
#include "gait/animation.h"
#include "gait/beam.h"
#include "gait/body.h"
#include "gait/camera.h"
#include "gait/character.h"
#include "gait/drawing.h"
#include "gait/dynamic.h"
#include "gait/event.h"
#include "gait/host.h"
#include "gait/input.h"
#include "gait/model.h"
#include "gait/navigation.h"
#include "gait/net.h"
#include "gait/prop.h"
#include "gait/property.h"
#include "gait/query.h"
#include "gait/ragdoll.h"
#include "gait/script.h"
#include "gait/snapshot.h"
#include "gait/spline.h"
#include "gait/steering.h"
#include "gait/targets.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct GaitWorldDef {
    double tick_rate; /* ticks per second; 60 */
    double gravity;   /* m/s²; 9.81 */
    int threads;      /* the maximum to use; 1. The result is the same for any number. */
    uint64_t seed;
    GaitJobs jobs;
    GaitFiles files;
    GaitLog log;
    /* Each list ends with NULL, and may be NULL. */
    const char *const *scripts; /* folders, which are searched before the shipped scripts */
    const char *const *mods;    /* folders */
    const char *tuning;         /* a file; "" for none; NULL for that of a scene's project */
    const char *project;        /* overrides the folder of a scene's project */
    bool keep_models;           /* so that gait_body_model need not read a file again */
    /* Where gait_world_create writes why it failed, truncated to fit; or NULL. */
    char *error;
    size_t error_size;
    const char *rig; /* a model file for the player, which is fitted to its height; or NULL */
} GaitWorldDef;

GAIT_API GaitWorldDef gait_world_def_default(void);
/* A NULL `def` is the default. On failure *out is NULL. */
GAIT_API GaitStatus gait_world_create(const GaitWorldDef *def, GaitWorld **out);
GAIT_API void gait_world_destroy(GaitWorld *world);

/* The reason why the last call failed, with the file and line if a script failed. It is valid until
 * the next call. */
GAIT_API const char *gait_world_error(const GaitWorld *world);

/* Runs one tick. On GAIT_SCRIPT the tick has still been completed, and the script is suspended. */
GAIT_API GaitStatus gait_world_step(GaitWorld *world);

#ifdef __cplusplus
}
#endif
