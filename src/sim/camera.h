/* The camera that a character may have. */
#pragma once

#include "base/field.h"
#include "math/vector.h"
#include "sim/hooks.h"

#define CAMERA_MIN_NEAR 0.001f /* metres */
#define CAMERA_MIN_FOV 1       /* degrees */
#define CAMERA_MAX_FOV 179

typedef struct GaitWorld World;

/* A camera looks along its character's look source; character_camera_rotation gives the whole. */
typedef struct Camera {
    bool active;
    bool follows_motion; /* its view turns with the look actions, so a host may preview them */
    bool swept;         /* within a picture: it is as camera_orbit left it, and so clear of walls */
    uint32_t blocking;  /* the layers that stop it, where they are solid to its character */
    uint32_t cut_count; /* a picture must not be interpolated across a change in this */
    Point position;
    Point pivot;         /* what it orbits */
    float near;          /* metres to the near plane */
    float field_of_view; /* vertical, degrees */
    vec3s sway;          /* yaw, pitch and roll added to the picture alone, degrees */
} Camera;

/* Each name begins "camera.", as a snapshot lists them among their character's. */
extern const FieldTable camera_fields;
extern const Camera unused_camera;

/* Gives the character an unused camera if it has none, as all that follows needs one. False when
 * memory runs out. */
bool camera_provide(Character *character);

/* Looks along its -Z. The extra degrees are for look input that no tick has taken yet. */
versors character_camera_rotation(const Character *character, double extra_yaw, double extra_pitch);

/* How far the character's platform took it on the last tick. A rider's platform is its mount's, as
 * the mount's own strides and jumps are for a view to smooth. */
vec3s camera_platform_move(const World *world, const Character *character);

/* After a tick: takes the eye along with that platform and, if it `turns`, round with it. */
void camera_ride(const World *world, Character *character, bool turns);

/* Starts a tick's picture: no sway, and the pivot at the head. The eye stays where it was. */
void camera_begin(Character *character, float field_of_view, float near, uint32_t blocking);

/* Sways the picture to where it would be if the character stood upright against gravity. */
void camera_level(Character *character);

/* Sweeps the eye out from inside the body: up to `height`, `side` to the right, then `distance`
 * back along the look. Shortens those two to what leaves room, and the head in sight. Brings the
 * near plane in if it would not fit inside the body. */
void camera_orbit(const World *world, Character *character, float height, float *side,
                  float *distance);

/* The same sweep, to wherever the pivot and the eye have been put by other means. */
void camera_keep_clear(const World *world, Character *character);

/* From the feet to the point level with them that is seen at (x, y), which are in half-heights from
 * the middle of the picture. Above the horizon it is a point far off that way. */
vec3s camera_pick(const Character *character, float x, float y);
