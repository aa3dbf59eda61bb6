/* On a server: a client's inputs and digests, from when they come until their ticks. Each tick
 * takes one input, however many are sent. */
#pragma once

#include "net/digest.h"
#include "net/input.h"

/* How far ahead of the server a client's clock may be, in ticks. */
#define BUFFERED_TICKS 64

typedef struct BufferedInput {
    int64_t tick; /* 0 for none */
    double seen_tick;
    Input input;
    Digest digest;      /* of the client's result, if it has sent one */
    uint32_t corrected; /* how many corrections that result had had */
} BufferedInput;

/* All zero is empty. */
typedef struct InputBuffer {
    BufferedInput slots[BUFFERED_TICKS];
    Input current;
    int64_t current_tick; /* of the input that gave it its values */
    uint64_t late_presses;
    int64_t waited;     /* ticks for which the first input has not come */
    int64_t first_tick; /* of the earliest input; 0 until there is one */
} InputBuffer;

/* `now` is the last tick that has been run. Returns its slot, or NULL if it is late or too early.
 */
BufferedInput *input_buffer_add(InputBuffer *buffer, int64_t now, int64_t tick, const Input *input);

/* NULL if that has not come. */
const BufferedInput *input_buffer_find(const InputBuffer *buffer, int64_t tick);

/* Makes `current` the input for a tick. Returns false if it had to guess. */
bool input_buffer_advance(InputBuffer *buffer, const World *world, int64_t tick);
