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
