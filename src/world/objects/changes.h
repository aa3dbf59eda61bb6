/* Changes to a world's lists, and to a character's description. While a callback is running they
 * wait for the end of its phase, but a mistake in one is told at once. */
#pragma once

#include "world/state/world.h"

/* Of a body, a character or a camera that the world has. */
GaitStatus change_remove(World *world, Value handle);

/* The same, but it always waits, and so is safe at any moment. */
GaitStatus change_remove_later(World *world, Value handle);
/* Of a body or a character, where no callback is going through them. */
void change_remove_now(World *world, Value handle);

/* Replaces a checked part of the description: "abilities", "items" or "input_map". */
GaitStatus change_description(World *world, Character *character, const char *key,
                              const Value *value);

/* Replaces all of it but the camera's view, at once. None of its callbacks may be running. */
GaitStatus change_whole_description(World *world, Character *character, const Value *description);

/* At once. GAIT_BLOCKED: there is no room. */
GaitStatus change_capsules(World *world, Character *character, const Value *capsules);

typedef struct CameraStart {
    const double *yaw, *pitch; /* NULL to leave either as it is */
    bool resumes;              /* if the character has a camera, that goes on as it was */
} CameraStart;

/* Returns the character a camera, or its camera a fresh start, at once. `view` is { key, settings
 * }.
 */
GaitStatus change_camera(World *world, Character *character, const Value *view, CameraStart start);

/* The library has changes of its own to make. */
GaitStatus change_by_library(World *world);

/* Drops those that the last outermost callback asked for. */
void changes_cancel(World *world);

void changes_flush_all(World *world);

static inline void changes_flush(World *world) {
    if (world->changes.count) changes_flush_all(world);
}
