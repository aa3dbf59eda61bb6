#include "net/input_buffer.h"

/* Seconds for which a missing input is taken to be the last one again. After that, all is let go.
 */
#define MAX_GUESS_TIME 0.5
/* Seconds for which a character's time stands still, until its new player's first input. */
#define MAX_WAIT_TIME 5

/* Ticks. A jump that comes this late is still better than none. */
#define MAX_LATENESS 10

/* It is also a better guess than any before it. */
static void take_late(InputBuffer *buffer, int64_t tick, const Input *input) {
    buffer->late_presses |= input->latched;
    if (tick < buffer->current_tick) return;
    memcpy(buffer->current.values, input->values, sizeof input->values);
    buffer->current_tick = tick;
}

BufferedInput *input_buffer_add(InputBuffer *buffer, int64_t now, int64_t tick,
                                const Input *input) {
    if (tick <= 0 || tick > now + BUFFERED_TICKS) return NULL;
    if (!buffer->first_tick || tick < buffer->first_tick) buffer->first_tick = tick;
    BufferedInput *slot = &buffer->slots[tick % BUFFERED_TICKS];
    if (slot->tick < tick) {
        *slot = (BufferedInput){tick, .input = *input};
        if (tick <= now && tick > now - MAX_LATENESS) take_late(buffer, tick, input);
    }
    return tick > now ? slot : NULL;
}

const BufferedInput *input_buffer_find(const InputBuffer *buffer, int64_t tick) {
    const BufferedInput *slot = &buffer->slots[tick % BUFFERED_TICKS];
    return slot->tick == tick ? slot : NULL;
}

static uint64_t actions_down(const Input *input) {
    uint64_t down = 0;
    for (int action = 0; action < MAX_ACTIONS; action++)
        down |= (uint64_t)(input->values[action] != 0) << action;
    return down;
}

bool input_buffer_advance(InputBuffer *buffer, const World *world, int64_t tick) {
    Input *current = &buffer->current;
    if (current->is_waiting && (!buffer->first_tick || tick < buffer->first_tick) &&
        (double)buffer->waited++ * world->tick_length < MAX_WAIT_TIME)
        return true;
    const BufferedInput *slot = input_buffer_find(buffer, tick);
    if (!slot) {
        if ((double)(tick - buffer->current_tick) * world->tick_length > MAX_GUESS_TIME)
            *current = (Input){0};
        input_hold(current);
    } else {
        /* Its press may have been in one that was lost. */
        if (tick > buffer->current_tick + 1)
            buffer->late_presses |= actions_down(&slot->input) & ~actions_down(current);
        *current = slot->input;
        buffer->current_tick = tick;
    }
    current->latched |= buffer->late_presses;
    buffer->late_presses = 0;
    return slot != NULL;
}
