/* gait/navigation.h. */
#include "gait/navigation.h"

#include "api/call.h"
#include "navigation/navigation.h"

static GaitStatus find_path(World *world, Character *character, Point to, const Value *table,
                            GaitPathPoint *points, size_t capacity, size_t *count) {
    NavCosts costs;
    NavPath path;
    TRY(navigation_read_costs(world, table, &costs));
    TRY(navigation_find_path(world, character, to, &costs, &path));
    if (path.outcome != PATH_FOUND)
        return world_fail(world, GAIT_REFUSED, "%s", path_outcome_name(path.outcome));
    for (const NavCorner *corner = path.corners; corner < path.corners + path.count; corner++)
        LIST_ITEM(points, capacity, *count,
                  (GaitPathPoint){corner->point, corner->link ? corner->link->name : NULL});
    return GAIT_OK;
}

GaitStatus gait_character_path_to(GaitWorld *world, GaitCharacterId character, GaitVec3 destination,
                                  GaitValue costs, GaitPathPoint *points, size_t capacity,
                                  size_t *count) {
    API_CALL;
    REQUIRE_LIST(points, capacity, count);
    FIND_CHARACTER(found, character);
    TRY(api_check_point(world, "destination", destination));
    ACCEPT(costs);
    RETURN_ENTERED(find_path(world, found, destination, &costs, points, capacity, count));
}

typedef struct EdgeList {
    GaitNavmeshEdge *edges;
    size_t capacity, *count;
} EdgeList;

static void append_edge(Point from, Point to, bool is_boundary, void *context) {
    const EdgeList *list = context;
    LIST_ITEM(list->edges, list->capacity, *list->count, (GaitNavmeshEdge){from, to, is_boundary});
}

static GaitStatus list_edges(World *world, const Character *character, Point center, float radius,
                             EdgeList *list) {
    NavMesh *mesh = navigation_mesh(world, character, NULL);
    if (!mesh) return GAIT_NO_MEMORY;
    navmesh_visit_edges(mesh, center, radius, append_edge, list);
    return GAIT_OK;
}

GaitStatus gait_character_navmesh_edges(GaitWorld *world, GaitCharacterId character,
                                        GaitVec3 center, double radius, GaitNavmeshEdge *edges,
                                        size_t capacity, size_t *count) {
    API_CALL;
    REQUIRE_LIST(edges, capacity, count);
    FIND_CHARACTER(found, character);
    TRY(api_check_number(world, "radius", radius, 0, MAX_EDGES_RADIUS));
    TRY(api_check_point(world, "center", center));
    EdgeList list = {edges, capacity, count};
    RETURN_ENTERED(list_edges(world, found, center, (float)radius, &list));
}
