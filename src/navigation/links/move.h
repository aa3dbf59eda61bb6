/* One way in which an ability might cross between floors, as its `links` callback has declared it.
 */
#pragma once

#include "world/state/world.h"

/* No link's ends are further apart on the level, but for a lift's. */
#define MAX_LINK_DISTANCE 40.0f /* metres */

/* What has to lie between a link's ends for a proof to be worth its time. */
typedef enum LinkWay {
    WAY_AIR,   /* a straight line, no higher than `obstacle` */
    WAY_OVER,  /* the same, with something in the way below it */
    WAY_UNDER, /* a floor, with room just above it */
    WAY_ANY,
    WAY_LIFT,
} LinkWay;

/* Lengths are in metres. */
typedef struct LinkMove {
    const Value *source; /* the table that the library made, which the texts belong to */
    const char *name;
    LinkWay way;
    float min_rise, max_rise, min_distance, max_distance;
    float glide_ratio; /* adds to `max_distance`, for each metre down */
    float obstacle, run_up, cost;
    const Value *from, *beyond; /* lists of layers' names, or nil */
} LinkMove;

/* From a table that the library has checked, and that has to outlast the move. */
LinkMove link_move_read(const Value *source);

/* The furthest that it goes on the level, with that rise. */
static inline float link_move_reach(const LinkMove *move, float rise) {
    return glm_min(move->max_distance + move->glide_ratio * glm_max(-rise, 0), MAX_LINK_DISTANCE);
}

/* The mask of those of a list's layers that the world knows. */
uint32_t link_move_layers(const World *world, const Value *names);
