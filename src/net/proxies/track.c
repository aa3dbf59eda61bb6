#include "proxies/track.h"

#include "math/smooth.h"

enum { MAX_PLACES = 64 };

/* Of its extra delay, in ticks a tick: it then moves a quarter slower or faster. */
#define DELAY_RATE 0.25

/* Seconds: the smoothing times of an offset. The second is longer than prediction is ahead, so that
 * a platform which becomes a proxy again slows down, and does not reverse. */
#define CATCH_UP_SMOOTHING 0.1
#define HANDOVER_SMOOTHING 0.4

/* Less than this is no offset: in metres, degrees of yaw or radians. */
#define MIN_OFFSET 1e-4f

ProxyTrack *track_create(ObjectKey key) {
    ProxyTrack *track = memory_calloc(1, sizeof *track);
    if (!track) return NULL;
    track->key = key;
    track_forget_shown(track);
    return track;
}

void track_destroy(ProxyTrack *track) {
    memory_free(track->samples.bytes);
    memory_free(track->places.bytes);
    memory_free(track);
}

void track_forget_shown(ProxyTrack *track) {
    track->has_shown = track->is_settled = false;
    track->offset = (PoseOffset){.rotation = ROTATION_NONE};
    for (int i = 0; i < ANIMATOR_MAX_LAYERS; i++) track->entered[i] = -1;
}

const Sample *track_sample_at(const ProxyTrack *track, Tick tick) {
    const Sample *sample = track->samples.count ? history_as_of(&track->samples, tick) : NULL;
    return sample && sample->place.tick == tick ? sample : NULL;
}

/* Short of memory, the path only loses a corner. */
static void add_place(ProxyTrack *track, const Sample *sample) {
    const Sample *newest = history_newest(&track->places);
    if (newest && sample->place.tick <= newest->place.tick) return;
    if (history_reserve(&track->places, sizeof(Place), MAX_PLACES))
        history_push(&track->places, sample);
}

void track_add(ProxyTrack *track, const Sample *sample, const Trail *trail) {
    const Sample *newest = history_newest(&track->samples);
    if (newest && sample->place.tick <= newest->place.tick) return;
    /* It has been waiting at its last place, and may have missed the start of a move. */
    track->has_jumped |= newest && track->has_shown && track->time > newest->place.tick;
    Sample corner;
    for (uint32_t i = trail->count; i-- > 0;) {
        corner.place = trail->corners[i];
        if (newest && i + 1 == trail->count && corner.place.tick > newest->place.tick &&
            memcmp(&corner.place, &newest->place, offsetof(Place, tick)) == 0)
            track->rested_until = corner.place.tick;
        add_place(track, &corner);
    }
    add_place(track, sample);
    history_push(&track->samples, sample);
    track->is_settled = false;
}

/* Leaves the last that is of this tick or earlier. */
static void forget_before(History *history, double tick) {
    while (history->count > 1 && history_item(history, 1)->place.tick <= tick)
        history_drop_oldest(history);
}

void track_follow_view(ProxyTrack *track, const World *world, double view) {
    double wanted = extra_delay(world, track->skipped);
    track->delay += track->has_shown ? fmax(-DELAY_RATE, fmin(wanted - track->delay, DELAY_RATE))
                                     : wanted - track->delay;
    track->time = view - track->delay;
    forget_before(&track->places, track->time - proxy_interval(world));
    forget_before(&track->samples, fmin(track->time, track->baseline_tick));
}

static SampleSpan span_of(const History *history, double time, Tick still_until) {
    uint32_t count = history_count_until(history, time);
    SampleSpan span = {history_item(history, count ? count - 1 : 0),
                       history_item(history, count < history->count ? count : count - 1), 0};
    Tick start = span.from->place.tick, end = span.to->place.tick;
    if (still_until > start && still_until < end) start = still_until;
    if (time > start && end > start) span.fraction = (float)((time - start) / (end - start));
    return span;
}

SampleSpan track_places(const ProxyTrack *track) {
    SampleSpan span = span_of(&track->places, track->time, 0);
    if (span.from->place.teleports != span.to->place.teleports)
        return (SampleSpan){span.from, span.from, 0};
    return span;
}

SampleSpan track_samples(const ProxyTrack *track) {
    SampleSpan span = span_of(&track->samples, track->time, track->rested_until);
    if (span.from->place.teleports == span.to->place.teleports) return span;
    const Sample *shown =
        track_places(track).from->place.teleports == span.to->place.teleports ? span.to : span.from;
    return (SampleSpan){shown, shown, 0};
}

static Point point_at(const ProxyTrack *track, double time) {
    SampleSpan span = span_of(&track->places, time, 0);
    return point_lerp(place_point(track->key, &span.from->place),
                      place_point(track->key, &span.to->place), span.fraction);
}

vec3s track_velocity(const ProxyTrack *track, double ticks) {
    const History *places = &track->places;
    uint32_t count = history_count_until(places, track->time);
    if (!count) return glms_vec3_zero();
    uint32_t first = count - 1, last = first;
    const Place *here = &history_item(places, first)->place;
    if (count == places->count && track->time > here->tick + ticks) return glms_vec3_zero();
    while (first > 0 && places_are_joined(here, &history_item(places, first - 1)->place)) first--;
    while (last + 1 < places->count &&
           places_are_joined(here, &history_item(places, last + 1)->place))
        last++;
    double from = fmax(track->time - ticks, history_item(places, first)->place.tick),
           to = fmin(track->time + ticks, history_item(places, last)->place.tick);
    if (to - from < 0.5) return glms_vec3_zero();
    return glms_vec3_divs(point_offset(point_at(track, from), point_at(track, to)),
                          (float)(to - from));
}

bool track_decay_offset(ProxyTrack *track, const World *world) {
    PoseOffset *offset = &track->offset;
    if (glms_vec3_norm(offset->position) < MIN_OFFSET && fabsf(offset->yaw) < MIN_OFFSET &&
        angle_bound(offset->rotation, ROTATION_NONE) < MIN_OFFSET) {
        *offset = (PoseOffset){.rotation = ROTATION_NONE};
        return false;
    }
    double smoothing = offset->is_handover ? HANDOVER_SMOOTHING : CATCH_UP_SMOOTHING;
    float fraction = (float)smoothing_factor(smoothing, world->tick_length);
    offset->position = glms_vec3_scale(offset->position, 1 - fraction);
    offset->yaw *= 1 - fraction;
    offset->rotation = glms_quat_nlerp(offset->rotation, ROTATION_NONE, fraction);
    return true;
}
