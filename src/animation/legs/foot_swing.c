#include "animation/legs/foot_swing.h"

#include "animation/legs/prediction.h"
#include "animation/legs/warping.h"

/* Seconds. */
#define LATE_TIME                                                                                  \
    0.08f /* by which a foot may land after a new clip has; or twice that, to stand                \
           */
#define COMMIT_TIME 0.08f /* this near its landing, a foot changes its footprint unwillingly */
#define MAX_HALF_STANCE 0.4f

/* As fractions of the leg's length. */
#define MAX_DRIFT 0.05f /* of a predicted landing from the one that was planned for */
#define MAX_COMMITTED_DRIFT 0.3f
#define MAX_SPREAD 0.8f /* level, from the hip to the foot */
#define STEP_HEIGHT 0.07f
#define MAX_LEAD 0.13f      /* of a foot above its path, as it rises ahead of need */
#define CLEARANCE 0.02f     /* of a foot that moves, as blends leave feet skimming the ground */
#define MIN_CLEARANCE 0.01f /* even on its first frame and its last, however short they are */
#define MIN_STRIDE 0.3f     /* a shorter one says less of the slope */

/* Leg lengths a second. */
#define LIFT_SPEED 1.1f       /* to and from CLEARANCE */
#define MIN_CLIMB_SPEED 1.8f  /* see Foot's climb_speed */
#define CORRECTION_SPEED 3.0f /* of a swinging foot away from the clips', plus twice the body's */

/* A foot rises and falls no faster than this, plus a multiple of the body's speed. */
#define MAX_CLIMB_SPEED 2.1f
#define CLIMB_SPEED_RATIO 1.1f

/* A foot that is late hurries at CORRECTION_SPEED, plus this multiple of the body's, on average. */
#define LATE_SPEED_RATIO 1.1f

#define MIN_DRIFT_COSINE 0.97f /* as MAX_DRIFT, for a turn of 14° */

static float length_of(const FootFrame *frame, int index) {
    return frame->animator->legs[index].length;
}

Vec3A foot_overreach(const FootFrame *frame, int index) {
    const LegFrame *leg = &frame->legs[index];
    Vec3A hip = to_ground_frame(frame, leg->hip);
    Vec3A to_hip = level_part(hip - frame->state->feet[index].centre);
    float max = MAX_SPREAD * leg->reach.full;
    if (vec3a_length2(to_hip) <= max * max) return VEC3A_ZERO;
    max = glm_max(max, level_distance(hip, to_ground_frame(frame, leg->sole.centre)) +
                           MAX_DRIFT * leg->reach.full);
    return to_hip - vec3a_no_longer_than(to_hip, max);
}

void foot_swing_begin(Foot *foot, float time) {
    Vec3A start = foot->centre;
    start[Y] = foot->level;
    swing_path_straighten(&foot->path, start, start);
    foot->planted = false;
    foot->origin = start;
    foot->ramp = start[Y];
    foot->time_gone = 0;
    foot->time_left = foot->min_time_left = time;
}

static float distance_along(const SwingPath *path, Vec3A point) {
    return vec3a_dot(point - path->start, path->direction);
}

static void plan(const FootFrame *frame, int index, Nominal wanted) {
    const Leg *leg = &frame->animator->legs[index];
    Foot *foot = &frame->state->feet[index];
    SwingPath *path = &foot->path;
    Footprint from = {.centre = foot->centre, .normal = foot->print.normal, .right = foot->right};
    from.centre[Y] = path->is_obstructed
                         ? swing_path_height(path, distance_along(path, foot->centre))
                         : plane_height(foot->print.centre, foot->print.normal, foot->centre);
    foot->print =
        swing_path_plan(path, &frame->input->ground, leg, &from, wanted.centre, wanted.right);
    foot->start_level = foot->level - path->start[Y];
    foot->distance = 0;
    foot->needs_plan = false;
    foot->wanted = wanted.centre;
    foot->wanted_right = wanted.right;
    foot->unchecked_time = 0;
    float time = glm_max(foot->time_left, COMMIT_TIME);
    foot->climb_speed = glm_max(swing_path_climb_rate(path) / time, MIN_CLIMB_SPEED * leg->length);

    /* What the ground's own tilt leaves unexplained is stairs. */
    Vec3A stride = level_part(foot->print.centre - foot->origin);
    float rise =
        plane_height(foot->print.centre, foot->print.normal, foot->origin) - foot->origin[Y];
    float min = MIN_STRIDE * leg->length;
    foot->slope = level_part(foot->print.normal) / -foot->print.normal[Y] +
                  stride * (rise / glm_max(vec3a_length2(stride), min * min));
}

/* Where the warped clips have a foot in so many seconds. Its height is theirs, above their ground.
 */
static Vec3A centre_in(const FootFrame *frame, int index, float seconds) {
    Vec3A posed = predict_sample(frame, index, seconds).centre;
    Vec3A centre = predict_vector(frame, warp_centre(frame, index, posed), seconds);
    return vec3a_with_y(predict_move(frame, seconds) + centre, posed[Y]);
}

static Vec3A right_in(const FootFrame *frame, int index, float seconds) {
    Vec3A right = warp_right(frame, predict_sample(frame, index, seconds).right);
    return vec3a_unit_or(level_part(predict_vector(frame, right, seconds)),
                         frame->legs[index].sole.right);
}

/* Chooses the footprint, unless the last choice still serves. */
static void aim(const FootFrame *frame, int index, Vec3A landing) {
    const Leg *leg = &frame->animator->legs[index];
    const LegFrame *own = &frame->legs[index];
    Foot *foot = &frame->state->feet[index];
    /* A foot that would slip lands so as to be right in the middle of its stance. */
    float half_stance = glm_clamp((own->times.up - own->times.down) / 2, 0, MAX_HALF_STANCE);
    Vec3A centre = landing + frame->slip * half_stance;
    bool is_committed = foot->time_left < COMMIT_TIME;
    float max_drift = (is_committed ? MAX_COMMITTED_DRIFT : MAX_DRIFT) * leg->length;
    bool has_drifted = !foot->needs_plan && is_further_than(centre, foot->wanted, max_drift);
    bool minds_turning = !is_committed && foot->print.is_near_edge;
    if (!foot->needs_plan && !has_drifted && !minds_turning) return;
    Vec3A right = right_in(frame, index, foot->time_left);
    if (has_drifted && is_committed) foot->time_left = foot->min_time_left = COMMIT_TIME;
    if (foot->needs_plan || has_drifted || vec3a_dot(right, foot->wanted_right) < MIN_DRIFT_COSINE)
        plan(frame, index, (Nominal){centre, right});
}

/* The fraction of what is left to do that this frame does, for a move that follows a smoothstep. */
static float eased_fraction(const Foot *foot, float dt) {
    if (foot->time_left <= 0) return 1;
    float total = foot->time_gone + foot->time_left;
    float after = foot->time_left, before = glm_min(after + dt, total);
    return 1 -
           after * after * (3 * total - 2 * after) / (before * before * (3 * total - 2 * before));
}

/* Moves the foot across the ground: as the clips have `moved` it, and toward its footprint by as
 * much as they will miss that, with `to_come`. Following their motion rather than their pose means
 * that a change of clip does not jerk it. True if it is over its footprint at the end of its swing.
 */
static bool steer(const FootFrame *frame, int index, Vec3A moved, Vec3A to_come) {
    Foot *foot = &frame->state->feet[index];
    foot->centre = foot->centre + level_part(moved);
    Vec3A drag = foot_overreach(frame, index);
    if (vec3a_dot(drag, foot->print.centre - foot->centre) > 0)
        foot->centre = foot->centre + vec3a_no_longer_than(drag, frame->speed * frame->dt);
    float fraction = eased_fraction(foot, frame->dt);
    Vec3A error = foot->print.centre - (foot->centre + to_come);
    error = level_part(error) * fraction;
    float max = (CORRECTION_SPEED * length_of(frame, index) + 2 * frame->speed) * frame->dt;
    foot->centre = foot->centre + vec3a_no_longer_than(error, max);
    foot->twist = quata_nlerp(foot->twist, QUATA_NONE, fraction);
    foot->normal = float4_normalize(float4_lerp(foot->normal, foot->print.normal, fraction));
    return foot->time_left <= 0 && vec3a_length2(error) <= max * max;
}

/* How high the foot would like to be, over a path that is at `floor`. */
static float wanted_height(const FootFrame *frame, int index, float floor) {
    const Foot *foot = &frame->state->feet[index];
    float length = length_of(frame, index), lift = frame->legs[index].sole.centre[Y];
    float done = foot->time_gone / (foot->time_gone + foot->time_left);
    if (frame->legs[index].times.down <= 0 || foot->left_early)
        lift = glm_max(lift, STEP_HEIGHT * length * 4 * done * (1 - done));
    float to_nearer_end = glm_min(foot->time_gone, foot->time_left + frame->dt);
    float clearance = length * glm_clamp(LIFT_SPEED * to_nearer_end, MIN_CLEARANCE, CLEARANCE);
    if (!foot->path.is_obstructed) return floor + glm_max(lift, clearance);
    /* On stairs, rising early stands in for much of the clips' lift. */
    lift /= 1 + 2 * vec3a_length(foot->slope);
    float height = foot->ramp + glm_max(lift, (foot->print.centre[Y] - foot->ramp) * done);
    return glm_clamp(height, floor + clearance, floor + glm_max(lift, MAX_LEAD * length));
}

/* Keeps the foot to the ground that its path has looked at. */
static void keep_to_path(Foot *foot, float distance) {
    const SwingPath *path = &foot->path;
    Vec3A across = left_of(path->direction);
    float stray = vec3a_dot(foot->centre - path->start, across);
    Vec3A centre = path->start + path->direction * distance;
    centre = centre + across * glm_clamp(stray, -path->half_width, path->half_width);
    foot->centre = vec3a_of(centre[X], foot->centre[Y], centre[Z]);
}

/* Sets the foot's height. It never jumps: if it cannot rise over a step in time, it waits. True if
 * it is down on its footprint. */
static bool clear_ground(const FootFrame *frame, int index, Vec3A was, float lifted,
                         bool has_arrived) {
    Foot *foot = &frame->state->feet[index];
    const SwingPath *path = &foot->path;
    float length = length_of(frame, index), dt = frame->dt, end = foot->print.centre[Y];
    float distance = glm_clamp(distance_along(path, foot->centre), 0, path->length);
    if (has_arrived) distance = path->length;
    foot->level = glm_lerp(path->start[Y] + foot->start_level, end,
                           distance < path->length ? distance / path->length : 1);
    foot->ramp = glm_lerp(foot->ramp, end, dt / (foot->time_left + dt));
    float last = foot->centre[Y];

    /* On even ground it is only the height above that which is limited. */
    float floor = swing_path_height(path, distance);
    if (!path->is_obstructed) {
        floor = end = plane_height(foot->print.centre, foot->print.normal, foot->centre);
        last += floor - plane_height(foot->print.centre, foot->print.normal, was);
    }
    float wanted = has_arrived ? end : wanted_height(frame, index, floor);
    float max = (MAX_CLIMB_SPEED * length + CLIMB_SPEED_RATIO * frame->speed) * dt;
    float up = glm_min(foot->climb_speed * dt, max);
    float down = glm_clamp((last - end) * dt / (foot->time_left + dt), up, max);
    if (!path->is_obstructed) up = down = glm_max(down, 2 * fabsf(lifted));
    foot->centre[Y] = glm_clamp(wanted, last - down, last + up);
    /* It leaves the ground at once, however short the frame, and even if it was taken over in it.
     */
    if (!has_arrived && foot->distance == 0) {
        float ground = path->is_obstructed ? path->start[Y] : floor;
        foot->centre[Y] = glm_max(foot->centre[Y], ground + MIN_CLEARANCE * length);
    }
    if (path->is_obstructed) {
        float limit = swing_path_limit(path, foot->distance, glm_max(foot->centre[Y], last));
        has_arrived &= distance <= limit;
        foot->distance = glm_min(distance, limit);
        keep_to_path(foot, foot->distance);
        if (limit < distance) foot->centre[Y] = glm_max(foot->centre[Y], last);
    }
    if (!has_arrived || foot->centre[Y] > end + MIN_CLEARANCE * length) return false;
    foot->centre[Y] = end;
    return true;
}

/* A swing ends when the clips' does. If they change, it takes the time that it needs to get down.
 */
static void time_swing(FootFrame *frame, int index) {
    Foot *foot = &frame->state->feet[index];
    StanceTimes *times = &frame->legs[index].times;
    foot->left_early &= times->down <= 0 && times->up < EARLY_TIME;
    if (foot->left_early) *times = predict_stance(frame, index, true);
    float wanted = times->down >= NEVER ? STEP_TIME : glm_max(times->down, 0);
    float needed = level_distance(foot->centre, foot->print.centre) /
                   (CORRECTION_SPEED * length_of(frame, index) + LATE_SPEED_RATIO * frame->speed);
    needed = glm_clamp(needed, times->up >= NEVER ? 2 * LATE_TIME : LATE_TIME, STEP_TIME);
    float late = glm_min(foot->time_left, needed);
    foot->min_time_left -= frame->dt;
    foot->time_left = glm_max(wanted, glm_max(foot->min_time_left, late - frame->dt));
    foot->time_gone += frame->dt;
}

void foot_swing_update(FootFrame *frame, int index) {
    Foot *foot = &frame->state->feet[index];
    bool was_due = foot->time_left <= 0;
    time_swing(frame, index);
    if (was_due && foot->time_left > 0) foot->time_gone = frame->dt;
    Vec3A landing = centre_in(frame, index, foot->time_left);
    aim(frame, index, landing);
    Vec3A was = foot->centre, posed = predict_sample(frame, index, 0).centre;
    Vec3A now = warp_centre(frame, index, posed);
    now[Y] = posed[Y];
    Vec3A moved = now - centre_in(frame, index, -frame->dt);
    bool has_arrived = steer(frame, index, moved, landing - now);
    foot->planted = clear_ground(frame, index, was, moved[Y], has_arrived);
    frame->legs[index].risen = foot->centre[Y] - was[Y];
}
