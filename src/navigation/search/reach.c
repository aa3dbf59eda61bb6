#include "navigation/search/reach.h"

/* In tiles. With longer links than this, too many tiles could have one that leads to an island. */
#define MAX_LINK_SPAN 8

static ClosedSet empty_set(const PathQuery *query) {
    ClosedSet set = {.mesh = query->mesh,
                     .epoch = query->mesh->epoch,
                     .links_version = query->links ? query->links->version : 0,
                     .has_links = query->links};
    for (uint32_t rest = query->costs->layers; rest; rest &= rest - 1)
        if (isinf(query->costs->of_layer[__builtin_ctz(rest)]))
            set.forbidden_layers |= 1u << __builtin_ctz(rest);
    return set;
}

static bool has(const Map *set, const void *item) { return map_get(set, (uintptr_t)item); }

bool reach_rules_out(const Reach *reach, const PathQuery *query) {
    ClosedSet wanted = empty_set(query);
    for (const ClosedSet *set = reach->sets; set < reach->sets + MAX_CLOSED_SETS; set++) {
        if (set->mesh != wanted.mesh || set->epoch != wanted.epoch ||
            set->has_links != wanted.has_links || set->links_version != wanted.links_version ||
            set->forbidden_layers != wanted.forbidden_layers)
            continue;
        if (has(&set->polys, query->start.poly) == set->is_exit_closed &&
            has(&set->polys, query->end.poly) != set->is_exit_closed)
            return true;
    }
    return false;
}

static void remember(Reach *reach, const PathQuery *query, Map polys, bool is_exit_closed) {
    ClosedSet *set = &reach->sets[reach->next++ % MAX_CLOSED_SETS];
    map_free(&set->polys);
    *set = empty_set(query);
    set->polys = polys;
    set->is_exit_closed = is_exit_closed;
    if (query->mesh->failed) set->mesh = NULL;
}

void reach_remember_exhausted(Reach *reach, const PathQuery *query, Map polys) {
    remember(reach, query, polys, true);
}

/* The polygons from which the end can be reached. */
typedef struct Island {
    const PathQuery *query;
    uint32_t size, max_size;
    Map polys, tiles, scanned;
    ARRAY(NavPoly *) found;
    ARRAY(NavPoly *) outside; /* for each of `links`, where it starts */
    ARRAY(NavLink *) links;   /* from near the island, which have not been found to lead to it */
} Island;

/* Here and below, false ends the flood without an answer. */
static bool add_poly(Island *island, NavPoly *poly) {
    if (has(&island->polys, poly)) return true;
    island->size += 1 + (has(&island->tiles, poly->tile) ? 0 : TILE_SIZE_IN_POLYS);
    if (poly == island->query->start.poly || island->size > island->max_size) return false;
    return (map_set(&island->polys, (uintptr_t)poly, 1) &&
            map_set(&island->tiles, (uintptr_t)poly->tile, 1) &&
            array_push(&island->found, poly)) ||
           navmesh_fail(island->query->mesh);
}

static bool add_neighbours(Island *island, NavPoly *poly) {
    const NavEdge *edges = poly_edges(island->query->mesh, poly);
    for (uint32_t i = 0; i < poly->edge_count; i++)
        if (edges[i].beyond && !add_poly(island, edges[i].beyond)) return false;
    return true;
}

static bool gather_links(Island *island, NavTile *tile) {
    if (has(&island->scanned, tile)) return true;
    bool done = map_set(&island->scanned, (uintptr_t)tile, 1);
    for (NavPoly *poly = tile->polys; poly < tile->polys + tile->poly_count; poly++) {
        for (int move = 0; move < island->query->links->move_count && !has(&island->polys, poly);
             move++) {
            size_t count;
            NavLink *const *links = links_from(island->query, poly, move, &count);
            for (size_t i = 0; done && i < count; i++)
                done = array_push(&island->links, links[i]) && array_push(&island->outside, poly);
        }
    }
    return done || navmesh_fail(island->query->mesh);
}

static bool gather_links_near(Island *island, const NavTile *center, int span) {
    for (int z = -span; z <= span; z++) {
        for (int x = -span; x <= span; x++) {
            NavTile *tile = navmesh_tile(island->query->mesh, center->x + x, center->z + z);
            if (!tile || !gather_links(island, tile)) return false;
        }
    }
    return true;
}

/* Stops at the first link that leads in, as walking on from it may make the rest needless. */
static bool add_link_start(Island *island) {
    for (size_t i = 0; i < island->links.count; i++) {
        NavLink *link = island->links.items[i];
        if (!has(&island->polys, island->outside.items[i]) &&
            has(&island->polys, link_end(island->query->mesh, link)) &&
            link_holds(island->query, link))
            return add_poly(island, island->outside.items[i]);
    }
    return true;
}

static bool flood(Island *island) {
    const PathQuery *query = island->query;
    double span = query->links ? ceil(query->links->longest / navmesh_tile_size(query->mesh)) : 0;
    if (span > MAX_LINK_SPAN || !add_poly(island, query->end.poly)) return false;
    for (size_t walked = 0, linked = 0; walked < island->found.count;) {
        while (walked < island->found.count)
            if (!add_neighbours(island, island->found.items[walked++])) return false;
        if (!query->links) break;
        while (linked < walked)
            if (!gather_links_near(island, island->found.items[linked++]->tile, (int)span))
                return false;
        if (!add_link_start(island)) return false;
    }
    return true;
}

bool reach_is_island(Reach *reach, const PathQuery *query, uint32_t max_size, uint32_t *work) {
    Island island = {.query = query, .max_size = max_size};
    bool is_island = flood(&island);
    *work += (uint32_t)island.found.count;
    if (is_island)
        remember(reach, query, island.polys, false);
    else
        map_free(&island.polys);
    map_free(&island.tiles);
    map_free(&island.scanned);
    memory_free(island.found.items);
    memory_free(island.outside.items);
    memory_free(island.links.items);
    return is_island;
}

void reach_free(Reach *reach) {
    for (size_t i = 0; i < MAX_CLOSED_SETS; i++) map_free(&reach->sets[i].polys);
}
