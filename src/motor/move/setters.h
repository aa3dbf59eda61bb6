/* Makes a motor, and sets its shape, place and velocity without looking at what is around it. */
#pragma once

#include "motor/state/state.h"

MotorParams motor_default_params(void);
MotorShape motor_upright_shape(float radius, float height);

void motor_init(Motor *motor, CharacterId id, Point position, double yaw, const MotorShape *shape);
void motor_params_changed(Motor *motor);

/* With 0, only platforms move it, and other characters cannot. */
void motor_set_time_scale(Motor *motor, double time_scale);

/* Without regard to what is around it; motor_resize is the one that looks. */
void motor_set_shape(Motor *motor, const MotorShape *shape);

/* After values that are in range were written over the fields of both tables: rebuilds what follows
 * from them, and empties `cache`. False if they do not make a valid motor. */
bool motor_restored(Motor *motor);

/* Turns it without collision. */
static inline void motor_face(Motor *motor, double yaw) {
    motor->yaw = yaw_wrap(yaw);
    motor->axes = yaw_axes(motor->frame, motor->yaw);
    motor->cache.resting = false;
}

/* Places it without collision, at rest; if that is inside geometry, the next tick frees it. */
void motor_teleport(Motor *motor, Point position, double yaw);

/* Has a motor in free flight measure its motion against another velocity, without changing that
 * motion. Nothing happens to one that is grounded or attached. */
void motor_set_platform_velocity(Motor *motor, vec3s velocity);

/* The next tick uses this velocity as it is, without acceleration or damping. In the air, the first
 * replaces what was kept from a platform, and the second adds to it. */
void motor_set_velocity(Motor *motor, vec3s velocity);
void motor_set_relative_velocity(Motor *motor, vec3s velocity);

/* Adds m/s. Any change against gravity takes a grounded character into the air. */
void motor_impulse(Motor *motor, vec3s change);
void motor_set_gravity_direction(Motor *motor, vec3s unit_direction);
