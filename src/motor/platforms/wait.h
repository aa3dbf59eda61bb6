/* Makes a dynamic body, or one that moves by its velocities, wait for a character that has no room.
 *
 * Bodies carry and push everyone as if none would wait. Whoever is crushed by that asks the bodies
 * that did it to wait. If any are asked, the motors are put back as they were, those bodies are
 * held back, and it is all tried again. */
#pragma once

#include "motor/move/context.h"

/* In m/s: the greatest change of speed, in one tick, that a light floor passes on to a character.
 * Planks that swing and rock stay below it, and what has been hit or thrown does not. */
#define MAX_FOOTING_JERK 2.0f

/* Whether a body is a dynamic one that is lighter than a character, and so gives way to it. */
static inline bool is_light_for(const Motor *motor, const Body *body) {
    return body && body_is_dynamic(body) && body->mass < motor->params.mass;
}

/* Before the move context's motor is carried or shoved. */
void wait_save_motor(MoveContext *context);

/* Puts back every motor that this move context has saved. */
void wait_restore_motors(MoveContext *context);

/* Asks a body to wait for a motor, if it is one that may. */
void wait_request(MoveContext *context, Motor *motor, BodyId body);

/* For a contact that pushes the move context's motor by `push` a tick, in its frame. A light body
 * waits rather than do that, even if there is room. */
void wait_if_light(MoveContext *context, const Contact *contact, vec3s push);

/* After a rider has been carried. Its mount does not stop it, so it is never short of room, but
 * bodies wait rather than press it down through the mount. */
void wait_for_rider(MoveContext *context);

/* Of several bodies that have pushed a motor, it remembers one that may wait. */
void wait_note_pusher(const Space *space, Motor *motor, BodyId body);
