/* How fast a camera may move by itself, and the smoothing that its stages share. */
#pragma once

#include "math/vector.h"

/* m/s relative to the pivot: 24 cm in a tick at 60 Hz. Anything faster looks like a jump. */
#define MAX_EYE_SPEED 14.4f
/* The shares of that for turning by itself and for the swing, which may happen together. */
#define MAX_TURN_SPEED 11.0f
#define MAX_SWING_SPEED 3.0f
#define MAX_OUT_SPEED 7.0f /* after a wall; nothing is urgent about that */

/* Seconds. A character is never hidden for longer than the first. The eye plans to be back after
 * the second, which leaves it the time to gather speed. */
#define MAX_HIDDEN_TIME 0.49f
#define RETURN_TIME 0.44f
#define RETURN_DISTANCE (MAX_EYE_SPEED * RETURN_TIME)

/* Metres or degrees. Smoothing ends this near its goal, so that the camera comes to rest. */
#define AT_REST 1e-4f

/* smoothing_factor, to within 1% for any step shorter than `time`, and without its exponential. */
static inline float ease_factor(float time, float dt) {
    if (time <= 0) return 1;
    float steps = glm_min(dt / time, 1e3f);
    return 1 - 1 / (1 + steps * (1 + steps * (0.5f + steps * 0.2f)));
}

static inline float ease(float value, float goal, float time, float dt) {
    if (fabsf(goal - value) < AT_REST) return goal;
    return value + (goal - value) * ease_factor(time, dt);
}

static inline vec3s ease_vec3(vec3s value, vec3s goal, float time, float dt) {
    vec3s rest = glms_vec3_sub(goal, value);
    if (glms_vec3_norm2(rest) < AT_REST * AT_REST) return goal;
    return vec3_add_scaled(value, rest, ease_factor(time, dt));
}
