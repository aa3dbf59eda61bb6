#include "animation/legs/prediction.h"

/* With less of a blend than this, the clips that step only shift the weight of one that stands. */
#define MIN_STEPPING_WEIGHT 0.03f

#define MIN_FREQUENCY 1e-4f /* cycles a second, of a clip that is held */

/* The ground that a body can cover over one planted foot, as a fraction of the leg's length. */
#define MAX_STANCE_LENGTH 1.1f

void prediction_begin(FootFrame *frame) {
    const PosedClips *clips = frame->clips;
    frame->tracked_count = 0;
    float total = 0;
    for (const PosedClip *clip = clips->items; clip < clips->items + clips->count; clip++) {
        const FootTrack *tracks = foot_tracks_of(frame->animator, clip->instance);
        float frequency = clip->rate * clip->instance->frequency;
        if (!(fabsf(frequency) > MIN_FREQUENCY)) frequency = MIN_FREQUENCY;
        if (!tracks) continue;
        total += clip->weight;
        frame->tracked[frame->tracked_count++] =
            (TrackedClip){tracks,    clip->state,   clip->weight,        clip->phase,
                          frequency, 1 / frequency, clip->instance->loop};
    }
    for (int i = 0; i < frame->tracked_count; i++) frame->tracked[i].weight /= total;
}

/* The stance of a clip that is nearest to `near`, of those that begin after `after`. Both are
 * seconds from now. */
static inline StanceTimes find_stance(const TrackedClip *clip, int foot, float near, float after) {
    const FootTrack *track = &clip->tracks[foot];
    float period = clip->period, cycle = fabsf(period), min_gap = INFINITY;
    StanceTimes best = {NEVER, NEVER};
    for (int i = 0; i < track->stance_count; i++) {
        Stance stance = track->stances[i];
        if (period < 0) stance = (Stance){stance.up, stance.down};
        float phase = clip->phase;
        if (clip->loops)
            phase -= round_to_whole(phase - (stance.down + stance.up) / 2 + near * clip->frequency);
        StanceTimes times = {(stance.down - phase) * period, (stance.up - phase) * period};
        if (clip->loops && times.down <= after)
            times = (StanceTimes){times.down + cycle, times.up + cycle};
        times =
            (StanceTimes){glm_clamp(times.down, -NEVER, NEVER), glm_clamp(times.up, -NEVER, NEVER)};
        float gap = glm_max(times.down - near, near - times.up);
        if (times.down <= after || gap >= min_gap) continue;
        min_gap = gap;
        best = times;
    }
    return best;
}

/* A stride that is too long for the legs spends more of its time in the air, as a run does.
 * `own_length` is the ground that the clips cover in the stance. */
static StanceTimes shorten_stance(const FootFrame *frame, int foot, StanceTimes times,
                                  float own_length) {
    float duration = times.up - times.down;
    float climb = vec3a_dot(frame->state->warp.slope, frame->input->velocity);
    float covered = duration * sqrtf(frame->speed * frame->speed + 2 * climb * climb);
    float max = glm_max(MAX_STANCE_LENGTH * frame->animator->legs[foot].length, own_length);
    if (!(covered > max)) return times;
    float cut = duration * (1 - max / covered) / 2;
    return (StanceTimes){times.down + cut, times.up - cut};
}

/* Clips of one state share a phase, so each has a stance near the leader's. A blend's is between.
 */
static StanceTimes blend_stance(const FootFrame *frame, int foot, const TrackedClip *leader,
                                StanceTimes own) {
    if (own.down >= NEVER) return own;
    StanceTimes change = {0, 0};
    float total = 0, length = 0;
    FOR_EACH_CLIP(clip, frame) {
        if (clip->state != leader->state || clip->tracks[foot].stands) continue;
        StanceTimes times =
            clip == leader ? own : find_stance(clip, foot, (own.down + own.up) / 2, -INFINITY);
        if (times.down >= NEVER) continue;
        change.down += (times.down - own.down) * clip->weight;
        change.up += (times.up - own.up) * clip->weight;
        length += (times.up - times.down) * fabsf(clip->frequency) * clip->tracks[foot].stride *
                  clip->weight;
        total += clip->weight;
    }
    StanceTimes times = {own.down + change.down / total, own.up + change.up / total};
    return leader->loops ? shorten_stance(frame, foot, times, length / total) : times;
}

StanceTimes predict_stance(const FootFrame *frame, int foot, bool skip_current) {
    const TrackedClip *leader = NULL;
    float stepping = 0;
    FOR_EACH_CLIP(clip, frame) {
        if (clip->tracks[foot].stands) continue;
        stepping += clip->weight;
        if (!leader || clip->weight > leader->weight) leader = clip;
    }
    if (!leader || stepping < MIN_STEPPING_WEIGHT)
        return (StanceTimes){skip_current ? NEVER : -NEVER, NEVER};

    StanceTimes own = find_stance(leader, foot, 0, -INFINITY);
    for (bool is_next = false;; is_next = true) {
        StanceTimes times = blend_stance(frame, foot, leader, own);
        if (is_next || (skip_current ? times.down : times.up) > 0) return times;
        own = find_stance(leader, foot, own.up, (own.down + own.up) / 2);
    }
}
