#include "world/ragdoll/standing.h"

#include "collision/query.h"
#include "math/exact.h"
#include "motor/crowd/queries.h"
#include "motor/move/tolerances.h"

/* Places are tried on rings round the hips. Their radii, in those of the capsule, are close
 * together at first, as most bodies only have to come away from a wall. */
static const float rings[] = {0, 0.25f, 0.5f, 0.75f, 1.05f, 1.5f, 2, 3, 4, 6, 8, 11};
#define PLACES_ON_A_RING 16

/* Of the capsule's height: how far below the hips ground is looked for, and how far above it the
 * capsule may start, to clear a slope or the edge of a step. */
#define GROUND_REACH 0.75f
#define CLEARANCE 0.2f

typedef struct Search {
    World *world;
    const Motor *motor;
    const MotorShape *shape;
    Filter filter;
    Point hips;
    float height;
} Search;

static bool fits(const Search *search, Point position) {
    return motor_fits(world_crowd(search->world), search->motor, search->shape, position);
}

static bool find_ground(const Search *search, Point above, Hit *hit) {
    return space_cast_ray(search->world->space, above, glms_vec3_negate(search->motor->axes.up),
                          GROUND_REACH * search->height, search->filter, hit);
}

/* Lowers the capsule on to the ground that is under a point. */
static bool stand_under(const Search *search, Point above, Point *out) {
    vec3s up = search->motor->axes.up;
    Hit hit;
    if (!find_ground(search, above, &hit) ||
        glms_vec3_dot(hit.face_normal, up) < search->motor->derived.min_floor_y)
        return false;
    *out = point_along(hit.point, up, SKIN);
    if (fits(search, *out)) return true;
    float lift = CLEARANCE * search->height;
    Point raised = point_along(*out, up, lift);
    if (!fits(search, raised)) return false;
    Capsule capsule = axes_capsule(&search->motor->axes, search->shape->capsules[0]);
    if (space_cast_capsule(search->world->space, raised, capsule, glms_vec3_negate(up), lift,
                           search->filter, &hit))
        lift = hit.distance - SKIN;
    *out = point_along(raised, up, -lift);
    return true;
}

/* With the capsule about the point, or else above it or below it. */
static bool float_at(const Search *search, Point point, Point *out) {
    static const float heights[] = {0.5f, 0.1f, 0.9f};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        *out = point_along(point, search->motor->axes.up, -heights[i] * search->height);
        if (fits(search, *out)) return true;
    }
    return false;
}

static bool search_rings(const Search *search, bool (*try)(const Search *, Point, Point *),
                         Point *out) {
    for (size_t ring = 0; ring < COUNT_OF(rings); ring++) {
        float distance = rings[ring] * search->shape->capsules[0].radius;
        for (int i = 0; i < (ring ? PLACES_ON_A_RING : 1); i++) {
            SinCos angle = sincos_degrees(360.0 * i / PLACES_ON_A_RING);
            vec3s way =
                axes_apply(&search->motor->axes, vec3_of((float)angle.sin, 0, (float)angle.cos));
            Hit wall;
            bool hidden = ring && space_cast_ray(search->world->space, search->hips, way, distance,
                                                 search->filter, &wall);
            if (!hidden && try(search, point_along(search->hips, way, distance), out)) return true;
        }
    }
    return false;
}

Standing ragdoll_find_standing(World *world, const Character *character) {
    const Motor *motor = &character->motor;
    const Ragdoll *ragdoll = character->ragdoll;
    const MotorShape *shape = &character->archetype->shape;
    Capsule capsule = shape->capsules[0];
    Search search = {world,
                     motor,
                     shape,
                     motor_query_filter(motor),
                     point_add(motor->position, ragdoll->parts[0].center),
                     glm_max(capsule.a.y, capsule.b.y) + capsule.radius};
    Standing standing = {.on_ground = true};
    Hit ground;
    bool is_down = ragdoll->rest_time > 0 || find_ground(&search, search.hips, &ground);
    if (is_down && search_rings(&search, stand_under, &standing.position)) return standing;
    standing.on_ground = false;
    if (search_rings(&search, float_at, &standing.position)) return standing;
    return (Standing){ragdoll->origin, .is_far = true};
}
