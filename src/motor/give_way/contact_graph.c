#include "motor/give_way/contact_graph.h"

#include "motor/give_way/walking.h"

/* A contact whose normal is less level than this is with a head or a foot, and passes on no push.
 */
#define MIN_LEVEL_PART 0.3f

bool contact_graph_begin(ContactGraph *graph, ContactScene scene) {
    graph->scene = scene;
    graph->nodes.count = graph->edges.count = graph->queue.count = 0;
    graph->out_of_memory = false;
    return array_reserve(&graph->nodes, scene.count) && array_reserve(&graph->edges, scene.count);
}

void contact_graph_free(ContactGraph *graph) {
    memory_free(graph->nodes.items);
    memory_free(graph->edges.items);
    memory_free(graph->queue.items);
    neighbours_free(&graph->neighbours);
}

/* A sparse set: the index that a motor holds counts only if that node points back to it. */
ContactNode *contact_graph_node(ContactGraph *graph, Motor *motor) {
    ContactNode *nodes = graph->nodes.items;
    uint32_t index = motor->cache.contact_node;
    if (index < graph->nodes.count && nodes[index].motor == motor) return &nodes[index];
    index = motor->cache.contact_node = (uint32_t)graph->nodes.count++;
    vec3s walk = walk_velocity(motor);
    nodes[index] = (ContactNode){motor, vec3_unit_or(walk, glms_vec3_zero()), glms_vec3_norm(walk),
                                 .push.max_speed = INFINITY};
    return &nodes[index];
}

/* The pairs of two characters' capsules come together, and the nearest makes the edge. */
static void add_edge(ContactGraph *graph, const ContactNode *from, ContactEdge edge) {
    ContactEdge *end = graph->edges.items + graph->edges.count;
    if (graph->edges.count == from->first_edge || end[-1].to != edge.to)
        graph->out_of_memory |= !array_push(&graph->edges, edge);
    else if (edge.separation < end[-1].separation)
        end[-1] = edge;
}

void contact_graph_list(ContactGraph *graph, ContactNode *node) {
    if (node->listed) return;
    const ContactScene *scene = &graph->scene;
    const Motor *motor = node->motor;
    Neighbours *neighbours = &graph->neighbours;
    float speed = glm_max(node->pace, glms_vec3_norm(motor->velocity));
    float range = CONTACT_GRAPH_RANGE * motor->derived.min_radius + 2 * speed * (float)scene->dt;
    NeighbourQuery query = {.self = &scene->grid->proxies.items[motor->cache.slot]};
    neighbours_set_query(neighbours, 0, query, GRID_NONE, float4_splat(range));
    graph->out_of_memory |= !neighbours_list(neighbours, scene->space, scene->grid, 1);
    node->listed = true;
    node->first_edge = (uint32_t)graph->edges.count;
    for (size_t i = 0; i < neighbours->pairs.count; i++) {
        const CapsulePair *pair = &neighbours->pairs.items[i];
        const Proxy *other = neighbour_of(scene->grid, pair);
        vec3s level = vec3_flatten(pair->apart.normal, walk_up(motor));
        float length = glms_vec3_norm(level), separation = pair->apart.separation;
        if (separation > range || length < MIN_LEVEL_PART || !can_give_way(scene->grid, other))
            continue;
        add_edge(graph, node,
                 (ContactEdge){contact_graph_node(graph, other->motor),
                               glms_vec3_divs(level, -length), separation});
    }
    node->end_edge = (uint32_t)graph->edges.count;
}
