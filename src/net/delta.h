/* Bytes as their difference from a baseline that both ends have: runs of new bytes, between copies
 * from the baseline or from what has been written so far. */
#pragma once

#include "net/wire.h"

/* `bytes` is not empty. */
void delta_encode(Reader baseline, Reader bytes, Writer *delta);

/* Into an empty writer. False if it is malformed, or would come to more than `limit` bytes. */
bool delta_decode(Reader baseline, Reader delta, size_t limit, Writer *bytes);
