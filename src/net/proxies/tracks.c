#include "proxies/tracks.h"

#include "proxies/update.h"

/* In bytes. A character's has its archetype and its scripts' tables, and a body's its samples only
 * if it moves. */
enum { CHARACTER_CHARGE = 128 << 10, BODY_CHARGE = 1 << 10, SAMPLES_CHARGE = 6 << 10 };

/* A value takes at least one byte of a record. */
enum { CHARGE_PER_BYTE = sizeof(Value) };

static size_t own_charge(ObjectKey key) {
    return key_is_body(key) ? BODY_CHARGE : CHARACTER_CHARGE;
}

static bool charge(ProxyTracks *tracks, size_t before, size_t after) {
    if (tracks->charged - before + after > MAX_PROXY_BYTES) return false;
    tracks->charged = tracks->charged - before + after;
    return true;
}

void tracks_free(ProxyTracks *tracks) {
    for (size_t i = 0; i < tracks->list.count; i++) track_destroy(tracks->list.items[i]);
    memory_free(tracks->list.items);
}

static size_t index_of(const ProxyTracks *tracks, ObjectKey key) {
    return LOWER_BOUND(i, tracks->list.count, tracks->list.items[i]->key < key);
}

ProxyTrack *tracks_find(const ProxyTracks *tracks, ObjectKey key) {
    size_t index = index_of(tracks, key);
    ProxyTrack *track = index < tracks->list.count ? tracks->list.items[index] : NULL;
    return track && track->key == key ? track : NULL;
}

GaitStatus tracks_get(ProxyTracks *tracks, ObjectKey key, ProxyTrack **out) {
    if ((*out = tracks_find(tracks, key))) return GAIT_OK;
    if (!charge(tracks, 0, own_charge(key))) return GAIT_TOO_LARGE;
    if (!array_reserve(&tracks->list, tracks->list.count + 1) || !(*out = track_create(key))) {
        tracks->charged -= own_charge(key);
        return GAIT_NO_MEMORY;
    }
    size_t index = index_of(tracks, key);
    ProxyTrack **place = tracks->list.items + index;
    memmove(place + 1, place, (tracks->list.count++ - index) * sizeof(ProxyTrack *));
    *place = *out;
    return GAIT_OK;
}

void tracks_remove(ProxyTracks *tracks, ProxyTrack *track) {
    size_t index = index_of(tracks, track->key);
    ProxyTrack **place = tracks->list.items + index;
    memmove(place, place + 1, (--tracks->list.count - index) * sizeof(ProxyTrack *));
    tracks->charged -= own_charge(track->key) + (track->samples.capacity ? SAMPLES_CHARGE : 0);
    for (int kind = 0; kind < RECORD_KINDS; kind++) tracks->charged -= track->charges[kind];
    track_destroy(track);
}

GaitStatus tracks_reserve_sample(ProxyTracks *tracks, ProxyTrack *track) {
    size_t added = track->samples.capacity ? 0 : SAMPLES_CHARGE;
    if (!charge(tracks, 0, added)) return GAIT_TOO_LARGE;
    if ((track->places.capacity || history_reserve(&track->places, sizeof(Place), 1)) &&
        history_reserve(&track->samples, sample_size(track->key), KEPT_SAMPLES))
        return GAIT_OK;
    tracks->charged -= added;
    return GAIT_NO_MEMORY;
}

bool tracks_charge_record(ProxyTracks *tracks, ProxyTrack *track, RecordKind kind, size_t size) {
    if (!charge(tracks, track->charges[kind], size * CHARGE_PER_BYTE)) return false;
    track->charges[kind] = size * CHARGE_PER_BYTE;
    return true;
}
