/* What scripts can ask about a character's shape and its surroundings. */
#pragma once

#include "motor/crowd/crowd.h"
#include "motor/neighbours/proxy.h"

/* Sweeps the character's own shape from `origin` against all that it would collide with. */
bool motor_cast(Crowd *crowd, const Motor *motor, Point origin, vec3s direction, float distance,
                Hit *hit);

/* Whether `shape`, turned as the character is, would be clear of all that with its feet there. */
bool motor_fits(Crowd *crowd, const Motor *motor, const MotorShape *shape, Point position);

/* What the character touched at the end of its last move. Gives how many. */
size_t motor_contacts(Crowd *crowd, const Motor *motor, Hit contacts[MOTOR_MAX_CONTACTS]);

typedef void Visit(const Proxy *proxy, void *context);

/* Between ticks: visits, in order of id, each character that some bounds meet on a move, and
 * perhaps others. The bounds are given from `origin`. */
void crowd_visit(Crowd *crowd, Point origin, Aabb bounds, vec3s move, Visit *visit, void *context);

/* The nearest character in the way of a capsule, or of a ray where its radius and length are 0. */
bool crowd_cast(Crowd *crowd, Point origin, Capsule capsule, vec3s direction, float distance,
                CharacterId ignored, Hit *hit);

/* As space_overlap_capsule, for characters. */
size_t crowd_overlap(Crowd *crowd, Point origin, Capsule capsule, CharacterId ignored, Hit *hits,
                     size_t capacity);
