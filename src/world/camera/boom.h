/* The camera boom, or spring arm: it follows the character, and is swept out from it to avoid
 * walls. */
#pragma once

#include "world/state/world.h"

/* Looks along its -Z. The extra degrees are for look input that no tick has taken yet. */
versors character_camera_rotation(const Character *character, double extra_yaw, double extra_pitch);

/* How far the character's platform took it on the last tick. A rider's platform is its mount's, as
 * the mount's own strides and jumps are for a view to smooth. */
vec3s camera_platform_move(const World *world, const Character *character);

/* After a tick: takes the eye along with that platform and, if it `turns`, round with it. */
void camera_follow_platform(const World *world, Character *character, bool turns);

/* Starts a tick's placement: no sway, and the pivot at the head. The eye stays where it was. */
void camera_begin(Character *character, float field_of_view, float near, uint32_t blocking);

/* Sets the sway that gives the view the orientation that it would have if the character stood
 * upright against gravity. */
void camera_level(Character *character);

/* Sweeps the eye out from inside the body: up to `height`, `side` to the right, then `distance`
 * back along the look. Shortens those two to what there was room for, and brings the near plane in
 * if it would not fit inside the body. Then draws the eye in toward the head, to `fraction` of the
 * way or as much less as keeps the head in sight, which it leaves in `fraction`. */
void camera_orbit(const World *world, Character *character, float height, float *side,
                  float *distance, float *fraction);

/* The same sweep, to wherever the pivot and the eye have been put by other means. */
void camera_resolve_collision(const World *world, Character *character);

/* From the feet to the point level with them that is seen at (x, y), which are in half-heights from
 * the centre of the screen. Above the horizon it is a point far off that way. */
vec3s camera_pick(const Character *character, float x, float y);
