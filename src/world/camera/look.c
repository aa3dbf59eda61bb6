#include "world/camera/look.h"

#include "math/exact.h"
#include "math/smooth.h"
#include "world/camera/boom.h"
#include "world/camera/easing.h"
#include "world/camera/lock_on.h"

/* Metres. It pitches toward a target that is nearer than this, or than the eye is, as if it were
 * that far off, so as not to dive. */
#define MIN_PITCH_DISTANCE 1
/* The sine of the most that it turns aside to centre a target from over the shoulder: 30°. */
#define MAX_PARALLAX 0.5
/* Degrees. Recentring would chase a character that runs at the camera round in circles. */
#define ONCOMING 135
#define ASKED_TIME 0.12 /* seconds; the smoothing time of recentring on request */
#define CENTERED 0.05   /* degrees */

/* Should the limits cross, the lower holds. */
static double limited_pitch(const Camera *camera, double pitch) {
    const ViewSettings *view = camera_settings(camera);
    return fmax(view->min_pitch, fmin(view->max_pitch, pitch));
}

void camera_limit_pitch(Character *character) {
    character->look_pitch = limited_pitch(character->camera, character->look_pitch);
}

static double arm_length(const Camera *camera) {
    return glms_vec3_norm(camera->avoidance.wanted_arm);
}

/* No faster than the eye may move. Returns the degrees that there were to go. */
static double turn_toward(Character *character, double yaw, double pitch, double time, double dt) {
    double across = yaw_delta(character->look_yaw, yaw);
    double up = limited_pitch(character->camera, pitch) - character->look_pitch;
    double degrees = sqrt(across * across + up * up), fraction = smoothing_factor(time, dt);
    double travel = degrees * RADIANS_PER_DEGREE * arm_length(character->camera);
    if (time > 0 && travel * fraction > MAX_TURN_SPEED * dt)
        fraction = MAX_TURN_SPEED * dt / travel;
    character->look_yaw = yaw_wrap(character->look_yaw + across * fraction);
    character->look_pitch += up * fraction;
    camera_limit_pitch(character);
    return degrees;
}

/* The heading is found from the character, because a pivot at its side moves as the camera turns.
 */
static void track(Character *character, Point point, double dt) {
    Camera *camera = character->camera;
    const Motor *motor = &character->motor;
    camera->pass.tracks = true;
    camera->steering = (HeldSteering){0};
    vec3s offset = vec3_flatten(point_offset(motor->position, point), motor->axes.up);
    double distance = glms_vec3_norm(offset);
    /* Straight above or below, its heading would whirl as the character moved. */
    if (distance < character_radius(character)) return;
    double side = glms_vec3_dot(point_offset(camera_framed_feet(character), camera->pivot),
                                yaw_axes(motor->frame, character->look_yaw).right);
    side = fmax(-MAX_PARALLAX * distance, fmin(side, MAX_PARALLAX * distance));
    double ahead = sqrt(distance * distance - side * side);
    double above = glms_vec3_dot(point_offset(camera->pivot, point), motor->axes.up);
    double run = fmax(ahead, fmax(MIN_PITCH_DISTANCE, arm_length(camera)));
    const ViewSettings *view = camera_settings(camera);
    turn_toward(character, yaw_of_direction(motor->frame, offset) - atan2_degrees(side, ahead),
                atan2_degrees(above, run) + view->lock_on_tilt, view->lock_on_time, dt);
}

/* On a tick with no look input. Unasked, it gathers speed over its own smoothing time. */
static void recenter(Character *character, double dt) {
    const ViewSettings *view = camera_settings(character->camera);
    Recentering *state = &character->camera->recentering;
    double yaw = character->motor.yaw;
    if (state->asked) {
        state->asked =
            turn_toward(character, state->yaw, view->recenter_pitch, ASKED_TIME, dt) > CENTERED;
        return;
    }
    if (!view->recenters) return;
    bool is_oncoming = fabs(yaw_delta(character->look_yaw, yaw)) > ONCOMING &&
                       (character->raw_input[0] != 0 || character->raw_input[1] != 0);
    state->idle_time = is_oncoming ? 0 : state->idle_time + (float)dt;
    double since = state->idle_time - view->recenter_wait;
    if (since <= 0) return;
    if (since < view->recenter_time) dt *= since / view->recenter_time;
    turn_toward(character, yaw, view->recenter_pitch, view->recenter_time, dt);
}

void camera_look(World *world, Character *character, double dt) {
    Camera *camera = character->camera;
    const Actions *actions = &character->actions;
    double across = actions_axis(actions, ACTION_LOOK_X, world->ticking);
    double up = actions_axis(actions, ACTION_LOOK_Y, world->ticking);
    if (!value_is_nil(camera_target(world, camera))) {
        camera->recentering = (Recentering){0};
        lock_on_flick(world, character, across, dt);
        track(character, target_point(world, camera_target(world, camera)), dt);
        return;
    }
    camera->follows_motion = true;
    if (across == 0 && up == 0) {
        recenter(character, dt);
        return;
    }
    camera->recentering = (Recentering){0};
    character->look_yaw = yaw_wrap(character->look_yaw + across * dt);
    character->look_pitch = limited_pitch(camera, character->look_pitch + up * dt);
    camera->pass.look_turn += across * dt;
    camera->pass.own_yaw = yaw_wrap(camera->pass.own_yaw + across * dt);
    camera->pass.own_pitch = limited_pitch(camera, camera->pass.own_pitch + up * dt);
}

void camera_pending_look(const Character *character, double *yaw, double *pitch) {
    *yaw = *pitch = 0;
    if (!character->camera->follows_motion) return;
    *yaw = actions_delta(&character->actions, ACTION_LOOK_X);
    *pitch = character->look_pitch + actions_delta(&character->actions, ACTION_LOOK_Y);
    *pitch = limited_pitch(character->camera, *pitch) - character->look_pitch;
}
