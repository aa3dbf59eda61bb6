#include "motor/give_way/give_way.h"

#include "motor/give_way/push.h"

bool give_way_run(GiveWay *phase, ContactScene scene) {
    ContactGraph *graph = &phase->graph;
    if (phase->pushers.count + phase->claimants.count == 0) return true;
    if (!contact_graph_begin(graph, scene)) return false;
    yield_propagate(graph, phase->claimants.items, phase->claimants.count);
    for (size_t i = 0; i < phase->pushers.count; i++)
        push_propagate(graph, contact_graph_node(graph, phase->pushers.items[i]));
    for (size_t i = 0; i < graph->nodes.count; i++) {
        yield_apply(graph, &graph->nodes.items[i]);
        push_apply(graph, &graph->nodes.items[i]);
    }
    return !graph->out_of_memory;
}

void give_way_free(GiveWay *phase) {
    memory_free(phase->pushers.items);
    memory_free(phase->claimants.items);
    contact_graph_free(&phase->graph);
}
