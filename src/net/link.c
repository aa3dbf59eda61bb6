#include "net/link.h"

/* A segment is sent again after this many round trips, and these steps for the other end to answer
 * in. Until a round trip has been measured, it is after the last. */
#define RESEND_ROUND_TRIPS 1.25
enum { RESEND_MARGIN = 4, FIRST_RESEND = 12 };
#define ROUND_TRIP_GAIN 0.1

enum { MESSAGE_HEAD = 5, SEGMENT_HEAD = 7 }; /* bytes, at most */

void link_free(Link *link) {
    memory_free(link->unsent.bytes.items);
    memory_free(link->unread.bytes.items);
}

bool link_send(Link *link, uint8_t kind, Reader message) {
    size_t size = reader_left(&message), total = link->unsent.bytes.count + MESSAGE_HEAD + size;
    if (size > MAX_LINK_MESSAGE || total > MAX_LINK_BACKLOG ||
        !array_reserve(&link->unsent.bytes, total))
        return false;
    write_u8(&link->unsent, kind);
    write_u32(&link->unsent, (uint32_t)size);
    write_unread(&link->unsent, message);
    return true;
}

static void cut_segments(Link *link) {
    size_t cut = 0, waiting = link->unsent.bytes.count;
    while (cut < waiting && link->next_to_send - link->first_unacknowledged < SEGMENT_WINDOW) {
        Segment *segment = &link->outgoing[link->next_to_send++ % SEGMENT_WINDOW];
        segment->size = (uint16_t)(waiting - cut < SEGMENT_BYTES ? waiting - cut : SEGMENT_BYTES);
        segment->due = 0;
        memcpy(segment->bytes, link->unsent.bytes.items + cut, segment->size);
        cut += segment->size;
    }
    writer_drop_first(&link->unsent, cut);
}

static bool is_due(const Segment *segment, int64_t now) {
    return segment->size && segment->due <= now;
}

bool link_has_due_segments(Link *link, int64_t now) {
    cut_segments(link);
    for (uint32_t id = link->first_unacknowledged; id != link->next_to_send; id++)
        if (is_due(&link->outgoing[id % SEGMENT_WINDOW], now)) return true;
    return false;
}

static size_t choose_segments(Link *link, int64_t now, size_t room, SentPacket *sent) {
    int64_t wait = link->has_round_trip
                       ? (int64_t)(link->round_trip * RESEND_ROUND_TRIPS) + RESEND_MARGIN
                       : FIRST_RESEND;
    size_t used = 0;
    cut_segments(link);
    for (uint32_t id = link->first_unacknowledged;
         id != link->next_to_send && sent->segment_count < SEGMENTS_PER_PACKET; id++) {
        Segment *segment = &link->outgoing[id % SEGMENT_WINDOW];
        if (!is_due(segment, now)) continue;
        if (used + SEGMENT_HEAD + segment->size > room) break;
        used += SEGMENT_HEAD + segment->size;
        segment->due = now + wait;
        sent->segments[sent->segment_count++] = id;
    }
    return used;
}

size_t link_write(Link *link, int64_t now, uint32_t tag, size_t room, Writer *packet) {
    SentPacket *sent = &link->packets[++link->sent % REMEMBERED_PACKETS];
    *sent = (SentPacket){link->sent, tag, .at = now};
    size_t used = choose_segments(link, now, room, sent);
    int64_t delay = now - (link->received_at + 1); /* a packet comes just before a step */
    write_varint(packet, link->sent);
    write_varint(packet, link->received);
    write_varint(packet, (uint32_t)~link->received_before); /* most have come, so this is short */
    write_u8(packet, (uint8_t)(delay < 0 ? 0 : delay < UINT8_MAX ? delay : UINT8_MAX));
    write_u8(packet, (uint8_t)sent->segment_count);
    for (int i = 0; i < sent->segment_count; i++) {
        const Segment *segment = &link->outgoing[sent->segments[i] % SEGMENT_WINDOW];
        write_varint(packet, sent->segments[i]);
        write_varint(packet, segment->size);
        write_bytes(packet, segment->bytes, segment->size);
    }
    return used;
}

LinkHeader link_read(const Link *link, Reader *packet) {
    LinkHeader header = {.sequence = read_id(packet)};
    header.acknowledged = (uint32_t)read_at_most(packet, link->sent);
    header.acknowledged_before = ~read_id(packet);
    header.delay = read_u8(packet);
    header.segment_count = (int)read_at_most(packet, SEGMENTS_PER_PACKET);
    for (int i = 0; i < header.segment_count; i++) {
        header.segment_ids[i] =
            (uint32_t)read_at_most(packet, (uint64_t)link->next_to_receive + SEGMENT_WINDOW - 1);
        size_t size = read_at_most(packet, SEGMENT_BYTES);
        const uint8_t *bytes = read_span(packet, size);
        packet->failed |= !size;
        if (!packet->failed) header.segments[i] = reader_of(bytes, size);
    }
    packet->failed |= !header.sequence;
    return header;
}

bool link_is_new(const Link *link, const LinkHeader *header) {
    if (header->sequence > link->received) return true;
    uint32_t age = link->received - header->sequence;
    return age > 0 && age < ACKNOWLEDGED_PACKETS && !(link->received_before >> (age - 1) & 1);
}

static void note_received(Link *link, uint32_t sequence, int64_t now) {
    if (sequence < link->received) {
        link->received_before |= 1u << (link->received - sequence - 1);
        return;
    }
    uint32_t gap = sequence - link->received;
    uint64_t bits = (uint64_t)link->received_before << 1 | 1;
    link->received_before = gap < ACKNOWLEDGED_PACKETS ? (uint32_t)(bits << (gap - 1)) : 0;
    link->received = sequence;
    link->received_at = now;
}

static void measure_round_trip(Link *link, int64_t steps) {
    double sample = steps > 0 ? (double)steps : 0;
    link->round_trip += (sample - link->round_trip) * (link->has_round_trip ? ROUND_TRIP_GAIN : 1);
    link->has_round_trip = true;
}

static void acknowledge_segments(Link *link, const SentPacket *sent) {
    for (int i = 0; i < sent->segment_count; i++)
        if (sent->segments[i] >= link->first_unacknowledged)
            link->outgoing[sent->segments[i] % SEGMENT_WINDOW].size = 0;
    while (link->first_unacknowledged != link->next_to_send &&
           !link->outgoing[link->first_unacknowledged % SEGMENT_WINDOW].size)
        link->first_unacknowledged++;
}

static void receive_segments(Link *link, const LinkHeader *header) {
    for (int i = 0; i < header->segment_count; i++) {
        if (header->segment_ids[i] < link->next_to_receive) continue;
        Segment *segment = &link->incoming[header->segment_ids[i] % SEGMENT_WINDOW];
        segment->size = (uint16_t)reader_left(&header->segments[i]);
        memcpy(segment->bytes, header->segments[i].next, segment->size);
    }
    for (Segment *next; (next = &link->incoming[link->next_to_receive % SEGMENT_WINDOW])->size;
         link->next_to_receive++) {
        write_bytes(&link->unread, next->bytes, next->size);
        next->size = 0;
    }
}

int link_accept(Link *link, const LinkHeader *header, int64_t now,
                uint32_t tags[ACKNOWLEDGED_PACKETS]) {
    int count = 0;
    note_received(link, header->sequence, now);
    receive_segments(link, header);
    for (uint32_t age = ACKNOWLEDGED_PACKETS; age-- > 0;) {
        if (age >= header->acknowledged || (age && !(header->acknowledged_before >> (age - 1) & 1)))
            continue;
        SentPacket *sent = &link->packets[(header->acknowledged - age) % REMEMBERED_PACKETS];
        if (sent->sequence != header->acknowledged - age) continue;
        sent->sequence = 0;
        if (!age) measure_round_trip(link, now + 1 - sent->at - header->delay);
        acknowledge_segments(link, sent);
        if (sent->tag) tags[count++] = sent->tag;
    }
    return count;
}

bool link_next_message(Link *link, uint8_t *kind, Reader *message) {
    Reader stream = reader_of_written(&link->unread);
    if (link->read) read_span(&stream, link->read);
    *kind = read_u8(&stream);
    uint32_t size = read_u32(&stream);
    *message = (Reader){.failed = size > MAX_LINK_MESSAGE || link->unread.failed};
    const uint8_t *bytes = read_span(&stream, size);
    if (stream.failed || message->failed) {
        writer_drop_first(&link->unread, link->read);
        link->read = 0;
        return false;
    }
    link->read += MESSAGE_HEAD + size;
    *message = reader_of(bytes, size);
    return true;
}
