/* One end of a connection: sequence numbers, acknowledgements, the round trip, and a reliable,
 * ordered stream of messages. Times are counts of this end's own steps. */
#pragma once

#include "net/wire.h"

enum {
    SEGMENT_BYTES = 512,
    SEGMENT_WINDOW = 32, /* how many may be on their way */
    SEGMENTS_PER_PACKET = 4,
    REMEMBERED_PACKETS = 256,
    ACKNOWLEDGED_PACKETS = 33,     /* by one packet: the newest, and a bit for each before it */
    MAX_LINK_MESSAGE = 128 * 1024, /* bytes */
    MAX_LINK_BACKLOG = 256 * 1024, /* bytes that wait to be sent */
};

/* A piece of the stream. */
typedef struct Segment {
    uint16_t size; /* 0 once it has been acknowledged, or until it has come */
    int64_t due;   /* when it is to be sent again */
    uint8_t bytes[SEGMENT_BYTES];
} Segment;

typedef struct SentPacket {
    uint32_t sequence; /* 0 once it has been acknowledged */
    uint32_t tag;
    int64_t at;
    int segment_count;
    uint32_t segments[SEGMENTS_PER_PACKET];
} SentPacket;

/* All zero is a new one. */
typedef struct Link {
    uint32_t sent, received; /* the newest sequence number of each */
    uint32_t received_before;
    int64_t received_at;
    double round_trip;
    bool has_round_trip;
    SentPacket packets[REMEMBERED_PACKETS];

    Writer unsent;
    uint32_t first_unacknowledged, next_to_send;
    Segment outgoing[SEGMENT_WINDOW];

    uint32_t next_to_receive;
    Segment incoming[SEGMENT_WINDOW];
    Writer unread;
    size_t read; /* bytes of that which have been given out */
} Link;

void link_free(Link *link);

/* False if it is too long, too much is waiting, or memory runs out. */
bool link_send(Link *link, uint8_t kind, Reader message);

/* Whether some of the stream is to be sent, or sent again. */
bool link_has_due_segments(Link *link, int64_t now);

/* Writes the start of a packet, with up to `room` bytes of the stream. Returns how many. The tag is
 * given back when the packet is acknowledged. */
size_t link_write(Link *link, int64_t now, uint32_t tag, size_t room, Writer *packet);

/* The start of a packet, checked but not yet acted on. */
typedef struct LinkHeader {
    uint32_t sequence, acknowledged, acknowledged_before;
    uint8_t delay; /* for which that acknowledgement waited */
    int segment_count;
    uint32_t segment_ids[SEGMENTS_PER_PACKET];
    Reader segments[SEGMENTS_PER_PACKET];
} LinkHeader;

/* The reader fails if it is malformed. */
LinkHeader link_read(const Link *link, Reader *packet);

/* False for a duplicate, or for one too old to acknowledge. */
bool link_is_new(const Link *link, const LinkHeader *header);

/* For a new one. Gives the tags, other than 0, of the packets that it is the first to acknowledge.
 */
int link_accept(Link *link, const LinkHeader *header, int64_t now,
                uint32_t tags[ACKNOWLEDGED_PACKETS]);

/* False if there is none, and then `message` has failed if the stream is broken. It lasts until the
 * next call. Take them all after each packet. */
bool link_next_message(Link *link, uint8_t *kind, Reader *message);
