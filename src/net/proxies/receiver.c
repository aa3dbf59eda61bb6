#include "proxies/receiver.h"

#include "proxies/announce.h"
#include "proxies/make_body.h"
#include "proxies/record_receiver.h"
#include "proxies/records.h"
#include "proxies/section.h"
#include "proxies/show_body.h"
#include "proxies/show_character.h"
#include "proxies/update.h"
#include "world/tick.h"

/* Of riders on riders. Any above that are shown a tick behind their mounts. */
enum { MAX_RIDER_DEPTH = 8 };

typedef struct StagedUpdate {
    UpdateHeader header;
    Sample sample;
    Trail trail;
    ProxyTrack *track;
} StagedUpdate;

struct Proxies {
    World *world;
    uint64_t level;
    ProxyTracks tracks;
    RecordReceiver records;
    ViewClock clock;
    uint64_t passes;            /* over the characters */
    ARRAY(StagedUpdate) staged; /* scratch */
};

Proxies *proxies_create(World *world) {
    Proxies *proxies = memory_calloc(1, sizeof *proxies);
    if (!proxies) return NULL;
    proxies->world = world;
    proxies->records.max_mesh_bytes = world_mesh_bytes(world) + MAX_PROXY_MESH_BYTES;
    ScriptFrame outer = world_enter(world);
    if (!world_leave(world, outer, level_hash(world, &proxies->level))) return proxies;
    proxies_destroy(proxies);
    return NULL;
}

void proxies_destroy(Proxies *proxies) {
    if (!proxies) return;
    tracks_free(&proxies->tracks);
    record_receiver_free(&proxies->records);
    memory_free(proxies->staged.items);
    memory_free(proxies);
}

uint64_t proxies_level(const Proxies *proxies) { return proxies->level; }
CharacterId proxies_own(const Proxies *proxies) {
    return proxies->records.is_whole ? proxies->records.own : 0;
}

double proxies_view_tick(const Proxies *proxies) { return proxies->clock.view; }

static GaitStatus stage_updates(Proxies *proxies, Tick tick, Reader *section) {
    BitReader bits = {.reader = section};
    proxies->staged.count = 0;
    for (UpdateHeader header = {0}; header_read(&bits, &header);) {
        const ProxyTrack *track = tracks_find(&proxies->tracks, header.key);
        const Sample *baseline = !header.baseline_age ? &ZERO_SAMPLE
                                 : track && header.baseline_age < tick
                                     ? track_sample_at(track, tick - header.baseline_age)
                                     : NULL;
        if (!baseline) return GAIT_BAD_DATA;
        if (!array_reserve(&proxies->staged, proxies->staged.count + 1)) return GAIT_NO_MEMORY;
        StagedUpdate *update = &proxies->staged.items[proxies->staged.count++];
        update->header = header;
        update_read(&bits, header.key, tick, baseline, &update->sample, &update->trail);
    }
    return section->failed || bits.pending ? GAIT_BAD_DATA : GAIT_OK;
}

/* An empty track, which a failure may leave, is as good as none. */
static GaitStatus reserve_tracks(Proxies *proxies) {
    GaitStatus status = GAIT_OK;
    for (size_t i = 0; !status && i < proxies->staged.count; i++) {
        StagedUpdate *update = &proxies->staged.items[i];
        status = tracks_get(&proxies->tracks, update->header.key, &update->track);
        if (!status) status = tracks_reserve_sample(&proxies->tracks, update->track);
    }
    return status;
}

GaitStatus proxies_read(Proxies *proxies, Reader section) {
    section.failed |= reader_left(&section) > MAX_SECTION_BYTES;
    Tick tick = read_u32(&section);
    if (section.failed) return GAIT_BAD_DATA;
    if (tick <= proxies->clock.newest) return GAIT_STALE;
    GaitStatus status = stage_updates(proxies, tick, &section);
    if (!status) status = in_stream_prepare(&proxies->records.stream, section);
    if (!status) status = reserve_tracks(proxies);
    if (status) return status;
    for (size_t i = 0; i < proxies->staged.count; i++) {
        const StagedUpdate *update = &proxies->staged.items[i];
        track_add(update->track, &update->sample, &update->trail);
        update->track->skipped = update->header.skipped;
        if (update->header.baseline_age)
            update->track->baseline_tick = tick - update->header.baseline_age;
    }
    in_stream_commit(&proxies->records.stream, section);
    proxies->clock.newest = tick;
    return GAIT_OK;
}

static bool is_predicted(const Proxies *proxies, const ProxyTrack *track) {
    return track && (track->is_predicted || track->key == character_key(proxies->records.own));
}

static bool is_on_show(const Proxies *proxies, const ProxyTrack *track) {
    return track->places.count && !is_predicted(proxies, track);
}

static bool key_is_predicted(const Proxies *proxies, ObjectKey key) {
    return is_predicted(proxies, tracks_find(&proxies->tracks, key));
}

/* What is predicted is ahead in time, so getting on or off it is a jump. */
static bool changes_timeline(const Proxies *proxies, ObjectKey from, ObjectKey to) {
    return from != to && (key_is_predicted(proxies, from) || key_is_predicted(proxies, to));
}

/* One that has been handed back since the advance has had no step from either side. */
static bool is_due(const Proxies *proxies, const ProxyTrack *track) {
    return is_on_show(proxies, track) && track->shown_at != proxies->clock.age;
}

static void advance_character(Proxies *proxies, ProxyTrack *track, Character *character) {
    SampleSpan span = track_places(track);
    bool is_crossing =
        track->has_shown && changes_timeline(proxies, track->parent, span.to->place.parent);
    size_t earlier_events = proxies->world->events.count;
    track->has_jumped |= is_crossing;
    track->offset.is_handover |= is_crossing;
    show_character(proxies->world, track, character);
    /* The state that it is first seen in is no event. */
    if (!track->has_shown) events_drop_from(proxies->world, earlier_events);
    track->parent = span.from->place.parent;
    track->has_jumped = false;
    track->has_shown = true;
    track->shown_at = proxies->clock.age;
}

/* Mounts come before their riders. */
static void visit_character(Proxies *proxies, ProxyTrack *track, int depth) {
    if (!track || key_is_body(track->key) || track->pass == proxies->passes ||
        !is_on_show(proxies, track) || depth > MAX_RIDER_DEPTH)
        return;
    track->pass = proxies->passes;
    SampleSpan span = track_places(track);
    ObjectKey parent = span.to->place.parent ? span.to->place.parent : span.from->place.parent;
    Character *character = world_find_character(proxies->world, key_id(track->key));
    if (parent) visit_character(proxies, tracks_find(&proxies->tracks, parent), depth + 1);
    if (character && is_due(proxies, track))
        advance_character(proxies, track, character);
    else if (character && parent)
        place_character(proxies->world, track, character);
}

static void show_all(Proxies *proxies, size_t first_event) {
    for (size_t i = 0; i < proxies->tracks.list.count; i++) {
        ProxyTrack *track = proxies->tracks.list.items[i];
        if (!key_is_body(track->key) || track->is_settled || !is_due(proxies, track) ||
            !world_find_body(proxies->world, key_id(track->key)))
            continue;
        show_body(proxies->world, track);
        track->has_shown = true, track->has_jumped = false;
        track->shown_at = proxies->clock.age;
    }
    proxies->passes++;
    for (size_t i = 0; i < proxies->tracks.list.count; i++)
        visit_character(proxies, proxies->tracks.list.items[i], 0);
    announce_events(proxies->world, first_event);
}

GaitStatus proxies_advance(Proxies *proxies) {
    World *world = proxies->world;
    size_t earlier_events = world->events.count;
    view_clock_advance(&proxies->clock, world);
    GaitStatus status =
        record_receiver_run(&proxies->records, world, &proxies->tracks, &proxies->clock);
    for (size_t i = 0; i < proxies->tracks.list.count; i++) {
        ProxyTrack *track = proxies->tracks.list.items[i];
        if (track->places.count) track_follow_view(track, world, proxies->clock.view);
    }
    show_all(proxies, earlier_events);
    return status;
}

void proxies_follow_predicted(Proxies *proxies) { show_all(proxies, proxies->world->events.count); }

void proxies_set_predicted(Proxies *proxies, Value handle, bool is_predicted) {
    uint32_t id = handle.handle.id;
    ObjectKey key = handle.type == GAIT_TYPE_BODY ? body_key(id) : character_key(id);
    ProxyTrack *track;
    if (!key_is_valid(key) || !world_has(proxies->world, &handle) ||
        tracks_get(&proxies->tracks, key, &track) || track->is_predicted == is_predicted)
        return;
    track->is_predicted = is_predicted;
    track_forget_shown(track);
    track->has_jumped = track->offset.is_handover = !is_predicted;
}
