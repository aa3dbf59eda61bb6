#include "navigation/navigation.h"

#include "collision/region.h"
#include "motor/move/tolerances.h"
#include "navigation/links/links.h"
#include "navigation/queue.h"
#include "navigation/search/search.h"

/* Sizes are rounded to these, in metres and on the safe side, so that a crowd of slightly different
 * characters shares a few meshes. */
#define RADIUS_GRAIN 0.025
#define HEIGHT_GRAIN 0.05

/* Of a grain: the rounding of a float. */
#define GRAIN_TOLERANCE 1e-3

/* Unused tiles are dropped once a world has this many: 2 km² for a person. */
#define MIN_TILES_BEFORE_COLLECTION 16384

/* In metres: how far below a character in the air, or below a destination, its floor may be. */
#define MAX_HEIGHT_ABOVE_FLOOR 100

/* The range of a layer's cost, unless that is infinite. */
#define MIN_COST 0.01
#define MAX_COST 1000

/* The cosine within which a character's gravity counts as the world's: one degree. */
#define SAME_GRAVITY 0.99985f

static void destroy(World *world) {
    Navigation *navigation = world->navigation;
    if (!navigation) return;
    if (navigation->steering.destroy) navigation->steering.destroy(navigation->steering.data);
    if (navigation->links.destroy) navigation->links.destroy(navigation->links.data);
    for (size_t i = 0; i < navigation->meshes.count; i++)
        navmesh_destroy(navigation->meshes.items[i]);
    memory_free(navigation->meshes.items);
    search_destroy(navigation->search);
    memory_free(navigation);
    world->navigation = NULL;
}

const NavigationHooks navigation_hooks = {queue_begin_tick, destroy};

Navigation *navigation_of(World *world) {
    if (!world->navigation) world->navigation = memory_calloc(1, sizeof(Navigation));
    return world->navigation;
}

static float round_up(float metres, double grain) {
    return (float)(ceil(metres / grain - GRAIN_TOLERANCE) * grain);
}

/* A long character, such as a horse, goes wherever its width fits. */
static NavProfile profile_of(const Character *character, const NavCosts *costs) {
    const Motor *motor = &character->motor;
    float radius = 0;
    for (int i = 0; i < motor->shape.count; i++) {
        const Capsule *capsule = &motor->shape.capsules[i];
        radius =
            glm_max(radius, glm_max(fabsf(capsule->a.x), fabsf(capsule->b.x)) + capsule->radius);
    }
    return (NavProfile){.radius = round_up(radius, RADIUS_GRAIN),
                        .height = round_up(character_height(character), HEIGHT_GRAIN) + 2 * SKIN,
                        .step_height = motor->params.step_height,
                        .min_floor_y = motor->derived.min_floor_y,
                        .solid_layers = motor->params.solid_layers,
                        .costed_layers = costs ? costs->layers : 0};
}

static bool profiles_equal(const NavProfile *a, const NavProfile *b) {
    return a->radius == b->radius && a->height == b->height && a->step_height == b->step_height &&
           a->min_floor_y == b->min_floor_y && a->solid_layers == b->solid_layers &&
           a->costed_layers == b->costed_layers;
}

/* The space's revision tells of every change but a moving body's coming to rest, or leaving it. */
static void follow_space(Navigation *navigation, const Space *space) {
    bool changed = navigation->revision != space_revision(space);
    if (!changed && navigation->motion_count == space_motion_count(space)) return;
    uint64_t hash = 0;
    for (size_t i = 0; i < space_active_count(space); i++)
        if (body_is_at_rest(space_active_at(space, i)))
            hash += body_geometry_hash(space_active_at(space, i));
    changed |= hash != navigation->resting_hash;
    for (size_t i = 0; changed && i < navigation->meshes.count; i++)
        navigation->meshes.items[i]->epoch++;
    navigation->revision = space_revision(space);
    navigation->motion_count = space_motion_count(space);
    navigation->resting_hash = hash;
}

NavMesh *navigation_mesh(World *world, const Character *character, const NavCosts *costs) {
    Navigation *navigation = navigation_of(world);
    if (!navigation) return NULL;
    follow_space(navigation, world->space);
    NavProfile profile = profile_of(character, costs);
    for (size_t i = 0; i < navigation->meshes.count; i++)
        if (profiles_equal(navmesh_profile(navigation->meshes.items[i]), &profile))
            return navigation->meshes.items[i];
    if (!array_reserve(&navigation->meshes, navigation->meshes.count + 1)) return NULL;
    NavMesh *mesh = navmesh_create(world, &profile);
    if (mesh) navigation->meshes.items[navigation->meshes.count++] = mesh;
    return mesh;
}

static size_t count_tiles(const Navigation *navigation) {
    size_t count = 0;
    for (size_t i = 0; i < navigation->meshes.count; i++)
        count += navigation->meshes.items[i]->tiles.count;
    return count;
}

static void collect_tiles(Navigation *navigation) {
    size_t count = count_tiles(navigation);
    if (count < MIN_TILES_BEFORE_COLLECTION || count < navigation->tiles_before_collection) return;
    for (size_t i = 0; i < navigation->meshes.count; i++)
        navmesh_drop_unused(navigation->meshes.items[i]);
    navigation->tiles_before_collection = count_tiles(navigation) + MIN_TILES_BEFORE_COLLECTION / 2;
}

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
    World *world = query->mesh->world;
    if (world->hooks) world->hooks->pause(world, true);
    query->links = links_for(world, character, query->mesh);
    NavPath path = search_run(navigation->search, query);
    if (world->hooks) world->hooks->pause(world, false);
    return path;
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
    collect_tiles(navigation);
    mesh->failed = false;
    navigation->is_searching = true;
    NavPath found = search_mesh(navigation, character, to,
                                &(PathQuery){.mesh = mesh, .costs = costs ? costs : &plain});
    navigation->is_searching = false;
    if (mesh->failed) return GAIT_NO_MEMORY;
    *path = found;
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
