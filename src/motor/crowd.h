/* The motors of one world, and everything that needs to know of their surroundings. */
#pragma once

#include "base/array.h"
#include "motor/occupant.h"
#include "platform/jobs.h"

typedef struct CrowdScratch CrowdScratch;

/* The owner fills in all but `scratch`, which starts as NULL. It may replace the motors or the
 * space between calls, and then calls crowd_changed. */
typedef struct Crowd {
    Space *space;
    ARRAY(Motor *) motors; /* in order of id */
    float gravity;         /* m/s² */
    int threads;           /* the most to use; the result is the same for any number */
    Jobs jobs;             /* the owner sets only its `host` */
    CrowdScratch *scratch;
} Crowd;

void crowd_changed(Crowd *crowd);
void crowd_free(Crowd *crowd);

/* Its id must be above all the others. False if memory runs out. */
bool crowd_add(Crowd *crowd, Motor *motor);

/* Before the owner takes a motor out of `motors`. */
void crowd_forget(const Motor *motor);

/* Gives a motor of a crowd the state of one with the same id that has been through motor_restored.
 */
void crowd_replace(Motor *live, const Motor *restored);

/* Of the first motor whose id is not below this one, in a list that is in order of id. */
size_t motors_index(Motor *const *motors, size_t count, CharacterId id);
size_t crowd_index(const Crowd *crowd, CharacterId id);

/* NULL if there is none. */
Motor *crowd_find(const Crowd *crowd, CharacterId id);

/* As space_add, space_update and space_remove. Once there are motors, bodies change through these,
 * so that a character can be let out of one that is put over it. */
GaitStatus crowd_add_body(Crowd *crowd, const Body *body);
GaitStatus crowd_update_body(Crowd *crowd, const Body *body);
void crowd_remove_body(Crowd *crowd, BodyId id);

/* Between space_advance and space_settle: carries, turns and moves every motor by its intent. A
 * body that would crush one is held back, unless it `crushes`. */
GaitStatus crowd_step(Crowd *crowd, double dt);

/* The same for some motors, in order of id, between space_advance_only and space_settle_only. The
 * others are obstacles, and do not change. */
GaitStatus crowd_step_only(Crowd *crowd, Motor *const *motors, size_t count, double dt);

/* These go as far as there is room, nudging the character clear where that makes room. */
void motor_set_yaw(Crowd *crowd, Motor *motor, double yaw);
void motor_set_up(Crowd *crowd, Motor *motor, vec3s unit_up);
/* Turns up by a share of the way, about the point that least disturbs how the shape rests, and
 * gives the new up. If it `may_wait`, a long body's slight tilt is left for its next move to make.
 */
vec3s motor_ease_up(Crowd *crowd, Motor *motor, vec3s unit_up, double share, bool may_wait);

/* False, with nothing changed, where the new shape has no room. */
bool motor_resize(Crowd *crowd, Motor *motor, const MotorShape *shape);

/* Moves at once, sliding along what is in the way, and leaves velocity alone. Gives the move made.
 */
vec3s motor_move(Crowd *crowd, Motor *motor, vec3s displacement);

/* Sweeps the character's own shape from `origin` against all that it would collide with. */
bool motor_cast(Crowd *crowd, const Motor *motor, Point origin, vec3s direction, float distance,
                Hit *hit);

/* Whether `shape`, turned as the character is, would be clear of all that with its feet there. */
bool motor_fits(Crowd *crowd, const Motor *motor, const MotorShape *shape, Point position);

/* What the character touched at the end of its last move. Gives how many. */
size_t motor_contacts(Crowd *crowd, const Motor *motor, Hit contacts[MOTOR_MAX_CONTACTS]);

/* From now on it is carried by that body or character (give one id, and zero for the other) as if
 * it stood on it, and does not collide with it, unless that is a body to which it `clings`. Two
 * zeros detach, as does the carrier's removal. GAIT_BAD_VALUE: it would come to carry itself. */
GaitStatus motor_attach(Crowd *crowd, Motor *motor, BodyId body, CharacterId character,
                        bool clings);

/* Whether that is the motor itself, or one that it carries, directly or through others. */
bool motor_is_under(const Crowd *crowd, const Motor *motor, CharacterId rider);

typedef void Visit(const Occupant *occupant, void *context);

/* Between ticks: visits, in no fixed order, each character that an extent meets on a move, and
 * perhaps others. The extent is given from `origin`. */
void crowd_visit(Crowd *crowd, Point origin, Extent extent, vec3s move, Visit *visit,
                 void *context);

/* The nearest character in the way of a capsule, or of a ray where its radius and length are 0. */
bool crowd_cast(Crowd *crowd, Point origin, Capsule capsule, vec3s direction, float distance,
                CharacterId ignored, Hit *hit);

/* As space_overlap_capsule, for characters. */
size_t crowd_overlap(Crowd *crowd, Point origin, Capsule capsule, CharacterId ignored, Hit *hits,
                     size_t capacity);
