/* The camera boom: where a view wants the pivot and the eye, before any wall is considered. */
#pragma once

#include "world/state/world.h"

/* Of a character's height. */
#define HEAD_FRACTION 0.9f
#define HIPS_FRACTION 0.5f

/* That of its view, which is the look source's unless the steering is being held. */
static inline double camera_yaw(const Character *character) {
    const HeldSteering *steering = &character->camera->steering;
    return steering->active && !steering->is_lent ? yaw_wrap(character->look_yaw - steering->offset)
                                                  : character->look_yaw;
}

/* Asks camera_look to turn to the way that the character faces now. */
static inline void camera_recenter(Character *character) {
    character->camera->recentering = (Recentering){true, .yaw = character->motor.yaw};
}

/* Looks along its -Z. The extra degrees are for look input that no tick has taken yet. */
versors character_camera_rotation(const Character *character, double extra_yaw, double extra_pitch);

/* Where a camera takes its head to be, and how far that is above its feet. */
Point character_head(const Character *character);
float character_head_height(const Character *character);

/* Where its feet were when the camera was last placed. */
Point camera_framed_feet(const Character *character);

/* How far the character's platform took it on the last tick. A rider's platform is its mount's, as
 * the mount's own strides and jumps are for a view to smooth. */
vec3s camera_platform_move(const World *world, const Character *character);

/* After a tick: takes the eye along with that platform and, if it `turns`, round with it. */
void camera_follow_platform(const World *world, Character *character, bool turns);

/* Starts a tick's placement: no sway, and the pivot at the head. The eye stays where it was. It
 * also advances the look-ahead and the hold on a jump. */
void camera_begin(const World *world, Character *character, float field_of_view, float near,
                  uint32_t blocking);

/* Sets the sway that gives the view the orientation that it would have if the character stood
 * upright against gravity. */
void camera_level(Character *character);

/* In metres: up from the feet and to the right to the pivot, and then back along the look. */
typedef struct BoomShape {
    float height, side, distance;
} BoomShape;

/* Places the pivot and the eye, both at `fraction` of the way from the head. */
void camera_orbit(Character *character, BoomShape shape, float fraction);

/* As much of a shape as there was room for at the last placement. */
BoomShape camera_room(const Camera *camera, BoomShape shape);

/* As camera_orbit, but it eases: rising and falling over `float_time`, and the side, the distance
 * and the way back out from a wall over `recovery`. */
void camera_follow(Character *character, BoomShape shape, float float_time, float recovery);

/* Puts the eye at a point, and turns it to the pivot, which it follows over `aim_time`. */
void camera_watch(Character *character, Point eye, float aim_time);

/* From the feet to the point level with them that is seen at (x, y), which are in half-heights from
 * the centre of the screen. Above the horizon it is a point far off that way. */
vec3s camera_pick(const Character *character, float x, float y);
