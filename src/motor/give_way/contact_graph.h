/* Who is touching whom, for pushing and for right of way. It is built only as far as it is read,
 * and lasts for one tick. */
#pragma once

#include "motor/move/context.h"

/* Characters are joined by an edge from this many radii apart, and from further at speed. */
#define CONTACT_GRAPH_RANGE 0.75f

/* What pushers do to one character. */
typedef struct Push {
    vec3s force;      /* N, from them all */
    float load;       /* kg: its own mass, and that of those between it and a pusher */
    float free_speed; /* m/s that it would go at if it weighed nothing */
    float max_speed;  /* m/s that it can go at without sliding round one that it pushes */
} Push;

/* What a walker with right of way asks of one character. */
typedef struct Yield {
    float distance; /* the most metres by which it is in anyone's way */
    vec3s retreat;  /* the way to go, of any length */
    bool stops;     /* it is not to go on walking */
    bool queued;
    uint8_t visits;        /* how often it has been queued */
    const Motor *claimant; /* whose right of way it is, or NULL */
} Yield;

/* A character that takes part in the tick. */
typedef struct ContactNode {
    Motor *motor;
    vec3s heading; /* the level unit direction in which it is trying to walk, or zero */
    float pace;    /* m/s at which it is trying to */
    bool listed;   /* whether its edges have been found */
    uint32_t first_edge, end_edge;
    CharacterId pusher; /* the last whose push reached it */
    Push push;
    Yield yield;
} ContactNode;

/* Leads to a character that may be made to give way. */
typedef struct ContactEdge {
    ContactNode *to;
    vec3s direction; /* level and unit */
    float separation;
} ContactEdge;

/* The characters of one tick, before any has moved. */
typedef struct ContactScene {
    const Space *space;
    const Grid *grid;
    size_t count; /* of those that take part */
    double dt;
    MoveContext *context; /* free for trying out moves */
} ContactScene;

/* All zero is empty. */
typedef struct ContactGraph {
    ContactScene scene;
    ARRAY(ContactNode) nodes; /* they do not move during a tick */
    ARRAY(ContactEdge) edges;
    ARRAY(ContactNode *) queue; /* for a breadth-first search */
    Neighbours neighbours;
    bool out_of_memory;
} ContactGraph;

/* Empties it. False if memory runs out. */
bool contact_graph_begin(ContactGraph *graph, ContactScene scene);
void contact_graph_free(ContactGraph *graph);

ContactNode *contact_graph_node(ContactGraph *graph, Motor *motor);

/* Finds a node's edges, if that has not been done. Other edges may move. */
void contact_graph_list(ContactGraph *graph, ContactNode *node);

#define EACH_EDGE(edge, graph, node)                                                               \
    for (const ContactEdge *(edge) =                                                               \
             (contact_graph_list(graph, node), (graph)->edges.items + (node)->first_edge);         \
         (edge) < (graph)->edges.items + (node)->end_edge; (edge)++)

/* Whether others may move it. One that takes no part in the tick does not change. One that is
 * attached, or that a script is taking through the air or up a ladder, stays on its course. */
static inline bool can_give_way(const Grid *grid, const Proxy *proxy) {
    const Motor *motor = proxy->motor;
    return (grid->state == GRID_FROZEN || proxy->frozen) && !motor->attached_body &&
           !motor->attached_character && (motor_grounded(motor) || !motor->velocity_given);
}
