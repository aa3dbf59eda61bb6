#include "navigation/links/move.h"

static const char *const way_names[] = {"air", "over", "under", "any", "lift"};

static float number(const Value *source, const char *key) {
    return (float)gait_value_number(*value_get(source, key));
}

static float bound(const Value *source, const char *key, size_t index) {
    return (float)gait_value_number(value_get(source, key)->table.items[index]);
}

LinkMove link_move_read(const Value *source) {
    LinkMove move = {.source = source,
                     .name = value_text(value_get(source, "name")),
                     .min_rise = bound(source, "rise", 0),
                     .max_rise = bound(source, "rise", 1),
                     .min_distance = bound(source, "distance", 0),
                     .max_distance = bound(source, "distance", 1),
                     .glide_ratio = number(source, "glide_ratio"),
                     .obstacle = number(source, "obstacle"),
                     .run_up = number(source, "run_up"),
                     .cost = number(source, "cost"),
                     .from = value_get(source, "from"),
                     .beyond = value_get(source, "beyond")};
    for (size_t i = 0; i < COUNT_OF(way_names); i++)
        if (value_is_text(value_get(source, "way"), way_names[i])) move.way = (LinkWay)i;
    return move;
}

uint32_t link_move_layers(const World *world, const Value *names) {
    uint32_t mask = 0;
    FOR_EACH_ITEM(name, names) {
        int layer = names_find(&world->names.layers, value_text(name));
        if (layer != NO_NAME) mask |= 1u << layer;
    }
    return mask;
}
