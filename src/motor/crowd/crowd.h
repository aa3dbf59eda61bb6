/* The motors of one world, and the space that they move in. */
#pragma once

#include "base/array.h"
#include "motor/dynamic/impulse.h"
#include "motor/state/state.h"
#include "platform/jobs.h"

typedef struct CrowdScratch CrowdScratch;

/* The owner fills in all but `impulses` and `scratch`, which start as zero. It may replace the
 * motors or the space between calls, and then calls crowd_changed. */
typedef struct Crowd {
    Space *space;
    ARRAY(Motor *) motors; /* in order of id */
    float gravity;         /* m/s² */
    int threads;           /* the most to use; the result is the same for any number */
    Jobs jobs;             /* the owner sets only its `host` */
    BodyImpulses impulses; /* of the last step of all the motors */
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

/* Of the first motor whose id is not below this one. */
size_t crowd_index(const Crowd *crowd, CharacterId id);

/* NULL if there is none. */
Motor *crowd_find(const Crowd *crowd, CharacterId id);
