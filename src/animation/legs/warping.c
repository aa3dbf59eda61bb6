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
static Vec3A clips_velocity(const PosedClips *clips, float *share) {
    Vec3A sum = VEC3A_ZERO;
    *share = 0;
    for (const PosedClip *clip = clips->items; clip < clips->items + clips->count; clip++) {
        if (!clip->instance->loop) continue;
        vec2s velocity = clip->instance->velocity;
        sum = sum + vec3a_of(velocity.x, 0, -velocity.y) * (clip->weight * clip->rate);
        *share += clip->weight;
    }
    return sum;
}

/* The velocity along the character's own plane whose level part is the one that it has. */
static Vec3A velocity_in_plane(const FootFrame *frame) {
    Vec3A velocity = frame->input->velocity;
    if (!frame->input->is_tilted) return velocity;
    velocity[Y] = plane_height(VEC3A_ZERO, to_ground_frame(frame, UP), velocity);
    return level_part(to_own_frame(frame, velocity));
}

/* From one level unit vector toward the line of another, by at most a quarter turn. */
static QuatA heading_between(Vec3A from, Vec3A to) {
    float cosine = vec3a_dot(from, to), sine = vec3a_cross(from, to)[Y];
    if (cosine < MIN_HEADING_COSINE) cosine = -cosine, sine = -sine;
    if (cosine < 0) cosine = 0, sine = copysignf(1, sine);
    return (QuatA){0, sine, 0, 1 + cosine} / sqrtf(2 + 2 * cosine);
}

/* The legs turn toward the way of travel, and each stride is then laid along it at the length that
 * keeps a planted foot still. */
static void follow_travel(FootFrame *frame, Vec3A played, Vec3A actual) {
    const Warping *wanted = &frame->animator->warping;
    Warp *warp = &frame->state->warp;
    float speed = vec3a_length(actual), clip_speed = vec3a_length(played);
    bool strides = clip_speed > MIN_CLIP_SPEED;
    Vec3A along = played * (strides ? 1 / clip_speed : 0);
    Vec3A way = wanted->orientation ? vec3a_unit_or(actual, along) : along;

    QuatA heading = strides && is_biped(frame) ? heading_between(along, way) : QUATA_NONE;
    if (speed < FULL_HEADING_SPEED)
        heading = quata_nlerp(QUATA_NONE, heading, speed / FULL_HEADING_SPEED);
    warp->heading = float4_normalize(frame_follow(frame, warp->heading, heading, HEADING_TIME));

    float scale = strides && wanted->stride ? glm_min(speed / clip_speed, MAX_STRIDE_SCALE) : 1;
    Vec3A change = quata_unrotate(warp->heading, way) * scale - along;
    warp->stretch[0] = frame_follow(frame, warp->stretch[0], change * along[X], STRETCH_TIME);
    warp->stretch[1] = frame_follow(frame, warp->stretch[1], change * along[Z], STRETCH_TIME);
    Vec3A slip = actual - way * (scale * clip_speed);
    frame->slip = strides ? level_part(to_ground_frame(frame, slip)) : VEC3A_ZERO;
}

/* A path is taken to go on curving only as far as the body is turning the same way. */
static void follow_motion(FootFrame *frame) {
    Warp *warp = &frame->state->warp;
    Vec3A velocity = frame->input->velocity;
    warp->velocity = frame_follow(frame, warp->velocity, velocity, ACCELERATION_TIME);
    warp->acceleration = (velocity - warp->velocity) * (1 / ACCELERATION_TIME);
    warp->turn_rate = frame_follow(frame, float4_splat(warp->turn_rate),
                                   float4_splat(frame->input->turn_rate), ACCELERATION_TIME)[X];
    float curve = vec3a_cross(warp->acceleration, velocity)[Y] /
                  glm_max(vec3a_length2(velocity), FULL_HEADING_SPEED * FULL_HEADING_SPEED);
    frame->curve_rate = glm_clamp(curve, glm_min(warp->turn_rate, 0), glm_max(warp->turn_rate, 0));

    Vec3A slope = VEC3A_ZERO;
    int count = frame->animator->leg_count;
    for (int i = 0; i < count; i++)
        slope = slope + frame->state->feet[i].slope * (1 / (float)count);
    warp->slope =
        frame_follow(frame, warp->slope, vec3a_no_longer_than(slope, MAX_SLOPE), SLOPE_TIME);
}

/* The body turns about its hips, which stay over the capsule, and so the feet go the other way.
 * Gives their shift. */
static Vec3A follow_lean(FootFrame *frame, float share) {
    Warp *warp = &frame->state->warp;
    const Leg *leg = &frame->animator->legs[0];
    Vec3A way = vec3a_unit_or(frame->input->velocity, VEC3A_ZERO);
    Vec3A turning = vec3a_flatten(warp->acceleration, way);
    Vec3A lean = turning * (TURN_LEAN * glm_min(frame->speed / leg->length, 1));
    lean = lean + way * (THRUST_LEAN * vec3a_dot(warp->acceleration, way));
    lean = vec3a_no_longer_than(lean, MAX_LEAN) * (share * frame->animator->warping.lean);
    warp->lean = frame_follow(frame, warp->lean, lean, LEAN_TIME);
    Vec3A shift = warp->lean * -leg->length;
    frame->lean = warp->lean;
    Vec3A up = to_ground_frame(frame, UP);
    shift = shift + level_part(up) * (PLUMB_FRACTION * leg->length);
    if (!is_biped(frame)) return shift;

    /* Only of the slope that the character is not already tilted to. */
    Vec3A slope = warp->slope + level_part(up) * (1 / up[Y]);
    float pace = glm_min(vec3a_length(warp->velocity) / leg->length, 1);
    shift = shift + slope * (SLOPE_SHIFT * leg->length * pace);
    float climb = glm_clamp_zo(vec3a_dot(slope, warp->velocity) / leg->length * 2);
    frame->lean = frame->lean + slope * (CLIMB_LEAN * climb * frame->animator->warping.lean);
    return shift;
}

/* Each foot's stride is stretched about where that foot stands at rest. */
static void compose(FootFrame *frame, Vec3A shift) {
    const Warp *warp = &frame->state->warp;
    float cosine = 1 - 2 * warp->heading[Y] * warp->heading[Y],
          sine = 2 * warp->heading[Y] * warp->heading[W];
    frame->directions[0] = vec3a_of(cosine, 0, -sine);
    frame->directions[1] = vec3a_of(sine, 0, cosine);
    Vec3A stretches[2];
    for (int axis = 0; axis < 2; axis++) {
        stretches[axis] = to_ground_frame(frame, warp_right(frame, warp->stretch[axis]));
        frame->places[axis] = to_ground_frame(frame, frame->directions[axis]) + stretches[axis];
    }
    for (int i = 0; i < frame->animator->leg_count; i++) {
        vec3s home = frame->animator->legs[i].sole.home;
        frame->legs[i].origin = shift - stretches[0] * home.x - stretches[1] * home.z;
    }
}

void warp_update(FootFrame *frame) {
    float share;
    Vec3A played = clips_velocity(frame->clips, &share);
    frame->speed = vec3a_length(frame->input->velocity);
    follow_travel(frame, played, velocity_in_plane(frame) * share);
    follow_motion(frame);
    compose(frame, follow_lean(frame, share));
}

QuatA warp_pelvis_heading(const FootFrame *frame) {
    const Humanoid *humanoid = &frame->animator->rig->humanoid;
    if (!humanoid->found || humanoid->spine.count == 0) return QUATA_NONE;
    return quata_nlerp(QUATA_NONE, frame->state->warp.heading,
                       PELVIS_FRACTION * frame->state->weight);
}

void warp_untwist_spine(const FootFrame *frame, ModelPose *pose, QuatA pelvis_heading, Vec3A up) {
    if (fabsf(pelvis_heading[Y]) < MIN_HALF_ANGLE) return;
    const JointChain *spine = &frame->animator->rig->humanoid.spine;
    QuatA left = quata_conjugate(pelvis_heading);
    for (int32_t i = 0; i < spine->count; i++) {
        QuatA part = quata_nlerp(QUATA_NONE, left, 1 / (float)(spine->count - i));
        left = quata_mul(left, quata_conjugate(part));
        model_pose_turn(pose, spine->joints[i], quata_to_versors(up * part[Y] + part * QUATA_NONE));
    }
}
