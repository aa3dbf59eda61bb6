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

/* Of a metre on the dearest of some costed layers. */
static inline float cost_of_layers(const NavCosts *costs, uint32_t layers) {
    float cost = layers ? 0 : 1;
    for (; layers; layers &= layers - 1)
        cost = glm_max(cost, costs->of_layer[__builtin_ctz(layers)]);
    return cost;
}

/* Seen from above, whether a straight walk comes into a place that is to be avoided. Its ends are
 * in metres from `origin`. */
static inline bool crosses_avoided(const PathQuery *query, Point origin, vec3s from, vec3s to) {
    float height = navmesh_profile(query->mesh)->height;
    for (uint32_t i = 0; i < query->costs->avoided_count; i++) {
        const NavAvoided *avoided = &query->costs->avoided[i];
        vec3s center = point_offset(origin, avoided->center);
        vec3s a = glms_vec3_sub(from, center), b = glms_vec3_sub(to, center);
        if (glm_min(a.y, b.y) < height && glm_max(a.y, b.y) > -height &&
            segment_distance2(a, b) < avoided->radius * avoided->radius)
            return true;
    }
    return false;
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
