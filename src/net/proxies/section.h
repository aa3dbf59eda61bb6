/* A section is a tick, a list of updates in bits, and then ranges of the reliable stream. */
#pragma once

#include "proxies/bits.h"
#include "proxies/keys.h"

/* More than a packet should hold. A sender uses no more, whatever its budget. */
enum { MAX_SECTION_BYTES = 4096 };

/* What comes before an update. */
typedef struct UpdateHeader {
    ObjectKey key;
    Tick baseline_age; /* 0 for none */
    uint32_t skipped;  /* sections, between this object's updates */
} UpdateHeader;

/* The first header is coded against all zeros, and each other against the one before. */
void header_write(BitWriter *bits, const UpdateHeader *header, const UpdateHeader *before);
size_t header_length(const UpdateHeader *header, const UpdateHeader *before);

enum { END_OF_UPDATES_BITS = 4 };
void header_write_end(BitWriter *bits);

/* Replaces the one before. False at the end, or on failure. */
bool header_read(BitReader *bits, UpdateHeader *header);
