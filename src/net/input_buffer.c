#include "net/input_buffer.h"

/* Seconds for which a missing input is taken to be the last one again. After that, all is let go.
 */
#define MAX_GUESS_TIME 0.5
/* Seconds for which a character's time stands still, until its new player's first input. */
#define MAX_WAIT_TIME 5

BufferedInput *input_buffer_add(InputBuffer *buffer, int64_t now, int64_t tick,
                                const Input *input) {
    if (tick <= 0 || tick > now + BUFFERED_TICKS) return NULL;
    if (!buffer->first_tick || tick < buffer->first_tick) buffer->first_tick = tick;
    BufferedInput *slot = &buffer->slots[tick % BUFFERED_TICKS];
    if (slot->tick < tick) {
        *slot = (BufferedInput){tick, .input = *input};
        /* A jump that comes late is better than none. */
        if (tick <= now && tick > now - INPUT_COPIES) buffer->late_presses |= input->latched;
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
        if ((double)++buffer->missed * world->tick_length > MAX_GUESS_TIME) *current = (Input){0};
        input_hold(current);
        return false;
    }
    uint64_t unseen = buffer->missed ? actions_down(&slot->input) & ~actions_down(current) : 0;
    *current = slot->input;
    current->latched |= buffer->late_presses | unseen;
    buffer->late_presses = 0;
    buffer->missed = 0;
    return true;
}
