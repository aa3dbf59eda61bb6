#include "navigation/links/candidates.h"

#include "math/rotation.h"
#include "navigation/links/clearance.h"
#include "navigation/links/surroundings.h"
#include "navigation/tile/polygons.h"

/* Lengths are in metres. */
#define SPACING 2.5f      /* between the links along an edge */
#define MIN_FACING 0.5f   /* the cosine of the most that a link may be off square to an edge */
#define START_INSET 0.02f /* so that a start is on its polygon, however it is rounded */
#define CORNER_INSET 0.1f /* from the end of an edge */
#define SAME_LINK 0.7f    /* between both ends of two that are not both worth proving */
#define CONTINUATION                                                                               \
    0.4f /* past the end of an edge, at which it is seen whether the floor goes on */
#define COLUMN_SPACING 1.0f
#define COLUMNS 2 /* beyond an edge: the second clears a railing or a thick lip */
#define TRIGGER_REACH                                                                              \
    0.6f          /* beyond the radius, from a trigger's axis to a floor that it serves            \
                   */
#define RUNG 1.0f /* between the heights on that axis from which floors are looked for */
#define MAX_RUNGS 128

/* A stretch of the mesh's edge, or a point in a trigger, from which a move sets off one way. */
typedef struct Edge {
    Point from, to;
    vec3s along, outward; /* unit and level */
    float length;
} Edge;

typedef struct Finder {
    const LinkContext *context;
    const LinkMove *move;
    const NavProfile *profile;
    Links *links;
    NavPlaces floors;
    BodyIds bodies;
} Finder;

static Edge edge_of(const NavPoly *poly, const NavEdge *edge) {
    Edge made = {.from = nav_point(poly->tile, edge->left),
                 .to = nav_point(poly->tile, edge->right)};
    vec3s way = level_offset(made.from, made.to);
    made.length = glms_vec3_norm(way);
    made.along = vec3_unit_or(way, vec3_of(1, 0, 0));
    made.outward = vec3_of(made.along.z, 0, -made.along.x);
    return made;
}

static float place_along(const Edge *edge, Point point) {
    return glms_vec3_dot(level_offset(edge->from, point), edge->along);
}

/* Kept clear of its ends, and just inside the mesh. */
static Point point_on(const Edge *edge, float along) {
    float inset = glm_min(CORNER_INSET, edge->length / 2);
    along = glm_max(inset, glm_min(along, edge->length - inset));
    Point point =
        edge->length > 0 ? point_lerp(edge->from, edge->to, along / edge->length) : edge->from;
    return point_along(point, edge->outward, -START_INSET);
}

static int sample_count(float length) { return 1 + (int)(length / SPACING); }

static float sample(float low, float high, int index, int count) {
    return low + (high - low) * ((float)index + 0.5f) / (float)count;
}

static int32_t tile_at(const NavMesh *mesh, double coordinate) {
    return (int32_t)floor(coordinate / navmesh_tile_size(mesh));
}

void floors_in_column(const LinkContext *context, Point point, float low, float high,
                      NavPlaces *floors) {
    NavMesh *mesh = context->mesh;
    /* No two floors are nearer than the height of whoever stands between them. */
    float window = navmesh_profile(mesh)->height / 2;
    NavTile *tile = navmesh_tile(mesh, tile_at(mesh, point.x), tile_at(mesh, point.z));
    floors->count = 0;
    if (!tile || !tile->poly_count) return;
    for (float bottom = low; bottom <= high;) {
        NavPlace place;
        if (!navmesh_nearest(mesh, point_raised(point, bottom), ON_MESH, 0, high - bottom, &place))
            return;
        if (!array_push(floors, place)) world_defer_failure(context->world, GAIT_NO_MEMORY);
        bottom = glm_max(bottom, (float)(place.point.y - point.y)) + window;
    }
}

static bool is_near(Point a, Point b) { return glms_vec3_norm(point_offset(a, b)) < SAME_LINK; }

static bool is_in_range(const LinkMove *move, Point start, Point end) {
    float rise = (float)(end.y - start.y), distance = glms_vec3_norm(level_offset(start, end));
    return rise >= move->min_rise && rise <= move->max_rise && distance >= move->min_distance &&
           distance <= link_move_reach(move, rise);
}

/* Whether a body on one of the move's layers is just past a point of an edge, or under there. */
static bool has_layer_beyond(Finder *finder, Point point, vec3s outward) {
    const World *world = finder->context->world;
    uint32_t layers = link_move_layers(world, finder->move->beyond);
    float reach = finder->profile->radius + END_INSET, depth = glm_max(-finder->move->min_rise, 0);
    Point beyond = point_along(point_raised(point, finder->profile->height / 2), outward, reach);
    if (!layers || !surroundings_gather(finder->context, beyond, depth + reach, &finder->bodies))
        return false;
    for (size_t i = 0; i < finder->bodies.count; i++) {
        const Body *body = space_find(world->space, finder->bodies.items[i]);
        for (int down = 0; body->layer & layers && (float)down * reach <= depth; down++)
            if (body_bounds_distance(body, &body->pose,
                                     point_raised(beyond, -(float)down * reach)) <= reach)
                return true;
    }
    return false;
}

static bool may_leave(Finder *finder, Point point, vec3s outward) {
    return (value_is_nil(finder->move->beyond) || has_layer_beyond(finder, point, outward)) &&
           clearance_beyond(finder->context, finder->move, point, outward);
}

static void add(Finder *finder, Point start, NavPlace landing, float inset) {
    vec3s way = level_offset(start, landing.point);
    Point inside = point_along(landing.point, vec3_unit_or(way, way), inset);
    NavRayHit hit;
    bool is_narrow = navmesh_cast_ray(finder->context->mesh, landing, inside, &hit);
    Link link = link_between(finder->move, start,
                             point_lerp(landing.point, hit.place.point, is_narrow ? 0.5 : 1));
    link.gap = glms_vec3_norm(way);
    for (size_t i = 0; i < finder->links->count; i++) {
        const NavLink *other = &finder->links->items[i].nav;
        if (is_near(other->start, start) && is_near(other->end, link.nav.end)) return;
    }
    if (!array_push(finder->links, link))
        world_defer_failure(finder->context->world, GAIT_NO_MEMORY);
}

static void add_columns(Finder *finder, Point start, vec3s outward) {
    const LinkMove *move = finder->move;
    size_t before = finder->links->count;
    for (int column = 0; column < COLUMNS && finder->links->count == before; column++) {
        float distance = 2 * finder->profile->radius + END_INSET + (float)column * COLUMN_SPACING;
        if (distance < move->min_distance || distance > link_move_reach(move, move->min_rise))
            continue;
        floors_in_column(finder->context, point_along(start, outward, distance), move->min_rise,
                         move->max_rise, &finder->floors);
        for (size_t i = 0; i < finder->floors.count; i++) {
            NavPlace floor = finder->floors.items[i];
            if (fabs(floor.point.y - start.y) > finder->profile->step_height &&
                is_in_range(move, start, floor.point))
                add(finder, start, floor, 0);
        }
    }
}

/* Whether the floor goes on past the end of an edge, toward a point. A link from a corner is then
 * no shorter than one from further along. */
static bool goes_on_toward(const Finder *finder, const Edge *edge, Point point) {
    float along = place_along(edge, point), step = finder->profile->step_height;
    if (edge->length == 0 || (along > -CONTINUATION && along < edge->length + CONTINUATION))
        return false;
    Point past = point_along(along < 0 ? edge->from : edge->to, edge->along,
                             along < 0 ? -CONTINUATION : CONTINUATION);
    NavPlace place;
    return navmesh_nearest(finder->context->mesh, past, CORNER_INSET, step, step, &place);
}

static void add_facing(Finder *finder, const Edge *edge, float along, NavPoly *poly,
                       const Edge *target) {
    Point start = point_on(edge, along), end = point_on(target, place_along(target, start));
    vec3s direction = vec3_unit_or(level_offset(start, end), vec3_of(0, 0, 0));
    if (glms_vec3_dot(direction, edge->outward) >= MIN_FACING &&
        glms_vec3_dot(direction, target->outward) <= -MIN_FACING &&
        is_in_range(finder->move, start, end) && !goes_on_toward(finder, edge, end) &&
        !goes_on_toward(finder, target, start))
        add(finder, start, (NavPlace){poly, end}, END_INSET);
}

/* Along the part of `edge` that the target lies opposite, or else from its nearer end. */
static void add_across(Finder *finder, const Edge *edge, NavPoly *poly, const Edge *target) {
    float first = place_along(edge, target->from), second = place_along(edge, target->to);
    float low = glm_max(0, glm_min(glm_min(first, second), edge->length));
    float high = glm_max(0, glm_min(glm_max(first, second), edge->length));
    for (int i = 0, count = sample_count(high - low); i < count; i++)
        add_facing(finder, edge, sample(low, high, i, count), poly, target);
}

/* Whether any of a target could be in range of the edge, and square enough to it. */
static bool may_be_in_range(const LinkMove *move, const Edge *edge, vec3s first, vec3s second) {
    float ahead[] = {glms_vec3_dot(first, edge->outward), glms_vec3_dot(second, edge->outward)};
    float aside[] = {glms_vec3_dot(first, edge->along), glms_vec3_dot(second, edge->along)};
    float furthest = glm_max(ahead[0], ahead[1]), nearest = glm_min(ahead[0], ahead[1]);
    float beside =
        glm_max(glm_min(aside[0], aside[1]) - edge->length, -glm_max(aside[0], aside[1]));
    float slope = (float)fabs(edge->to.y - edge->from.y),
          lowest = glm_min(first.y, second.y) - slope;
    return furthest > 0 && beside * MIN_FACING <= furthest && lowest <= move->max_rise &&
           glm_max(first.y, second.y) + slope >= move->min_rise &&
           glm_max(nearest, beside) <= link_move_reach(move, lowest);
}

/* A look at a polygon's outline, which does not build the tiles beside it as its edges do. */
static bool may_be_target(const Finder *finder, const Edge *edge, const NavPoly *poly) {
    vec3s origin = point_offset(edge->from, poly->tile->origin), corners[POLYGON_MAX_CORNERS];
    Outline outline;
    polygons_outline(poly->tile->polygons, poly->index, &outline);
    for (int i = 0; i < outline.count; i++)
        corners[i] = glms_vec3_add(
            origin, vec3_of(outline.corners[i][0], outline.corners[i][1], outline.corners[i][2]));
    for (int i = 0; i < outline.count; i++)
        if (outline.beyond[i] != BEYOND_POLYGON &&
            may_be_in_range(finder->move, edge, corners[i], corners[(i + 1) % outline.count]))
            return true;
    return false;
}

static void add_from_tile(Finder *finder, const Edge *edge, NavTile *tile) {
    vec3s origin = tile ? point_offset(edge->from, tile->origin) : glms_vec3_zero();
    for (uint32_t index = 0; tile && index < tile->poly_count; index++) {
        NavPoly *poly = &tile->polys[index];
        if (!may_be_target(finder, edge, poly)) continue;
        uint32_t count;
        const NavEdge *edges = navmesh_edges(finder->context->mesh, poly, &count);
        for (const NavEdge *each = edges; each < edges + count; each++) {
            if (each->beyond ||
                !may_be_in_range(finder->move, edge, glms_vec3_add(origin, each->left),
                                 glms_vec3_add(origin, each->right)))
                continue;
            Edge target = edge_of(poly, each);
            /* Two edges that are each within MIN_FACING of square to a link. */
            if (glms_vec3_dot(target.outward, edge->outward) <= MIN_FACING)
                add_across(finder, edge, poly, &target);
        }
    }
}

static void add_opposite(Finder *finder, const Edge *edge) {
    NavMesh *mesh = finder->context->mesh;
    double size = navmesh_tile_size(mesh), half_diagonal = size * GLM_SQRT1_2;
    double reach = link_move_reach(finder->move, finder->move->min_rise) + edge->length / 2;
    Point middle = point_lerp(edge->from, edge->to, 0.5);
    for (int32_t z = tile_at(mesh, middle.z - reach); z <= tile_at(mesh, middle.z + reach); z++)
        for (int32_t x = tile_at(mesh, middle.x - reach); x <= tile_at(mesh, middle.x + reach);
             x++) {
            vec3s way = level_offset(middle, (Point){(x + 0.5) * size, 0, (z + 0.5) * size});
            if (glms_vec3_dot(way, edge->outward) > -half_diagonal &&
                glms_vec3_norm(way) < reach + half_diagonal)
                add_from_tile(finder, edge, navmesh_tile(mesh, x, z));
        }
}

static void add_from_edge(Finder *finder, const Edge *edge) {
    bool is_open = false;
    for (int i = 0, count = sample_count(edge->length); i < count; i++) {
        Point start = point_on(edge, sample(0, edge->length, i, count));
        if (!may_leave(finder, start, edge->outward)) continue;
        is_open = true;
        if (finder->move->way != WAY_UNDER) add_columns(finder, start, edge->outward);
    }
    /* An opening may be no wider than the character. */
    for (int i = 0, count = 1 + (int)(edge->length / finder->profile->radius);
         !is_open && i < count; i++)
        is_open =
            may_leave(finder, point_on(edge, sample(0, edge->length, i, count)), edge->outward);
    if (is_open) add_opposite(finder, edge);
}

/* Each way along the trigger's level axes, from each floor that its upright axis passes. */
static void add_from_trigger(Finder *finder, const Body *trigger, const NavPoly *poly) {
    BodyPlacement placement = placement_of(&trigger->pose);
    vec3s low, high, axes[3];
    body_bounds(trigger, &low, &high);
    int upright = 0;
    for (int i = 0; i < 3; i++) {
        axes[i] = rotate(trigger->pose.rotation, vec3_of(i == 0, i == 1, i == 2));
        if (fabsf(axes[i].y) > fabsf(axes[upright].y)) upright = i;
    }
    Point center = placement_turn(&placement, point_from_vec3(glms_vec3_center(low, high)));
    center = point_sum(center, trigger->pose.position);
    float length = high.raw[upright] - low.raw[upright], last = NAN;
    for (int rung = 0, count = 1 + (int)glm_min(length / RUNG, MAX_RUNGS); rung < count; rung++) {
        Point point =
            point_along(center, axes[upright], sample(-length / 2, length / 2, rung, count));
        NavPlace place;
        if (!navmesh_nearest(finder->context->mesh, point, finder->profile->radius + TRIGGER_REACH,
                             finder->profile->height, RUNG, &place) ||
            place.poly != poly || fabs(place.point.y - last) < finder->profile->step_height)
            continue;
        last = (float)place.point.y;
        for (int way = 0; way < 4; way++) {
            vec3s axis = axes[(upright + 1 + way / 2) % 3];
            vec3s outward =
                glms_vec3_scale(glms_vec3_normalize(vec3_of(axis.x, 0, axis.z)), way % 2 ? -1 : 1);
            Edge edge = {place.point, place.point, vec3_of(-outward.z, 0, outward.x), outward, 0};
            add_columns(finder, place.point, outward);
            add_opposite(finder, &edge);
        }
    }
}

static void add_from_triggers(Finder *finder, const NavPoly *poly) {
    const World *world = finder->context->world;
    uint32_t layers = link_move_layers(world, finder->move->from);
    if (!layers || !space_has_triggers(world->space)) return;
    float reach = (float)navmesh_tile_size(finder->context->mesh) * 2 + finder->profile->height;
    BodyIds near = {0};
    surroundings_gather(finder->context, nav_point(poly->tile, poly->edges[0].left), reach, &near);
    for (size_t i = 0; i < near.count; i++) {
        const Body *body = space_find(world->space, near.items[i]);
        if (body->trigger && body->layer & layers) add_from_trigger(finder, body, poly);
    }
    memory_free(near.items);
}

void candidates_from(const LinkContext *context, const LinkMove *move, NavPoly *poly,
                     Links *links) {
    Finder finder = {context, move, navmesh_profile(context->mesh), links, {0}, {0}};
    uint32_t count;
    const NavEdge *edges = navmesh_edges(context->mesh, poly, &count);
    if (!value_is_nil(move->from)) add_from_triggers(&finder, poly);
    for (uint32_t i = 0; value_is_nil(move->from) && i < count; i++) {
        Edge edge = edge_of(poly, &edges[i]);
        if (!edges[i].beyond) add_from_edge(&finder, &edge);
    }
    memory_free(finder.floors.items);
    memory_free(finder.bodies.items);
}
