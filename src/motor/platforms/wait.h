/* Makes a body that moves by its velocities wait for a character that has no room.
 *
 * Bodies carry and push everyone as if none would wait. Whoever is crushed by that asks the bodies
 * that did it to wait. If any are asked, the motors are put back as they were, those bodies are
 * held back, and it is all tried again. */
#pragma once

#include "motor/move/context.h"

/* Before the move context's motor is carried or shoved. */
void wait_save_motor(MoveContext *context);

/* Puts back every motor that this move context has saved. */
void wait_restore_motors(MoveContext *context);

/* Asks a body to wait for a motor, if it is one that may. */
void wait_request(MoveContext *context, Motor *motor, BodyId body);

/* After a rider has been carried. Its mount does not stop it, so it is never short of room, but
 * bodies wait rather than press it down through the mount. */
void wait_for_rider(MoveContext *context);

/* Of several bodies that have pushed a motor, it remembers one that may wait. */
void wait_note_pusher(const Space *space, Motor *motor, BodyId body);
