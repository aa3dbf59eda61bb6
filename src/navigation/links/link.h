/* A link as it is found and proved. */
#pragma once

#include "navigation/links/move.h"
#include "navigation/search/link.h"

/* Metres by which a point that is on the mesh may miss it, in rounding. */
#define ON_MESH 0.01f

typedef struct Link {
    NavLink nav; /* first, so that the search's links are these */
    const LinkMove *move;
    float gap;    /* metres on the level, from the start to the edge of the floor that it ends on */
    float run_up; /* as much of its move's as there is floor for; set by the proof */
    BodyId lift;  /* or 0 */
    Point stops[2]; /* where the lift is at each end */
    bool is_played; /* a proof was worth its time */
    bool holds;
    uint64_t proved_at;  /* the stamp of the world for which `holds` is known; or 0 */
    uint64_t guessed_in; /* the search in which it was last taken to hold unproved; or 0 */
} Link;

typedef ARRAY(Link) Links;

/* All that links are found from. */
typedef struct LinkContext {
    World *world;
    NavMesh *mesh;
} LinkContext;

static inline vec3s level_offset(Point from, Point to) {
    return vec3_of((float)(to.x - from.x), 0, (float)(to.z - from.z));
}

static inline Point point_raised(Point point, double height) {
    return (Point){point.x, point.y + height, point.z};
}

static inline Link link_between(const LinkMove *move, Point start, Point end) {
    float length = glms_vec3_norm(point_offset(start, end));
    return (Link){
        .nav = {.start = start, .end = end, .cost = length + move->cost, .name = move->name},
        .move = move};
}
