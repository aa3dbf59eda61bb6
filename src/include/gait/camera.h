/* A character has at most one camera, which goes by that character's id. Its "perspective", "yaw",
 * "target" and so on are properties, and its view's parameters are in gait/script.h. */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `view` is a view's name, a table of that name and its values, or nil for "adventure". The camera
 * starts along the character's look. If there is one already, it starts afresh. */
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

/* As the last tick left it. To draw from, use gait_camera_interpolate. */
GAIT_API GaitStatus gait_camera_state(const GaitWorld *world, GaitCharacterId character,
                                      GaitCameraState *out);

/* Blends to another view. */
GAIT_API GaitStatus gait_camera_set_view(GaitWorld *world, GaitCharacterId character,
                                         GaitValue view);
/* Ends any blend, and is not interpolated across. */
GAIT_API GaitStatus gait_camera_cut(GaitWorld *world, GaitCharacterId character);

/* Shake the picture, and widen the field of view for a moment. */
GAIT_API GaitStatus gait_camera_shake(GaitWorld *world, GaitCharacterId character, double degrees,
                                      double seconds);
GAIT_API GaitStatus gait_camera_kick(GaitWorld *world, GaitCharacterId character, double degrees,
                                     double seconds);

/* Keeps looking at a character, a body or a point; nil lets go. */
GAIT_API GaitStatus gait_camera_lock_on(GaitWorld *world, GaitCharacterId character,
                                        GaitValue target);

/* The degrees that mouse motion will add on the next tick. */
GAIT_API GaitStatus gait_camera_pending_look(const GaitWorld *world, GaitCharacterId character,
                                             double *yaw, double *pitch);

/* From the character's feet to the point level with them that is seen at (x, y), which are in
 * half-heights of the picture from its middle. */
GAIT_API GaitStatus gait_camera_pick(GaitWorld *world, GaitCharacterId character, double x,
                                     double y, GaitVec3 *out);

#ifdef __cplusplus
}
#endif
