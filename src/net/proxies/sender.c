#include "proxies/sender.h"

#include "proxies/record_sender.h"
#include "proxies/section.h"
#include "proxies/update.h"
#include "proxies/view_clock.h"

#include <stdlib.h>

/* In metres. Within this an object is in every section; each as much again skips one more. */
#define FULL_RATE_DISTANCE 45.0f

/* In metres. When there is not room for all, an object's share falls with its distance beyond this.
 */
#define CLOSE_DISTANCE 4.0f

/* Of the latest wait, in the usual one. An update that is crowded out once is bridged as a lost one
 * is, and must not make the client show that object later. */
#define WAIT_WEIGHT 0.25f

enum {
    REMEMBERED_SECTIONS = 64, /* an acknowledgement of an older one is ignored */
    /* Once so many updates have not fitted, the rest of the room is not worth looking for. */
    MAX_MISFITS = 4,
};

/* What the client has been sent of one mover. */
typedef struct Delivery {
    uint32_t serial; /* the mover's; it is as new while they differ */
    Tick known_at;   /* the client has it as it was on this tick */
    bool has_baseline;
    bool is_described;
    uint8_t skipped;                /* as last sent */
    uint32_t sends, baseline_sends; /* how many updates there have been, and had been by then */
    uint32_t waited;                /* sections for which it has had news that was not sent */
    float usual_wait;               /* an average of that, over its latest updates */
} Delivery;

typedef struct SentUpdate {
    uint32_t slot, serial, sends;
} SentUpdate;

typedef struct SentSection {
    uint32_t sequence; /* 0 once it has been acknowledged */
    Tick tick;
    ARRAY(SentUpdate) updates;
} SentSection;

typedef struct Candidate {
    float priority;
    uint32_t slot;
    uint32_t skipped; /* sections that its distance calls for */
} Candidate;

struct ProxySender {
    ProxySource *source;
    RecordSender records;
    ARRAY(Delivery) deliveries; /* by slot */
    SentSection sent[REMEMBERED_SECTIONS];
    ARRAY(Candidate) candidates; /* scratch */
    bool was_full;               /* the last section had no room for some update */
    Tick acknowledged_tick;      /* the newest */
    double view;
};

ProxySender *proxy_sender_create(ProxySource *source, uint64_t client_level) {
    ProxySender *sender = memory_calloc(1, sizeof *sender);
    if (!sender) return NULL;
    sender->source = source;
    sender->records.has_level = client_level == source->level;
    return sender;
}

void proxy_sender_destroy(ProxySender *sender) {
    if (!sender) return;
    out_stream_free(&sender->records.stream);
    for (int i = 0; i < REMEMBERED_SECTIONS; i++) memory_free(sender->sent[i].updates.items);
    memory_free(sender->deliveries.items);
    memory_free(sender->candidates.items);
    memory_free(sender);
}

/* To the nearest of it, as a large platform can be close while its origin is far. */
static float distance_to(const World *world, ObjectKey key, Point from) {
    const Body *body = key_is_body(key) ? space_find(world->space, key_id(key)) : NULL;
    if (body) return body_bounds_distance(body, &body->pose, from);
    const Character *character = key_is_body(key) ? NULL : world_find_character(world, key_id(key));
    return character ? glms_vec3_norm(point_offset(from, character->motor.position)) : 0;
}

static bool has_news(ProxySender *sender, const Mover *mover, Delivery *delivery) {
    const Replica *replica = mover->replica;
    if (delivery->serial != mover->serial) *delivery = (Delivery){.serial = mover->serial};
    if (sender->records.has_level && replica->changed_at == sender->source->level_tick)
        return false;
    delivery->is_described |= record_sender_has_sent(&sender->records, replica);
    return delivery->is_described &&
           (!delivery->has_baseline || replica->changed_at > delivery->known_at);
}

/* With no viewer, everything is near. */
static bool list_candidates(ProxySender *sender, CharacterId viewer) {
    const ProxySource *source = sender->source;
    const Character *own = world_find_character(source->world, viewer);
    sender->candidates.count = 0;
    if (!array_reserve(&sender->deliveries, source->movers.count) ||
        !array_reserve(&sender->candidates, source->movers.count))
        return false;
    while (sender->deliveries.count < source->movers.count)
        sender->deliveries.items[sender->deliveries.count++] = (Delivery){0};
    for (uint32_t slot = 0; slot < source->movers.count; slot++) {
        const Mover *mover = &source->movers.items[slot];
        Delivery *delivery = &sender->deliveries.items[slot];
        if (!mover->replica || mover->replica->key == character_key(viewer) ||
            !has_news(sender, mover, delivery))
            continue;
        float distance =
            own ? distance_to(source->world, mover->replica->key, own->motor.position) : 0;
        uint32_t skipped = (uint32_t)fminf(distance / FULL_RATE_DISTANCE, MAX_SKIPPED_SECTIONS);
        if (delivery->waited++ < skipped && delivery->sends) continue;
        sender->candidates.items[sender->candidates.count++] =
            (Candidate){(float)delivery->waited / fmaxf(distance, CLOSE_DISTANCE), slot, skipped};
    }
    return true;
}

static int by_priority(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    if (a->priority != b->priority) return a->priority > b->priority ? -1 : 1;
    return a->slot < b->slot ? -1 : 1;
}

/* The tick of the sample that both ends still have; or 0. */
static Tick baseline_of(const Replica *replica, const Delivery *delivery) {
    bool is_kept = delivery->has_baseline &&
                   delivery->sends - delivery->baseline_sends < KEPT_SAMPLES &&
                   history_item(&replica->history, 0)->place.tick <= delivery->known_at;
    return is_kept ? delivery->known_at : 0;
}

/* Clients with the same round trip have the same baseline, and so share the work. */
static const CachedUpdate *encoded_update(ProxySource *source, Mover *mover, Tick baseline) {
    const Replica *replica = mover->replica;
    CachedUpdate *cached =
        &mover->cached[(source->tick - baseline) / proxy_interval(source->world) % CACHED_UPDATES];
    if (cached->tick == source->tick && cached->baseline == baseline) return cached;
    if (mover->trail.tick != source->tick)
        trail_find(&mover->trail, replica->key, &replica->history, replica->moving_since,
                   source->tick, trail_ticks(source->world));
    size_t start = source->updates.bytes.count;
    BitWriter bits = {.writer = &source->updates};
    update_write(&bits, replica->key, history_newest(&replica->history), &mover->trail,
                 baseline ? history_as_of(&replica->history, baseline) : &ZERO_SAMPLE, baseline);
    bits_flush(&bits);
    if (source->updates.failed) return NULL;
    *cached = (CachedUpdate){source->tick, baseline, (uint32_t)start, (uint32_t)bits.count};
    return cached;
}

/* False if it does not fit in `limit` bits. */
static bool write_update(ProxySender *sender, const Candidate *candidate, size_t limit,
                         UpdateHeader *before, SentSection *sent, BitWriter *bits) {
    ProxySource *source = sender->source;
    Mover *mover = &source->movers.items[candidate->slot];
    Delivery *delivery = &sender->deliveries.items[candidate->slot];
    Tick baseline = baseline_of(mover->replica, delivery);
    float wait = fminf((float)(delivery->waited - 1), MAX_SKIPPED_SECTIONS);
    float usual_wait = delivery->sends ? glm_lerp(delivery->usual_wait, wait, WAIT_WEIGHT) : 0;
    uint32_t skipped = (uint32_t)rintf(usual_wait);
    UpdateHeader header = {mover->replica->key, baseline ? source->tick - baseline : 0,
                           skipped > candidate->skipped ? skipped : candidate->skipped};
    const CachedUpdate *update = encoded_update(source, mover, baseline);
    if (!update || bits->count + header_length(&header, before) + update->bit_count > limit ||
        !array_push(&sent->updates,
                    (SentUpdate){candidate->slot, mover->serial, delivery->sends + 1}))
        return false;
    header_write(bits, &header, before);
    put_copy(bits, source->updates.bytes.items + update->start, update->bit_count);
    *before = header;
    delivery->sends++;
    delivery->waited = 0;
    delivery->usual_wait = usual_wait;
    delivery->skipped = (uint8_t)header.skipped;
    return true;
}

/* Ids in order cost less, so it goes by priority only while there is not room for all. */
static void write_updates(ProxySender *sender, size_t room, SentSection *sent, Writer *writer) {
    Candidate *candidates = sender->candidates.items;
    size_t count = sender->candidates.count, misfits = 0;
    if (sender->was_full && count) qsort(candidates, count, sizeof *candidates, by_priority);
    BitWriter bits = {.writer = writer};
    UpdateHeader before = {0};
    for (size_t i = 0; i < count && misfits < MAX_MISFITS; i++)
        misfits += !write_update(sender, &candidates[i], 8 * room - END_OF_UPDATES_BITS, &before,
                                 sent, &bits);
    sender->was_full = misfits > 0;
    header_write_end(&bits);
    bits_flush(&bits);
}

/* The stream may take half of the room from the updates, and has all that they leave. */
void proxy_sender_write(ProxySender *sender, CharacterId viewer, uint32_t sequence, size_t budget,
                        Writer *writer) {
    if (budget > MAX_SECTION_BYTES) budget = MAX_SECTION_BYTES;
    size_t end = writer->bytes.count + budget;
    record_sender_fill(&sender->records, sender->source, viewer, budget);
    writer->failed |= budget < MIN_SECTION_BYTES || !list_candidates(sender, viewer);
    write_u32(writer, sender->source->tick);
    if (writer->failed) return;
    SentSection *sent = &sender->sent[sequence % REMEMBERED_SECTIONS];
    sent->sequence = sequence, sent->tick = sender->source->tick, sent->updates.count = 0;
    size_t room = end - writer->bytes.count,
           due = out_stream_due(&sender->records.stream, sequence);
    write_updates(sender, room - (due < room / 2 ? due : room / 2), sent, writer);
    out_stream_write(&sender->records.stream, sequence, end - writer->bytes.count, writer);
}

void proxy_sender_acknowledge(ProxySender *sender, uint32_t sequence) {
    SentSection *sent = &sender->sent[sequence % REMEMBERED_SECTIONS];
    if (!sequence || sent->sequence != sequence) return;
    sent->sequence = 0;
    out_stream_acknowledge(&sender->records.stream, sequence);
    if (sent->tick > sender->acknowledged_tick) sender->acknowledged_tick = sent->tick;
    for (size_t i = 0; i < sent->updates.count; i++) {
        const SentUpdate *update = &sent->updates.items[i];
        Delivery *delivery = &sender->deliveries.items[update->slot];
        if (delivery->serial != update->serial || sent->tick <= delivery->known_at) continue;
        delivery->known_at = sent->tick;
        delivery->baseline_sends = update->sends;
        delivery->has_baseline = true;
    }
}

/* A view never goes back, so a client cannot pick the moment that suits it. */
void proxy_sender_set_view(ProxySender *sender, double tick) {
    if (tick > sender->view) sender->view = fmin(tick, sender->source->tick);
}

double proxy_sender_view(const ProxySender *sender) {
    const ProxySource *source = sender->source;
    double earliest = fmax(sender->acknowledged_tick - max_view_delay(source->world),
                           source->tick - MAX_REWIND * source->world->state.tick_rate);
    return sender->view > 0 ? fmax(sender->view, earliest) : source->tick;
}

double proxy_sender_extra_delay(const ProxySender *sender, uint32_t slot) {
    const Delivery *delivery =
        slot < sender->deliveries.count ? &sender->deliveries.items[slot] : NULL;
    return delivery && delivery->serial == sender->source->movers.items[slot].serial
               ? extra_delay(sender->source->world, delivery->skipped)
               : 0;
}
