#include "proxies/record_receiver.h"

#include "proxies/bits.h"
#include "proxies/make_body.h"
#include "proxies/make_character.h"
#include "proxies/messages.h"
#include "proxies/show_status.h"
#include "world/objects/bodies.h"
#include "world/objects/characters.h"

/* Far more than one section holds, so that a backlog is worked off without stalling a frame. */
enum { MAX_MESSAGES_PER_TICK = 512 };

typedef struct Arrival {
    RecordReceiver *receiver;
    World *world;
    ProxyTracks *tracks;
    MessageKind kind;
    Tick tick;
    ObjectKey key;
    Reader record;
} Arrival;

void record_receiver_free(RecordReceiver *receiver) {
    in_stream_free(&receiver->stream);
    memory_free(receiver->message.bytes.items);
}

/* A restore may have brought it back since, and its track is then in use. */
static void remove_object(const Arrival *arrival, ObjectKey key) {
    World *world = arrival->world;
    uint32_t id = key_id(key);
    if (key_is_body(key) && world_find_body(world, id)) {
        body_remove_joints(world, id);
        body_remove(world, id);
    }
    if (!key_is_body(key) && world_find_character(world, id))
        character_discard(world, world_find_character(world, id));
    if (key == character_key(arrival->receiver->own)) arrival->receiver->own = 0;
    ProxyTrack *track = tracks_find(arrival->tracks, key);
    const Sample *newest = track ? history_newest(&track->samples) : NULL;
    if (newest && newest->place.tick >= arrival->tick)
        track_forget_shown(track);
    else if (track)
        tracks_remove(arrival->tracks, track);
}

static void remove_unless_described(const Arrival *arrival, ObjectKey key) {
    const ProxyTrack *track = tracks_find(arrival->tracks, key);
    if (!track || track->epoch != arrival->receiver->epoch) remove_object(arrival, key);
}

static void remove_undescribed(const Arrival *arrival) {
    World *world = arrival->world;
    for (size_t i = world_character_count(world); i-- > 0;)
        remove_unless_described(arrival, character_key(world_character_at(world, i)->motor.id));
    /* A body takes its joints with it, so the list is searched afresh for each. */
    size_t count =
        arrival->receiver->replaces_level ? world_body_index(world, FIRST_EXTERNAL_BODY) : 0;
    while (count) {
        BodyId id = world->bodies.items[count - 1]->id;
        remove_unless_described(arrival, body_key(id));
        count = world_body_index(world, id);
    }
}

static GaitStatus charge(const Arrival *arrival, RecordKind kind, size_t size, ProxyTrack **track) {
    GaitStatus status = tracks_get(arrival->tracks, arrival->key, track);
    if (!status && !tracks_charge_record(arrival->tracks, *track, kind, size))
        status = GAIT_TOO_LARGE;
    if (status != GAIT_TOO_LARGE) return status;
    return world_fail(arrival->world, status, "the server's objects would take over %zu MB",
                      MAX_PROXY_BYTES >> 20);
}

static GaitStatus take_body(Arrival *arrival) {
    BodyMessage message = read_body_message(key_id(arrival->key), &arrival->record);
    ProxyTrack *track;
    GaitStatus status = charge(arrival, RECORD_OBJECT, reader_left(&message.rest), &track);
    if (!status) status = make_body(arrival->world, &message, arrival->receiver->max_mesh_bytes);
    if (status) return status;
    track->epoch = arrival->receiver->epoch;
    track->is_settled = false;
    return GAIT_OK;
}

static GaitStatus take_character(Arrival *arrival) {
    RecordReceiver *receiver = arrival->receiver;
    CharacterId id = key_id(arrival->key);
    bool is_own = arrival->kind == MESSAGE_OWN_CHARACTER, was_own = receiver->own == id;
    ProxyTrack *track;
    GaitStatus status = charge(arrival, RECORD_OBJECT, reader_left(&arrival->record), &track);
    if (!status)
        status = make_character(arrival->world, id, arrival->record, is_own,
                                is_own == was_own && (is_own || track->is_predicted));
    if (status) return status;
    track->epoch = receiver->epoch;
    if (is_own || was_own) receiver->own = is_own ? id : 0;
    if (is_own != was_own) track_forget_shown(track);
    return GAIT_OK;
}

static GaitStatus take_status(Arrival *arrival) {
    Character *character = world_find_character(arrival->world, key_id(arrival->key));
    ProxyTrack *track = tracks_find(arrival->tracks, arrival->key);
    if (!character || !track || track->is_predicted ||
        character->motor.id == arrival->receiver->own)
        return GAIT_OK;
    GaitStatus status = charge(arrival, RECORD_STATUS, reader_left(&arrival->record), &track);
    return status ? status : show_status(arrival->world, character, arrival->record);
}

static GaitStatus take(Arrival *arrival) {
    bool is_body = key_is_body(arrival->key);
    if (arrival->record.failed || (arrival->kind > MESSAGE_END && !key_is_valid(arrival->key)))
        return GAIT_BAD_DATA;
    switch (arrival->kind) {
    case MESSAGE_BEGIN:
        arrival->receiver->epoch++;
        arrival->receiver->replaces_level = arrival->key;
        return GAIT_OK;
    case MESSAGE_END:
        remove_undescribed(arrival);
        arrival->receiver->is_whole = true;
        return GAIT_OK;
    case MESSAGE_REMOVAL: remove_object(arrival, arrival->key); return GAIT_OK;
    case MESSAGE_BODY: return is_body ? take_body(arrival) : GAIT_BAD_DATA;
    case MESSAGE_CHARACTER:
    case MESSAGE_OWN_CHARACTER: return is_body ? GAIT_BAD_DATA : take_character(arrival);
    case MESSAGE_STATUS: return is_body ? GAIT_BAD_DATA : take_status(arrival);
    default: return GAIT_BAD_DATA;
    }
}

/* Puts the object in front of whatever cause has been given. */
static GaitStatus explain(World *world, ObjectKey key, GaitStatus status) {
    Text cause = world->error;
    world->error = (Text){0};
    world_fail(world, status, "the server's %s %u cannot be made here: %s",
               key_is_body(key) ? "body" : "character", key_id(key),
               cause.count               ? cause.items
               : status == GAIT_BAD_DATA ? "its record is damaged, or is over 1 MB"
                                         : gait_status_text(status));
    memory_free(cause.items);
    return status;
}

GaitStatus record_receiver_run(RecordReceiver *receiver, World *world, ProxyTracks *tracks,
                               const ViewClock *clock) {
    Writer *message = &receiver->message;
    for (int i = 0; i < MAX_MESSAGES_PER_TICK; i++) {
        GaitStatus status =
            message->bytes.count ? GAIT_OK : in_stream_take(&receiver->stream, message);
        if (status) writer_clear(message);
        if (status == GAIT_STALE) break;
        if (status) return world_fail(world, status, "the server's list of objects is damaged");
        Arrival arrival = {receiver, world, tracks,
                           .record = reader_of(message->bytes.items, message->bytes.count)};
        arrival.kind = (MessageKind)read_u8(&arrival.record);
        arrival.tick = receiver->tick + (Tick)read_small(&arrival.record);
        arrival.key = read_small(&arrival.record);
        /* No honest message is of a tick that has yet to come. */
        if (arrival.tick > clock->view && arrival.tick <= clock->newest) break;
        receiver->tick = arrival.tick;
        world_error(world);
        status = take(&arrival);
        writer_clear(message);
        if (status) return explain(world, arrival.key, status);
    }
    return GAIT_OK;
}
