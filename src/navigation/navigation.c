#include "navigation/navigation.h"

#include "navigation/links/links.h"
#include "navigation/queue.h"
#include "navigation/search/search.h"

/* In metres: how far below a character in the air, or below a destination, its floor may be. */
#define MAX_HEIGHT_ABOVE_FLOOR 100

/* The range of a layer's cost, unless that is infinite. */
#define MIN_COST 0.01
#define MAX_COST 1000

/* The cosine within which a character's gravity counts as the world's: one degree. */
#define SAME_GRAVITY 0.99985f

const NavigationHooks navigation_hooks = {queue_begin_tick, navigation_destroy};

GaitStatus navigation_read_costs(World *world, const Value *table, NavCosts *costs) {
    costs->layers = costs->avoided_count = 0;
    if (!value_is_true(table)) return GAIT_OK;
    static const char wanted[] = "'costs' must be a table of numbers by layer, such as { mud = 4 }";
    if (table->type != GAIT_TYPE_TABLE || table->table.length)
        return world_fail(world, GAIT_BAD_VALUE, wanted);
    FOR_EACH_ENTRY(entry, table) {
        const char *name = value_text(&entry->key);
        if (!name || !value_is_number(&entry->value))
            return world_fail(world, GAIT_BAD_VALUE, wanted);
        double cost = gait_value_number(entry->value);
        if (!(cost >= MIN_COST && (cost <= MAX_COST || isinf(cost))))
            return world_fail(world, GAIT_BAD_VALUE,
                              "the cost of '%.300s' must be from %g to %d, or math.huge, not %g",
                              name, MIN_COST, MAX_COST, cost);
        int layer;
        GaitStatus status =
            name_index(&world->names.layers, "layer", name, true, &layer, world_error(world));
        if (status) return status;
        if (cost != 1) costs->layers |= 1u << layer;
        costs->of_layer[layer] = (float)cost;
    }
    return GAIT_OK;
}

const char *path_outcome_name(PathOutcome outcome) {
    static const char *const names[] = {[PATH_FOUND] = "found",
                                        [PATH_WAITING] = "waiting",
                                        [PATH_UNREACHABLE] = "unreachable",
                                        [PATH_NO_START] = "no_floor_at_start",
                                        [PATH_NO_END] = "no_floor_at_end",
                                        [PATH_TOO_FAR] = "too_far",
                                        [PATH_OTHER_GRAVITY] = "other_gravity"};
    return names[outcome];
}

/* The floor that a point is on or beside; or else the one that it would fall to. */
static bool find_floor(NavMesh *mesh, Point point, NavPlace *place) {
    const NavProfile *profile = navmesh_profile(mesh);
    float across = 2 * (profile->radius + navmesh_cell_size(mesh));
    return navmesh_locate(mesh, point, place) ||
           navmesh_nearest(mesh, point, across, MAX_HEIGHT_ABOVE_FLOOR, profile->height / 2, place);
}

static NavPath search_mesh(Navigation *navigation, Character *character, Point to,
                           PathQuery *query) {
    if (character->motor.gravity_direction.y > -SAME_GRAVITY)
        return (NavPath){.outcome = PATH_OTHER_GRAVITY};
    if (!find_floor(query->mesh, character->motor.position, &query->start))
        return (NavPath){.outcome = PATH_NO_START};
    if (!find_floor(query->mesh, to, &query->end)) return (NavPath){.outcome = PATH_NO_END};
    return links_search(navigation->search, character, query);
}

GaitStatus navigation_find_path(World *world, Character *character, Point to, const NavCosts *costs,
                                NavPath *path) {
    static const NavCosts plain = {0};
    *path = (NavPath){.outcome = PATH_UNREACHABLE};
    NavMesh *mesh = navigation_mesh(world, character, costs);
    if (!mesh) return GAIT_NO_MEMORY;
    Navigation *navigation = world->navigation;
    if (navigation->is_searching)
        return world_fail(world, GAIT_BUSY,
                          "a path cannot be asked for while a link is being found");
    if (!navigation->search) navigation->search = search_create();
    if (!navigation->search) return GAIT_NO_MEMORY;
    navigation_collect_tiles(navigation);
    mesh->failed = false;
    navigation->is_searching = true;
    navigation->last_asker = character->motor.id;
    navigation->last_path = *path;
    NavPath found = search_mesh(navigation, character, to,
                                &(PathQuery){.mesh = mesh, .costs = costs ? costs : &plain});
    navigation->is_searching = false;
    if (mesh->failed) return GAIT_NO_MEMORY;
    *path = navigation->last_path = found;
    return GAIT_OK;
}

GaitStatus navigation_request_path(World *world, Character *character, Point to,
                                   const NavCosts *costs, uint32_t *ticket, NavPath *path) {
    *path = (NavPath){.outcome = PATH_WAITING};
    if (!queue_admits(world, ticket)) return GAIT_OK;
    GaitStatus status = navigation_find_path(world, character, to, costs, path);
    queue_charge(world, path->work);
    return status;
}
