/* A character has at most one camera, which is identified by that character's id. Its
 * "perspective", "yaw", "target" and so on are properties. For its view's parameters, see
 * gait/script.h. */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `view` is a view's name, a table of that name and its parameters, or nil for "adventure". The
 * camera starts in the character's look direction. An existing camera is reset. */
GAIT_API GaitStatus gait_world_add_camera(GaitWorld *world, GaitCharacterId character,
                                          GaitValue view);
GAIT_API GaitStatus gait_world_remove_camera(GaitWorld *world, GaitCharacterId character);

typedef struct GaitCameraState {
    GaitVec3 position;
    GaitQuat rotation;    /* it looks along its -Z */
    GaitVec3 pivot;       /* what it orbits */
    double field_of_view; /* vertical, in degrees */
    double near_plane;    /* metres */
} GaitCameraState;

/* The camera at the end of the last tick. For rendering, use gait_camera_interpolate. */
GAIT_API GaitStatus gait_camera_state(const GaitWorld *world, GaitCharacterId character,
                                      GaitCameraState *out);

/* Blends to another view. */
GAIT_API GaitStatus gait_camera_set_view(GaitWorld *world, GaitCharacterId character,
                                         GaitValue view);
/* Makes a camera cut: ends any blend, and disables interpolation across this moment. */
GAIT_API GaitStatus gait_camera_cut(GaitWorld *world, GaitCharacterId character);

/* Shake the camera, and widen the field of view for a moment. */
GAIT_API GaitStatus gait_camera_shake(GaitWorld *world, GaitCharacterId character, double degrees,
                                      double seconds);
GAIT_API GaitStatus gait_camera_kick(GaitWorld *world, GaitCharacterId character, double degrees,
                                     double seconds);

/* Keeps looking at a character, a body or a point. Nil releases the lock. */
GAIT_API GaitStatus gait_camera_lock_on(GaitWorld *world, GaitCharacterId character,
                                        GaitValue target);

#define GAIT_MAX_TARGETS 32

/* The characters and bodies that it could lock on to now, the best first, up to that many. */
GAIT_API GaitStatus gait_camera_targets(GaitWorld *world, GaitCharacterId character,
                                        GaitValue *targets, size_t capacity, size_t *count);
/* Locks on to the next of those to the right (1) or the left (-1), or to the best (0). If there is
 * none, nothing changes. */
GAIT_API GaitStatus gait_camera_switch_target(GaitWorld *world, GaitCharacterId character,
                                              int direction);

/* Turns back behind the character over the next ticks, unless look input comes first. */
GAIT_API GaitStatus gait_camera_recenter(GaitWorld *world, GaitCharacterId character);

/* The degrees that mouse motion will add on the next tick. */
GAIT_API GaitStatus gait_camera_pending_look(const GaitWorld *world, GaitCharacterId character,
                                             double *yaw, double *pitch);

/* Finds the point under the screen position (x, y) at the height of the character's feet, and
 * returns its offset from the feet. (0, 0) is the centre of the screen, and 1 is half of its
 * height. */
GAIT_API GaitStatus gait_camera_pick(GaitWorld *world, GaitCharacterId character, double x,
                                     double y, GaitVec3 *out);

#ifdef __cplusplus
}
#endif
