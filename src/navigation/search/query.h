/* One question to a mesh, and the rules that all parts of a search share. */
#pragma once

#include "navigation/mesh/cache.h"
#include "navigation/search/path.h"

/* A search's size is the polygons that it visits, and this many more for each tile, as it may have
 * to build that. */
#define TILE_SIZE_IN_POLYS 32

typedef struct PathQuery {
    NavMesh *mesh;
    NavLinkSource *links; /* NULL for none */
    const NavCosts *costs;
    NavPlace start, end;
} PathQuery;

/* How many times more a metre costs with NAV_ROUGH. */
#define ROUGH_COST 16

/* Of a metre on the dearest of a polygon's layers. */
static inline float cost_of_layers(const NavCosts *costs, uint32_t layers) {
    float cost = layers & costs->layers ? 0 : 1;
    for (uint32_t rest = layers & costs->layers; rest; rest &= rest - 1)
        cost = glm_max(cost, costs->of_layer[__builtin_ctz(rest)]);
    return layers & NAV_ROUGH ? cost * ROUGH_COST : cost;
}

/* Seen from above, whether a straight walk touches a place that is to be avoided. Its ends are
 * in metres from `origin`. */
static inline bool crosses_avoided(const PathQuery *query, Point origin, vec3s from, vec3s to) {
    float height = navmesh_profile(query->mesh)->height;
    for (uint32_t i = 0; i < query->costs->avoided_count; i++) {
        const NavAvoided *avoided = &query->costs->avoided[i];
        vec3s center = point_offset(origin, avoided->center);
        vec3s a = glms_vec3_sub(from, center), b = glms_vec3_sub(to, center);
        float radius2 = avoided->radius * avoided->radius;
        if (glm_min(a.y, b.y) < height && glm_max(a.y, b.y) > -height &&
            segment_distance2(a, b) < radius2)
            return true;
    }
    return false;
}

static inline NavLink *const *links_from(const PathQuery *query, NavPoly *poly, int move,
                                         size_t *count) {
    navmesh_pause(query->mesh, true);
    NavLink *const *links = query->links->from_poly(query->links, poly, move, count);
    navmesh_pause(query->mesh, false);
    return links;
}

static inline bool link_holds(const PathQuery *query, NavLink *link) {
    navmesh_pause(query->mesh, true);
    bool holds = query->links->holds(query->links, link);
    navmesh_pause(query->mesh, false);
    return holds;
}

/* NULL if it is not on the mesh. */
static inline NavPoly *link_end(NavMesh *mesh, NavLink *link) {
    if (link->end_stamp != mesh->epoch) {
        NavPlace place;
        link->end_poly = navmesh_locate(mesh, link->end, &place) ? place.poly : NULL;
        link->end_stamp = mesh->failed ? 0 : mesh->epoch;
    }
    return link->end_poly;
}
