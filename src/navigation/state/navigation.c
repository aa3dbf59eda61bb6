#include "navigation/state/navigation.h"

#include "collision/region.h"
#include "motor/move/tolerances.h"
#include "navigation/search/search.h"

/* Sizes are rounded to these, in metres and on the safe side, so that a crowd of slightly different
 * characters shares a few meshes. */
#define RADIUS_GRAIN 0.025
#define HEIGHT_GRAIN 0.05

/* Of a grain: the rounding of a float. */
#define GRAIN_TOLERANCE 1e-3

/* Unused tiles are dropped once a world has this many: 2 km² for a person. */
#define MIN_TILES_BEFORE_COLLECTION 16384

void navigation_destroy(World *world) {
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

void navigation_collect_tiles(Navigation *navigation) {
    size_t count = count_tiles(navigation);
    if (count < MIN_TILES_BEFORE_COLLECTION || count < navigation->tiles_before_collection) return;
    for (size_t i = 0; i < navigation->meshes.count; i++)
        navmesh_drop_unused(navigation->meshes.items[i]);
    navigation->tiles_before_collection = count_tiles(navigation) + MIN_TILES_BEFORE_COLLECTION / 2;
}
