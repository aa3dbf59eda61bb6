/* What a player asks of a character on one tick. It crosses the network exactly, so that the client
 * and the server step with the same bits. */
#pragma once

#include "net/wire.h"
#include "world/state/world.h"

/* How many packets carry each tick's input. */
#define INPUT_COPIES 5

/* The arrays and the mask are by action. All zero is at rest. */
typedef struct Input {
    float values[MAX_ACTIONS], deltas[MAX_ACTIONS];
    uint64_t latched;
    /* The look direction once the camera has turned. A server's camera may differ from the
     * client's, which has others in other places, and the player's is the one that counts. */
    double look_yaw, look_pitch;
    /* What it rode then, and how far that had turned. The look is kept relative to it, as it may
     * have turned further at the other end. */
    BodyId platform;
    float platform_yaw;
    bool has_look;
    bool is_waiting; /* the player has yet to take control, and the character's time stands still */
} Input;

/* What waits for its next tick. There is no look. */
void input_capture(const Character *character, Input *input);

/* A stick goes no further than 1. */
void input_limit_sticks(Input *input);

/* Makes it the best guess at the next: what is held stays so, and nothing else happens. */
void input_hold(Input *input);

/* Before a tick. */
void input_apply(World *world, Character *character, const Input *input);

/* Both are for when the cameras have turned. */
void input_capture_look(const World *world, const Character *character, Input *input);
void input_apply_look(const World *world, Character *character, const Input *input);

/* On the wire an action is the server's index, and `actions` has this world's for each of those.
 * Each input is stored as its difference from the one before. */
void input_write(const Input *before, const Input *input, const int *actions, int action_count,
                 Writer *writer);
/* Turns the one before into the next. */
void input_read(Reader *reader, int action_count, Input *input);
