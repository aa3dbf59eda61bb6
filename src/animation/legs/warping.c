#include "animation/legs/warping.h"

/* Seconds by which each follows its target. */
#define HEADING_TIME 0.09f
#define STRETCH_TIME 0.06f
#define ACCELERATION_TIME 0.1f
#define LEAN_TIME 0.1f
#define SLOPE_TIME 0.1f

/* A longer stride is beyond the legs. What is left over comes of shorter stances. */
#define MAX_STRIDE_SCALE 1.2f

#define MIN_CLIP_SPEED 0.02f       /* m/s; slower clips have no stride to speak of */
#define FULL_HEADING_SPEED 0.3f    /* m/s; the legs of a slower character turn less */
#define MIN_HEADING_COSINE (-0.3f) /* beyond about 107°, the legs face away from the travel */
#define PELVIS_FRACTION 0.6f       /* of the legs' heading; the hip joints do the rest */
#define MIN_HALF_ANGLE 1e-3f       /* radians; a lesser twist is not worth undoing */

/* Radians for each m/s². A body in balance would lean by 0.1, but characters turn and speed up far
 * harder than people do. */
#define TURN_LEAN 0.022f
#define THRUST_LEAN 0.008f
#define MAX_LEAN 0.24f

/* For each unit of slope, on two legs: radians of lean into a climb, and the fraction of the leg's
 * length by which the feet go uphill, where the lower one is easier to reach. */
#define CLIMB_LEAN 0.22f
#define SLOPE_SHIFT 0.2f
#define MAX_SLOPE 1.2f

/* The legs of a body that is tilted to a slope hang this much of the way back toward plumb. */
#define PLUMB_FRACTION 0.5f

static bool is_biped(const FootFrame *frame) { return frame->animator->leg_count == 2; }

/* In the character's frame. `share` is the weight of the clips that loop. One that plays once, such
 * as a start or a stop, has no steady velocity, and is left as it is. */
static vec3s clips_velocity(const PosedClips *clips, float *share) {
    vec3s sum = glms_vec3_zero();
    *share = 0;
    for (const PosedClip *clip = clips->items; clip < clips->items + clips->count; clip++) {
        if (!clip->instance->loop) continue;
        vec2s velocity = clip->instance->velocity;
        sum = vec3_add_scaled(sum, vec3_of(velocity.x, 0, -velocity.y), clip->weight * clip->rate);
        *share += clip->weight;
    }
    return sum;
}

/* The velocity along the character's own plane whose level part is the one that it has. */
static vec3s velocity_in_plane(const LegInput *input) {
    vec3s velocity = input->velocity;
    velocity.y = plane_height(glms_vec3_zero(), rotate(input->tilt, UP), velocity);
    return level_part(unrotate(input->tilt, velocity));
}

/* From one level unit vector toward the line of another, by at most a quarter turn. */
static versors heading_between(vec3s from, vec3s to) {
    float cosine = glms_vec3_dot(from, to), sine = glms_vec3_cross(from, to).y;
    if (cosine < MIN_HEADING_COSINE) cosine = -cosine, sine = -sine;
    if (cosine < 0) cosine = 0, sine = copysignf(1, sine);
    return glms_quat_normalize((versors){{0, sine, 0, 1 + cosine}});
}

/* The legs turn toward the way of travel, and each stride is then laid along it at the length that
 * keeps a planted foot still. */
static void follow_travel(FootFrame *frame, vec3s played, vec3s actual) {
    const Warping *wanted = &frame->animator->warping;
    Warp *warp = &frame->state->warp;
    float speed = glms_vec3_norm(actual), clip_speed = glms_vec3_norm(played);
    bool strides = clip_speed > MIN_CLIP_SPEED;
    vec3s along = strides ? glms_vec3_divs(played, clip_speed) : glms_vec3_zero();
    vec3s way = wanted->orientation ? vec3_unit_or(actual, along) : along;

    versors heading = ROTATION_NONE;
    if (strides && is_biped(frame))
        heading = glms_quat_nlerp(heading, heading_between(along, way),
                                  glm_min(speed / FULL_HEADING_SPEED, 1));
    warp->heading = glms_quat_nlerp(warp->heading, heading, frame_smoothing(frame, HEADING_TIME));

    float scale = strides && wanted->stride ? glm_min(speed / clip_speed, MAX_STRIDE_SCALE) : 1;
    vec3s change = glms_vec3_sub(glms_vec3_scale(unrotate(warp->heading, way), scale), along);
    float fraction = frame_smoothing(frame, STRETCH_TIME);
    warp->stretch[0] = glms_vec3_lerp(warp->stretch[0], glms_vec3_scale(change, along.x), fraction);
    warp->stretch[1] = glms_vec3_lerp(warp->stretch[1], glms_vec3_scale(change, along.z), fraction);
    vec3s slip = vec3_add_scaled(actual, way, -scale * clip_speed);
    frame->slip = strides ? level_part(rotate(frame->input->tilt, slip)) : glms_vec3_zero();
}

/* A path is taken to go on curving only as far as the body is turning the same way. */
static void follow_motion(FootFrame *frame) {
    Warp *warp = &frame->state->warp;
    vec3s velocity = frame->input->velocity;
    float fraction = frame_smoothing(frame, ACCELERATION_TIME);
    warp->velocity = glms_vec3_lerp(warp->velocity, velocity, fraction);
    warp->acceleration = glms_vec3_divs(glms_vec3_sub(velocity, warp->velocity), ACCELERATION_TIME);
    warp->turn_rate = glm_lerp(warp->turn_rate, frame->input->turn_rate, fraction);
    float curve = glms_vec3_cross(warp->acceleration, velocity).y /
                  glm_max(glms_vec3_norm2(velocity), FULL_HEADING_SPEED * FULL_HEADING_SPEED);
    frame->curve_rate = glm_clamp(curve, glm_min(warp->turn_rate, 0), glm_max(warp->turn_rate, 0));

    vec3s slope = glms_vec3_zero();
    int count = frame->animator->leg_count;
    for (int i = 0; i < count; i++)
        slope = vec3_add_scaled(slope, frame->state->feet[i].slope, 1 / (float)count);
    warp->slope = glms_vec3_lerp(warp->slope, vec3_no_longer_than(slope, MAX_SLOPE),
                                 frame_smoothing(frame, SLOPE_TIME));
}

/* The body turns about its hips, which stay over the capsule, and so the feet go the other way.
 * Gives their shift. */
static vec3s follow_lean(FootFrame *frame, float share) {
    Warp *warp = &frame->state->warp;
    const Leg *leg = &frame->animator->legs[0];
    vec3s way = vec3_unit_or(frame->input->velocity, glms_vec3_zero());
    vec3s turning = vec3_flatten(warp->acceleration, way);
    vec3s lean = glms_vec3_scale(turning, TURN_LEAN * glm_min(frame->speed / leg->length, 1));
    lean = vec3_add_scaled(lean, way, THRUST_LEAN * glms_vec3_dot(warp->acceleration, way));
    lean =
        glms_vec3_scale(vec3_no_longer_than(lean, MAX_LEAN), share * frame->animator->warping.lean);
    warp->lean = glms_vec3_lerp(warp->lean, lean, frame_smoothing(frame, LEAN_TIME));
    vec3s shift = glms_vec3_scale(warp->lean, -leg->length);
    frame->lean = warp->lean;
    vec3s up = rotate(frame->input->tilt, UP);
    shift = vec3_add_scaled(shift, level_part(up), PLUMB_FRACTION * leg->length);
    if (!is_biped(frame)) return shift;

    /* Only of the slope that the character is not already tilted to. */
    vec3s slope = vec3_add_scaled(warp->slope, level_part(up), 1 / up.y);
    float pace = glm_min(glms_vec3_norm(warp->velocity) / leg->length, 1);
    shift = vec3_add_scaled(shift, slope, SLOPE_SHIFT * leg->length * pace);
    float climb = glm_clamp_zo(glms_vec3_dot(slope, warp->velocity) / leg->length * 2);
    frame->lean =
        vec3_add_scaled(frame->lean, slope, CLIMB_LEAN * climb * frame->animator->warping.lean);
    return shift;
}

/* Each foot's stride is stretched about where that foot stands at rest. */
static void compose(FootFrame *frame, vec3s shift) {
    const Warp *warp = &frame->state->warp;
    float cosine = 1 - 2 * warp->heading.y * warp->heading.y,
          sine = 2 * warp->heading.y * warp->heading.w;
    frame->directions[0] = vec3_of(cosine, 0, -sine);
    frame->directions[1] = vec3_of(sine, 0, cosine);
    vec3s stretches[2];
    for (int axis = 0; axis < 2; axis++) {
        stretches[axis] = rotate(frame->input->tilt, warp_right(frame, warp->stretch[axis]));
        frame->places[axis] =
            glms_vec3_add(rotate(frame->input->tilt, frame->directions[axis]), stretches[axis]);
    }
    for (int i = 0; i < frame->animator->leg_count; i++) {
        vec3s home = frame->animator->legs[i].sole.home;
        frame->legs[i].origin =
            vec3_add_scaled(vec3_add_scaled(shift, stretches[0], -home.x), stretches[1], -home.z);
    }
}

void warp_update(FootFrame *frame) {
    float share;
    vec3s played = clips_velocity(frame->clips, &share);
    frame->speed = glms_vec3_norm(frame->input->velocity);
    follow_travel(frame, played, glms_vec3_scale(velocity_in_plane(frame->input), share));
    follow_motion(frame);
    compose(frame, follow_lean(frame, share));
}

versors warp_pelvis_heading(const FootFrame *frame) {
    const Humanoid *humanoid = &frame->animator->rig->humanoid;
    if (!humanoid->found || humanoid->spine.count == 0) return ROTATION_NONE;
    return glms_quat_nlerp(ROTATION_NONE, frame->state->warp.heading,
                           PELVIS_FRACTION * frame->state->weight);
}

void warp_untwist_spine(const FootFrame *frame, ModelPose *pose, versors pelvis_heading, vec3s up) {
    if (fabsf(pelvis_heading.y) < MIN_HALF_ANGLE) return;
    const JointChain *spine = &frame->animator->rig->humanoid.spine;
    versors left = glms_quat_conjugate(pelvis_heading);
    for (int32_t i = 0; i < spine->count; i++) {
        versors part = glms_quat_nlerp(ROTATION_NONE, left, 1 / (float)(spine->count - i));
        left = glms_quat_mul(left, glms_quat_conjugate(part));
        vec3s axis = glms_vec3_scale(up, part.y);
        model_pose_turn(pose, spine->joints[i], (versors){{axis.x, axis.y, axis.z, part.w}});
    }
}
