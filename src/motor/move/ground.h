/* Records in a motor the ground and the wall that its contacts show. */
#pragma once

#include "motor/move/context.h"

/* In place of the triangle, for a floor that stands for several steep contacts. */
#define WEDGE UINT32_MAX

/* Each is for the feet at `position`, where the motor is about to be moved to. */
void set_ground(MoveContext *context, const Contact *support, vec3s position);
void set_wall(MoveContext *context, vec3s position);
