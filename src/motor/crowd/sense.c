#include "motor/crowd/sense.h"

#include "motor/crowd/workers.h"
#include "motor/move/contacts.h"
#include "motor/move/separation.h"

/* A shape that only touches a surface fits. */
#define FIT_TOLERANCE 2e-4f

/* Surfaces this close to the skin count as contacts. */
#define CONTACT_REACH 0.01f

#define CAST_ROUNDS 32
#define CAST_PRECISION 1e-5f

void crowd_visit(Crowd *crowd, Point origin, Extent extent, vec3s move, Visit *visit,
                 void *context) {
    const Grid *grid =
        crowd->motors.count && crowd_hire_workers(crowd, 1) ? crowd_live_grid(crowd) : NULL;
    if (!grid) return;
    Finds *finds = &crowd->scratch->finds;
    Extent swept = extent_merge(extent, extent_moved(extent, quad_of(move)));
    grid_find(grid, &(GridSearch){swept, &origin, NOT_FILED}, 1, finds);
    Quad inverse = quad_inverse(quad_of(move));
    for (size_t i = 0; i < finds->count; i++) {
        /* Most of those in the box round a long move are far from the move itself. */
        const Proxy *filed = grid_filed(grid, finds->items[i]);
        Quad offset = quad_of(point_offset(origin, filed->position));
        if (extent_passes(extent, inverse, extent_moved(filed->extent, offset)))
            visit(grid_proxy(grid, finds->items[i]), context);
    }
}

typedef struct Inquiry {
    Point origin;
    Capsule capsule;
    CharacterId ignored;
    const Proxy *asker; /* if set, only characters that it collides with count */
    vec3s direction;
    float distance;
    Hit *hits;
    size_t capacity, count;
    const Space *space;
} Inquiry;

static bool counts(const Inquiry *inquiry, const Proxy *other) {
    return inquiry->asker ? proxies_collide(inquiry->asker, other) : other->id != inquiry->ignored;
}

/* Their capsule is given from `offset`. */
static Separation separation_from(const Inquiry *inquiry, const Capsule *theirs, vec3s offset) {
    CapsulePair pair = {quad_of(offset), &inquiry->capsule, .second = theirs};
    space_measure_pairs(inquiry->space, &pair, 1);
    return pair.apart;
}

static Hit hit_on(const Proxy *proxy, Point origin, Separation apart, float distance) {
    vec3s normal = vec3_unit_or(apart.normal, proxy->motor->axes.up);
    return (Hit){point_add(origin, apart.point), normal, normal, distance, .character = proxy->id};
}

/* The separation between convex shapes is convex along a line, so no step to its tangent's zero
 * passes a hit. */
static void cast_at_capsule(Inquiry *inquiry, const Proxy *proxy, const Capsule *theirs) {
    float travelled = 0;
    for (int round = 0; round < CAST_ROUNDS && travelled <= inquiry->distance; round++) {
        Point at = point_add(inquiry->origin, glms_vec3_scale(inquiry->direction, travelled));
        Separation apart = separation_from(inquiry, theirs, point_offset(at, proxy->position));
        float closing = -glms_vec3_dot(apart.normal, inquiry->direction);
        if (closing <= 0 && (apart.separation > 0 || round == 0) &&
            glms_vec3_norm2(apart.normal) > 0)
            return;
        if (apart.separation > CAST_PRECISION * (1 + travelled)) {
            travelled += apart.separation / closing;
            continue;
        }
        const Hit *best = inquiry->hits;
        if (inquiry->count && travelled == best->distance && best->character < proxy->id) return;
        *inquiry->hits = hit_on(proxy, at, apart, travelled);
        inquiry->distance = travelled;
        inquiry->count = 1;
        return;
    }
}

static void cast_at(const Proxy *proxy, void *context) {
    if (!counts(context, proxy)) return;
    for (int i = 0; i < proxy->count; i++) cast_at_capsule(context, proxy, &proxy->capsules[i]);
}

static void overlap_with(const Proxy *proxy, void *context) {
    Inquiry *inquiry = context;
    if (!counts(inquiry, proxy)) return;
    vec3s offset = point_offset(inquiry->origin, proxy->position);
    Separation deepest = {.separation = 0};
    for (int i = 0; i < proxy->count; i++) {
        Separation apart = separation_from(inquiry, &proxy->capsules[i], offset);
        if (apart.separation < deepest.separation) deepest = apart;
    }
    if (deepest.separation == 0) return;
    Hit hit = hit_on(proxy, inquiry->origin, deepest, deepest.separation);
    INSERT_IN_ORDER(inquiry->hits, inquiry->count, inquiry->capacity, hit, character);
}

static size_t inquire(Crowd *crowd, Inquiry inquiry, Visit *visit) {
    inquiry.space = crowd->space;
    inquiry.distance = glm_min(inquiry.distance, 4 * (float)GAIT_MAX_COORDINATE);
    Extent start = extent_grown(capsule_extent(inquiry.capsule), quad_fill(SKIN));
    vec3s move = glms_vec3_scale(inquiry.direction, inquiry.distance);
    crowd_visit(crowd, inquiry.origin, start, move, visit, &inquiry);
    return inquiry.count;
}

bool crowd_cast(Crowd *crowd, Point origin, Capsule capsule, vec3s direction, float distance,
                CharacterId ignored, Hit *hit) {
    Inquiry inquiry = {origin, capsule, ignored, NULL, direction, distance, .hits = hit};
    return inquire(crowd, inquiry, cast_at);
}

size_t crowd_overlap(Crowd *crowd, Point origin, Capsule capsule, CharacterId ignored, Hit *hits,
                     size_t capacity) {
    Inquiry inquiry = {origin, capsule, ignored, .hits = hits, .capacity = capacity};
    return inquire(crowd, inquiry, overlap_with);
}

static bool meets_characters(const Crowd *crowd, const Motor *motor) {
    return crowd->motors.count > 1 && motor_collides_with_characters(motor);
}

bool motor_cast(Crowd *crowd, const Motor *motor, Point origin, vec3s direction, float distance,
                Hit *hit) {
    bool found = false;
    Proxy self;
    proxy_set(&self, motor);
    for (int i = 0; i < self.count; i++) {
        Capsule capsule = self.capsules[i];
        Hit nearer;
        if (space_cast_capsule(crowd->space, origin, capsule, direction, distance,
                               motor_query_filter(motor), &nearer))
            *hit = nearer, distance = nearer.distance, found = true;
        Inquiry inquiry = {origin, capsule, 0, &self, direction, distance, .hits = &nearer};
        if (meets_characters(crowd, motor) && inquire(crowd, inquiry, cast_at))
            *hit = nearer, distance = nearer.distance, found = true;
    }
    return found;
}

bool motor_fits(Crowd *crowd, const Motor *motor, const MotorShape *shape, Point position) {
    Proxy self;
    proxy_set(&self, motor);
    for (int i = 0; i < shape->count; i++) {
        Capsule capsule = axes_capsule(&motor->axes, shape->capsules[i]);
        capsule.radius = glm_max(capsule.radius - FIT_TOLERANCE, 0);
        Hit hit;
        Inquiry inquiry = {position, capsule, .asker = &self};
        if (space_overlap_capsule(crowd->space, position, capsule, motor_query_filter(motor), &hit,
                                  1) ||
            (meets_characters(crowd, motor) && inquire(crowd, inquiry, overlap_with)))
            return false;
    }
    return true;
}

/* A surface made of many triangles is one contact: the nearest of them. */
static bool is_outdone(const MoveContext *context, const Contact *contact) {
    EACH_CONTACT(other, context->contacts) {
        bool same_thing =
            other->body == contact->body && (contact->body || other->triangle == contact->triangle);
        bool nearer = other->separation < contact->separation ||
                      (other->separation == contact->separation && other < contact);
        if (same_thing && nearer && glms_vec3_dot(other->normal, contact->normal) > 0.95f)
            return true;
    }
    return false;
}

size_t motor_contacts(Crowd *crowd, const Motor *motor, Hit contacts[MOTOR_MAX_CONTACTS]) {
    /* A probe changes only the motor's cache of nearby leaves. */
    MoveContext *context =
        motor->params.use_collision ? crowd_begin_change(crowd, (Motor *)motor) : NULL;
    if (!context) return 0;
    context->moving_bodies = MOVING_BODIES_SOLID;
    collect_planes(context, glms_vec3_zero(), CONTACT_REACH);
    size_t count = 0;
    EACH_CONTACT(contact, context->contacts) {
        if (count == MOTOR_MAX_CONTACTS || is_outdone(context, contact)) continue;
        contacts[count++] =
            (Hit){point_add(motor->position, to_world(context, contact->point)),
                  to_world(context, contact->normal), to_world(context, contact->face),
                  .body = contact->body, .character = contact->body ? 0 : contact->triangle};
    }
    return count;
}
