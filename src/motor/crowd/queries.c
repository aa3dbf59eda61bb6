#include "motor/crowd/queries.h"

#include "motor/crowd/workers.h"
#include "motor/move/character_planes.h"
#include "motor/move/contacts.h"

#include <stdlib.h>

/* A shape that only touches a surface fits. */
#define FIT_TOLERANCE 2e-4f

/* Surfaces this close to the skin count as contacts. */
#define CONTACT_REACH 0.01f

/* Conservative advancement needs few iterations unless it grazes, and then it may as well miss. It
 * ends this near, for each metre that it has gone, which is a little above a float's error. */
#define MAX_CAST_ITERATIONS 32
#define CAST_PRECISION 1e-5f

/* The cosine of 18 degrees: contacts with one thing whose normals are this close are one surface.
 */
#define SAME_SURFACE 0.95f

static int compare_slots(const void *left, const void *right) {
    return *(const uint32_t *)left < *(const uint32_t *)right ? -1 : 1;
}

/* Visits in order of id, which is that of slots. */
static void visit_swept(Crowd *crowd, GridQuery query, vec3s move, Visit *visit, void *context) {
    const Grid *grid =
        crowd->motors.count && crowd_reserve_workers(crowd, 1) ? crowd_live_grid(crowd) : NULL;
    if (!grid) return;
    GridHits *hits = &crowd->scratch->hits;
    const Aabb start = query.bounds;
    query.bounds = aabb_merge(start, aabb_translated(start, float4_of(move)));
    grid_query(grid, &query, 1, hits);
    Float4 inverse = float4_reciprocal(float4_of(move));
    uint32_t *slots = hits->items;
    size_t count = 0;
    for (size_t i = 0; i < hits->count; i++) {
        /* Most of those in the box round a long move are far from the move itself. */
        const Proxy *proxy =
            &grid->proxies.items[slots[count] = grid_hit_slot(grid, hits->items[i])];
        Float4 offset = float4_of(point_offset(*query.origin, proxy->position));
        count += aabb_sweep_overlaps(start, inverse, aabb_translated(proxy->bounds, offset));
    }
    if (count > 1) qsort(slots, count, sizeof *slots, compare_slots);
    for (size_t i = 0; i < count; i++) visit(grid_proxy(grid, slots[i]), context);
}

void crowd_visit(Crowd *crowd, Point origin, Aabb bounds, vec3s move, Visit *visit, void *context) {
    visit_swept(crowd, (GridQuery){bounds, &origin, .excluded = GRID_NONE}, move, visit, context);
}

/* A capsule that is cast against characters, or tested for overlap with them. */
typedef struct ShapeQuery {
    Point origin;
    Capsule capsule;
    CharacterId ignored;
    const Proxy *self; /* if set, only characters that it collides with count */
    vec3s direction;
    float distance;
    Hit *hits;
    size_t capacity, count;
    const Space *space;
    bool samples; /* as for a GridQuery */
} ShapeQuery;

static bool is_included(const ShapeQuery *query, const Proxy *other) {
    return query->self ? proxies_collide(query->self, other) : other->id != query->ignored;
}

/* Their capsule is given from `offset`. */
static Separation separation_from(const ShapeQuery *query, const Capsule *theirs, vec3s offset) {
    CapsulePair pair = {float4_of(offset), &query->capsule, .second = theirs};
    space_measure_pairs(query->space, &pair, 1);
    return pair.apart;
}

static Hit hit_on(const Proxy *proxy, Point origin, Separation apart, float distance) {
    vec3s normal = vec3_unit_or(apart.normal, proxy->motor->axes.up);
    return (Hit){point_add(origin, apart.point), normal, normal, distance, .character = proxy->id};
}

/* The separation between convex shapes is convex along a line, so no step to its tangent's zero
 * passes a hit. */
static void cast_against_capsule(ShapeQuery *query, const Proxy *proxy, const Capsule *theirs) {
    float travelled = 0;
    for (int iteration = 0; iteration < MAX_CAST_ITERATIONS && travelled <= query->distance;
         iteration++) {
        Point at = point_add(query->origin, glms_vec3_scale(query->direction, travelled));
        Separation apart = separation_from(query, theirs, point_offset(at, proxy->position));
        float closing = -glms_vec3_dot(apart.normal, query->direction);
        if (closing <= 0 && (apart.separation > 0 || iteration == 0) &&
            glms_vec3_norm2(apart.normal) > 0)
            return;
        if (apart.separation > CAST_PRECISION * (1 + travelled)) {
            travelled += apart.separation / closing;
            continue;
        }
        if (query->count && travelled == query->hits->distance) return;
        *query->hits = hit_on(proxy, at, apart, travelled);
        query->distance = travelled;
        query->count = 1;
        return;
    }
}

static void cast_against(const Proxy *proxy, void *context) {
    if (!is_included(context, proxy)) return;
    for (int i = 0; i < proxy->capsule_count; i++)
        cast_against_capsule(context, proxy, &proxy->capsules[i]);
}

static void overlap_with(const Proxy *proxy, void *context) {
    ShapeQuery *query = context;
    if (!is_included(query, proxy)) return;
    vec3s offset = point_offset(query->origin, proxy->position);
    Separation deepest = {.separation = 0};
    for (int i = 0; i < proxy->capsule_count; i++) {
        Separation apart = separation_from(query, &proxy->capsules[i], offset);
        if (apart.separation < deepest.separation) deepest = apart;
    }
    if (deepest.separation == 0) return;
    if (query->count < query->capacity)
        query->hits[query->count] = hit_on(proxy, query->origin, deepest, deepest.separation);
    query->count++;
}

static size_t run_query(Crowd *crowd, ShapeQuery query, Visit *visit) {
    query.space = crowd->space;
    query.distance = glm_min(query.distance, 4 * (float)GAIT_MAX_COORDINATE);
    Aabb start = aabb_expanded(capsule_bounds(query.capsule), float4_splat(SKIN));
    vec3s move = glms_vec3_scale(query.direction, query.distance);
    bool skips_piles = query.self && query.self->piled;
    visit_swept(crowd, (GridQuery){start, &query.origin, GRID_NONE, skips_piles, query.samples},
                move, visit, &query);
    return query.count;
}

bool crowd_cast(Crowd *crowd, Point origin, Capsule capsule, vec3s direction, float distance,
                CharacterId ignored, Hit *hit) {
    ShapeQuery query = {origin, capsule, ignored, NULL, direction, distance, .hits = hit};
    return run_query(crowd, query, cast_against);
}

size_t crowd_overlap(Crowd *crowd, Point origin, Capsule capsule, CharacterId ignored, Hit *hits,
                     size_t capacity) {
    ShapeQuery query = {origin, capsule, ignored, .hits = hits, .capacity = capacity};
    return run_query(crowd, query, overlap_with);
}

static bool meets_characters(const Crowd *crowd, const Motor *motor) {
    return crowd->motors.count > 1 && motor_collides_with_characters(motor);
}

bool motor_cast(Crowd *crowd, const Motor *motor, Point origin, vec3s direction, float distance,
                Hit *hit) {
    bool found = false;
    Proxy self;
    proxy_set(&self, motor);
    for (int i = 0; i < self.capsule_count; i++) {
        Capsule capsule = self.capsules[i];
        Hit nearer;
        if (space_cast_capsule(crowd->space, origin, capsule, direction, distance,
                               motor_query_filter(motor), &nearer))
            *hit = nearer, distance = nearer.distance, found = true;
        ShapeQuery query = {origin, capsule, 0, &self, direction, distance, .hits = &nearer};
        if (meets_characters(crowd, motor) && run_query(crowd, query, cast_against))
            *hit = nearer, distance = nearer.distance, found = true;
    }
    return found;
}

/* In a pile a sample is enough, and so each of its members can ask without measuring all the rest.
 */
static bool overlaps_any(Crowd *crowd, ShapeQuery query) {
    ShapeQuery sample = query;
    sample.samples = true;
    return (query.self->motor->overlap != OVERLAP_NONE && run_query(crowd, sample, overlap_with)) ||
           run_query(crowd, query, overlap_with);
}

bool motor_fits(Crowd *crowd, const Motor *motor, const MotorShape *shape, Point position) {
    Proxy self;
    proxy_set(&self, motor);
    for (int i = 0; i < shape->count; i++) {
        Capsule capsule = axes_capsule(&motor->axes, shape->capsules[i]);
        capsule.radius = glm_max(capsule.radius - FIT_TOLERANCE, 0);
        Hit hit;
        ShapeQuery query = {position, capsule, .self = &self};
        if (space_overlap_capsule(crowd->space, position, capsule, motor_query_filter(motor), &hit,
                                  1) ||
            (meets_characters(crowd, motor) && overlaps_any(crowd, query)))
            return false;
    }
    return true;
}

/* A surface made of many triangles is one contact: the nearest of them. */
static bool is_duplicate(const MoveContext *context, const Contact *contact) {
    EACH_CONTACT(other, context->contacts) {
        bool same_thing =
            other->body == contact->body && (contact->body || other->triangle == contact->triangle);
        bool nearer = other->separation < contact->separation ||
                      (other->separation == contact->separation && other < contact);
        if (same_thing && nearer && glms_vec3_dot(other->normal, contact->normal) > SAME_SURFACE)
            return true;
    }
    return false;
}

size_t motor_contacts(Crowd *crowd, const Motor *motor, Hit contacts[MOTOR_MAX_CONTACTS]) {
    /* Collecting planes changes only the motor's cache of nearby leaves. */
    MoveContext *context =
        motor->params.use_collision ? crowd_begin_change(crowd, (Motor *)motor) : NULL;
    if (!context) return 0;
    context->moving_bodies = MOVING_BODIES_SOLID;
    collect_planes(context, glms_vec3_zero(), CONTACT_REACH);
    size_t count = 0;
    EACH_CONTACT(contact, context->contacts) {
        if (count == MOTOR_MAX_CONTACTS || is_duplicate(context, contact)) continue;
        contacts[count++] =
            (Hit){point_add(motor->position, to_world(context, contact->point)),
                  to_world(context, contact->normal), to_world(context, contact->face),
                  .body = contact->body, .character = contact->body ? 0 : contact->triangle};
    }
    return count;
}
