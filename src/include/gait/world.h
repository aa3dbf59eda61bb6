/* A world of bodies and characters. This brings in every header but gait/scene.h.
 *
 * Link `gait`, or else `gait-motor`, which has no Lua and no importers. There, a call that needs
 * scripts gives GAIT_NO_SCRIPTS.
 *
 * A world may be used by one thread at a time, and different worlds share nothing. Start each
 * definition from its _default function, so that it stays right when members are added. */
#pragma once

#include "gait/ability.h"
#include "gait/animation.h"
#include "gait/body.h"
#include "gait/character.h"
#include "gait/event.h"
#include "gait/host.h"
#include "gait/query.h"
#include "gait/snapshot.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct GaitWorldDef {
    double tick_rate; /* a second; 60 */
    double gravity;   /* m/s²; 9.81 */
    int threads;      /* the most to use; 1. The result is the same for any number. */
    uint64_t seed;
    GaitJobs jobs;
    GaitFiles files;
    GaitLog log;
    /* Each list ends with NULL, and may be NULL. */
    const char *const *scripts; /* folders, which are searched before the shipped scripts */
    const char *const *mods;    /* folders */
    const char *tuning;         /* a file, or NULL */
} GaitWorldDef;

GAIT_API GaitWorldDef gait_world_def_default(void);
/* On GAIT_SCRIPT *out is still set, to a world with no scripts, for gait_world_error: destroy it.
 */
GAIT_API GaitStatus gait_world_create(const GaitWorldDef *def, GaitWorld **out);
GAIT_API void gait_world_destroy(GaitWorld *world);

/* Why the last call failed, with the file and line if a script did. It lasts until the next call.
 */
GAIT_API const char *gait_world_error(const GaitWorld *world);

/* Runs one tick. On GAIT_SCRIPT the tick has still been completed, and the script is suspended. */
GAIT_API GaitStatus gait_world_step(GaitWorld *world);

/* Picks up changed files. On GAIT_SCRIPT the old versions play on. They do on GAIT_BUSY too, which
 * means that a save seems not to have finished: call it again. */
GAIT_API GaitStatus gait_world_reload(GaitWorld *world);

/* A device's event, through the input maps: gait_world_feed(world, "key:w", 1, 1). Pads count
 * from 1. */
GAIT_API GaitStatus gait_world_feed(GaitWorld *world, const char *control, double value, int pad);

/* The oldest of that name, or the first player for NULL. Zero if there is none. */
GAIT_API GaitCharacterId gait_world_find_character(const GaitWorld *world, const char *name);

#ifdef __cplusplus
}
#endif
