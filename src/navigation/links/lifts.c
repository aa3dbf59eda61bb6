#include "navigation/links/lifts.h"

#include "collision/query.h"
#include "collision/region.h"
#include "math/rotation.h"
#include "navigation/links/candidates.h"
#include "world/objects/bodies.h"

#include <stdlib.h>

/* Lengths are in metres. */
#define MAX_TRAVEL 100.0f
#define MAX_STOPS 32
#define MIN_LEVEL 0.99f  /* the cosine of the most that a deck may lean */
#define WAIT_BACK 0.3f   /* beyond the radius, from a deck to where a character waits for it */
#define DOCK_REACH 0.35f /* from there to the mesh */
#define PROUD 0.05f      /* of a floor, at which a deck is taken to stop */
#define STOP_GRID                                                                                  \
    16.0 /* to a metre: a stop is rounded, so that a moving lift's proofs are kept                 \
          */
#define SIDES 4
#define CAST_SHRINK 0.9f /* of a deck as it is swept, so that it slides past what it touches */

typedef struct Dock {
    Point stop; /* the lift's position */
    NavPlace place;
} Dock;

typedef struct Survey {
    const LinkContext *context;
    const NavProfile *profile;
    const Body *body;
    vec3s low, high; /* its bounds */
    ARRAY(Dock) docks;
} Survey;

static const Value *stops_of(World *world, BodyId id) {
    BodyInfo *info = world_find_body(world, id);
    world_defer_failure(world, body_fetch_surface(world, info, true));
    return value_get(value_get(&info->attributes, "surface"), "stops");
}

/* A crate or a door that is at rest is not taken for a lift. */
static bool is_lift(const LinkContext *context, const Body *body) {
    const NavProfile *profile = navmesh_profile(context->mesh);
    vec3s low, high;
    body_bounds(body, &low, &high);
    float width = fminf(high.x - low.x, high.z - low.z);
    if (!body->moving || body->trigger || body_is_dynamic(body) ||
        !(body->layer & profile->solid_layers) || width < 2 * profile->radius ||
        !vec3_is_zero(body->angular_velocity) ||
        rotate(body->pose.rotation, vec3_of(0, 1, 0)).y < MIN_LEVEL)
        return false;
    return !vec3_is_zero(body->velocity) || high.y - low.y < width / 2 ||
           !value_is_nil(stops_of(context->world, body->id));
}

static int by_body(const void *a, const void *b) {
    return ((const Lift *)a)->body < ((const Lift *)b)->body ? -1 : 1;
}

/* Level with the deck, where a character would wait by one of its sides. */
static Point beside(const Survey *survey, Point stop, int side) {
    vec3s local = glms_vec3_center(survey->low, survey->high);
    float back = survey->profile->radius + WAIT_BACK;
    int axis = side / 2 * 2;
    local.y = survey->high.y;
    local.raw[axis] = side % 2 ? survey->low.raw[axis] - back : survey->high.raw[axis] + back;
    return point_add(stop, rotate(survey->body->pose.rotation, local));
}

static double rounded(double coordinate) { return round(coordinate * STOP_GRID) / STOP_GRID; }

/* The mesh may have the lift's own deck in it, where that is at rest. */
static void add_dock(Survey *survey, Point stop, int side) {
    NavPlace place;
    float step = survey->profile->step_height;
    if (!navmesh_nearest(survey->context->mesh, beside(survey, stop, side), DOCK_REACH,
                         step + PROUD, step, &place) ||
        body_bounds_distance(survey->body, &survey->body->pose, place.point) <
            survey->profile->radius / 2)
        return;
    if (survey->docks.count < MAX_STOPS * SIDES && !array_push(&survey->docks, (Dock){stop, place}))
        world_defer_failure(survey->context->world, GAIT_NO_MEMORY);
}

static void add_stop(Survey *survey, Point stop) {
    for (int side = 0; side < SIDES; side++) add_dock(survey, stop, side);
}

static void add_declared_stop(Survey *survey, const Value *given) {
    static const Field POSITION = {.name = "stops", .type = FIELD_POINT, .min = -1e9, .max = 1e9};
    Value stop;
    if (field_check(&POSITION, given, &stop) == GAIT_OK)
        add_stop(survey, (Point){stop.vec.x, stop.vec.y, stop.vec.z});
}

static void add_floors_of_shaft(Survey *survey) {
    Point position = survey->body->pose.position;
    NavPlaces floors = {0};
    for (int side = 0; side < SIDES; side++) {
        floors_in_column(survey->context, beside(survey, position, side), -MAX_TRAVEL, MAX_TRAVEL,
                         &floors);
        for (size_t i = 0; i < floors.count; i++) {
            double height = floors.items[i].point.y + PROUD - survey->high.y;
            add_dock(survey, (Point){position.x, rounded(height), position.z}, side);
        }
    }
    memory_free(floors.items);
}

static void add_ends_of_line(Survey *survey) {
    const Body *body = survey->body;
    vec3s half_size = glms_vec3_scale(glms_vec3_sub(survey->high, survey->low), CAST_SHRINK / 2);
    Pose pose = body->pose;
    pose.position = point_add(pose.position,
                              rotate(pose.rotation, glms_vec3_center(survey->low, survey->high)));
    Filter filter = {.layers = survey->profile->solid_layers, .solids = true, .ignored = body->id};
    for (int sign = -1; sign <= 1; sign += 2) {
        vec3s direction = glms_vec3_scale_as(body->velocity, (float)sign);
        Hit hit;
        if (!space_cast_box(survey->context->world->space, &pose, half_size, direction, MAX_TRAVEL,
                            filter, &hit))
            continue;
        /* Where it would touch at its full size. */
        vec3s normal = glms_vec3_abs(unrotate(pose.rotation, hit.normal));
        float lacking = glms_vec3_dot(normal, half_size) * (1 / CAST_SHRINK - 1) + PROUD;
        float closing = fmaxf(-glms_vec3_dot(hit.normal, direction), 1 - CAST_SHRINK);
        Point stop = point_along(body->pose.position, direction, hit.distance - lacking / closing);
        add_stop(survey, (Point){rounded(stop.x), rounded(stop.y), rounded(stop.z)});
    }
}

static bool goes_sideways(const Body *body) {
    float across = glms_vec3_norm(vec3_of(body->velocity.x, 0, body->velocity.z));
    return across > fabsf(body->velocity.y) * (1 - MIN_LEVEL);
}

static void survey_lift(const LinkContext *context, const LinkMove *move, Lift *lift) {
    World *world = context->world;
    Survey survey = {context, navmesh_profile(context->mesh),
                     .body = space_find(world->space, lift->body)};
    const Value *stops = stops_of(world, lift->body);
    body_bounds(survey.body, &survey.low, &survey.high);
    FOR_EACH_ITEM(stop, stops) add_declared_stop(&survey, stop);
    if (value_is_nil(stops))
        (goes_sideways(survey.body) ? add_ends_of_line : add_floors_of_shaft)(&survey);
    for (size_t i = 0; i < survey.docks.count * survey.docks.count; i++) {
        const Dock *from = &survey.docks.items[i / survey.docks.count],
                   *to = &survey.docks.items[i % survey.docks.count];
        if (glms_vec3_norm(point_offset(from->stop, to->stop)) < 2 * survey.profile->step_height)
            continue;
        Link link = link_between(move, from->place.point, to->place.point);
        link.lift = lift->body, link.stops[0] = from->stop, link.stops[1] = to->stop;
        if (!array_push(&lift->polys, from->place.poly) || !array_push(&lift->links, link)) {
            world_defer_failure(world, GAIT_NO_MEMORY);
            break;
        }
    }
    memory_free(survey.docks.items);
    lift->is_surveyed = true;
}

/* So that a search does not build the mesh round lifts that it never comes near. */
static bool may_serve(const LinkContext *context, const Body *body, const NavTile *tile) {
    if (!value_is_nil(stops_of(context->world, body->id))) return true;
    double size = navmesh_tile_size(context->mesh);
    Point middle = {(tile->x + 0.5) * size, body->pose.position.y, (tile->z + 0.5) * size};
    return body_bounds_distance(body, &body->pose, middle) <=
           size + (goes_sideways(body) ? MAX_TRAVEL : 0);
}

void lifts_gather(const LinkContext *context, Lifts *lifts) {
    const Space *space = context->world->space;
    for (size_t i = 0; i < space_active_count(space); i++) {
        const Body *body = space_active_at(space, i);
        if (!is_lift(context, body)) continue;
        vec3s low, high;
        body_bounds(body, &low, &high);
        bool may_go_far = goes_sideways(body) || !value_is_nil(stops_of(context->world, body->id));
        float beside = navmesh_profile(context->mesh)->radius + WAIT_BACK + DOCK_REACH;
        lifts->longest = fmaxf(lifts->longest,
                               may_go_far ? INFINITY : glms_vec3_distance(low, high) + 2 * beside);
        if (!array_push(&lifts->list, (Lift){.body = body->id}))
            world_defer_failure(context->world, GAIT_NO_MEMORY);
    }
    if (lifts->list.count) qsort(lifts->list.items, lifts->list.count, sizeof(Lift), by_body);
}

void lifts_from(const LinkContext *context, const LinkMove *move, const NavPoly *poly, Lifts *lifts,
                LinkPointers *out) {
    const Space *space = context->world->space;
    for (size_t index = 0; index < lifts->list.count; index++) {
        Lift *lift = &lifts->list.items[index];
        if (!may_serve(context, space_find(space, lift->body), poly->tile)) continue;
        if (!lift->is_surveyed) survey_lift(context, move, lift);
        for (size_t i = 0; i < lift->links.count; i++)
            if (lift->polys.items[i] == poly && !array_push(out, &lift->links.items[i].nav))
                world_defer_failure(context->world, GAIT_NO_MEMORY);
    }
}

void lifts_clear(Lifts *lifts) {
    for (size_t i = 0; i < lifts->list.count; i++) {
        memory_free(lifts->list.items[i].links.items);
        memory_free(lifts->list.items[i].polys.items);
    }
    memory_free(lifts->list.items);
    *lifts = (Lifts){0};
}
