/* A motor's parameters and state, described for snapshots, checks and scripts. */
#pragma once

#include "base/field.h"

/* Offsets are into MotorParams. */
extern const FieldTable motor_param_fields;
/* Offsets are into Motor: all else that a later tick or a script can observe, but no cache. */
extern const FieldTable motor_state_fields;
