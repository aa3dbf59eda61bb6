/* Attaches a character to a body or to another character. */
#pragma once

#include "motor/crowd/crowd.h"

/* From now on it is carried by that body or character (give one id, and zero for the other) as if
 * it stood on it, and does not collide with it, unless that is a body to which it `clings`. Two
 * zeros detach, as does the carrier's removal. GAIT_BAD_VALUE: it would come to carry itself. */
GaitStatus motor_attach(Crowd *crowd, Motor *motor, BodyId body, CharacterId character,
                        bool clings);

/* Whether that is the motor itself, or one that it carries, directly or through others. */
bool motor_is_under(const Crowd *crowd, const Motor *motor, CharacterId rider);
