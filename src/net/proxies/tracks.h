/* All of a client's tracks, and the bound on what a server can make it allocate. */
#pragma once

#include "proxies/track.h"

/* For objects and their tracks. Each is charged a generous estimate. */
#define MAX_PROXY_BYTES ((size_t)512 << 20)

typedef struct ProxyTracks {
    ARRAY(ProxyTrack *) list; /* in order of key */
    size_t charged;           /* bytes */
} ProxyTracks;

void tracks_free(ProxyTracks *tracks);

/* NULL if there is none. */
ProxyTrack *tracks_find(const ProxyTracks *tracks, ObjectKey key);

/* Finds or adds one. GAIT_TOO_LARGE: that would pass the bound. */
GaitStatus tracks_get(ProxyTracks *tracks, ObjectKey key, ProxyTrack **out);
void tracks_remove(ProxyTracks *tracks, ProxyTrack *track);

/* Before it is given a sample. Fails as tracks_get does. */
GaitStatus tracks_reserve_sample(ProxyTracks *tracks, ProxyTrack *track);

/* For a record that holds so many bytes of plain data, in place of the one before. False, with
 * nothing changed, if that would pass the bound. */
bool tracks_charge_record(ProxyTracks *tracks, ProxyTrack *track, RecordKind kind, size_t size);
