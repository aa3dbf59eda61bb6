#include "motor/depenetration/escape.h"

#include "motor/depenetration/enclosure.h"
#include "motor/depenetration/penetration.h"
#include "motor/move/contacts.h"
#include "motor/move/depenetrate.h"

/* In metres: further than any body is thick. */
#define MAX_ESCAPE 1e4f

/* Each distance tried is longer than the last by this fraction, so that 50 tries reach MAX_ESCAPE.
 */
#define SEARCH_GROWTH 0.25f

/* What an escape must do, besides end at a free place. */
typedef struct Escape {
    bool stays_on_side;    /* it passes no surface that was there before, and ends over ground */
    const Body *enclosing; /* it leaves this mesh */
    const Body *crossing;  /* it does not end inside this one */
} Escape;

/* `ray` is an index into escape_directions. */
static bool escapes_at(MoveContext *context, const Escape *escape, int ray, float distance,
                       vec3s *at) {
    vec3s direction = to_local(context, rotate(context->motor->frame, escape_directions[ray]));
    *at = glms_vec3_scale(direction, distance);
    if (!depenetrate(context, at, max_substep(context))) return false;
    const Body *crossing = escape->crossing;
    if (escape->enclosing && !enclosure_is_left(context, escape->enclosing, ray, *at)) return false;
    if (crossing && mesh_lies_between(context, crossing, *at) &&
        mesh_surrounds(context, crossing, &crossing->pose, *at))
        return false;
    return !escape->stays_on_side || enclosure_keeps_ground(context, *at);
}

/* The nearest free place along a direction, between a distance that is not free and one that may
 * be. */
static bool bisect_along(MoveContext *context, const Escape *escape, int ray, float low, float high,
                         vec3s *at) {
    if (high <= low || !escapes_at(context, escape, ray, high, at)) return false;
    while (high - low > max_substep(context)) {
        float middle = (low + high) / 2;
        vec3s closer;
        if (escapes_at(context, escape, ray, middle, &closer))
            high = middle, *at = closer;
        else
            low = middle;
    }
    return true;
}

/* Tries each direction at ever greater distances, and takes the nearest free place. */
static bool find_escape(MoveContext *context, const Escape *escape, vec3s *nearest) {
    const Motor *motor = context->motor;
    float distance = 0, minimum = INFINITY;
    while (distance < MAX_ESCAPE && minimum == INFINITY) {
        float inside = distance;
        distance += glm_max(max_substep(context), distance * SEARCH_GROWTH);
        for (int i = 0; i < (escape->stays_on_side ? MOTOR_ENCLOSURE_RAYS : ESCAPE_DIRECTIONS);
             i++) {
            vec3s at;
            float length = glms_vec3_norm(escape_directions[i]), furthest = distance;
            if (escape->stays_on_side)
                furthest = glm_min(furthest,
                                   (motor->ray_distances[i] - motor->derived.min_radius) / length);
            if (!bisect_along(context, escape, i, inside, furthest, &at)) continue;
            float cost = glms_vec3_norm(at) / length;
            if (cost < minimum - TOUCH) minimum = cost, *nearest = at;
        }
    }
    return minimum < INFINITY;
}

/* Moves the motor out, if there is a place to go. */
static bool try_escape(MoveContext *context, Escape escape) {
    vec3s at;
    float skin = context->skin;
    context->moving_bodies = MOVING_BODIES_SOLID;
    context->skin = SKIN;
    if (!find_escape(context, &escape, &at)) {
        context->skin = skin;
        return false;
    }
    context->motor->tight = false;
    motor_leave_ground(context->motor);
    context_advance(context, at);
    return true;
}

/* The mesh that is deepest in the shape, or NULL. */
static const Body *deepest_mesh(MoveContext *context) {
    const Body *deepest = NULL;
    float minimum = 0;
    collect_planes(context, glms_vec3_zero(), 0);
    EACH_CONTACT(contact, context->contacts) {
        const Body *body = space_find(context->space, contact->body);
        if (body && !shape_is_convex(body->shape) && contact->separation < minimum)
            minimum = contact->separation, deepest = body;
    }
    return deepest;
}

/* False if it finds nowhere to go. */
static bool free_from_geometry(MoveContext *context) {
    Motor *motor = context->motor;
    bool appeared = motor->body_appeared && !motor->placed;
    const Body *enclosing = appeared ? enclosure_find(context) : NULL;
    if (enclosing && try_escape(context, (Escape){true, .enclosing = enclosing})) return true;
    /* Moving bodies push and crush instead, unless one of the two was put where the other is. */
    context->moving_bodies =
        motor->placed || appeared ? MOVING_BODIES_SOLID : MOVING_BODIES_IGNORED;
    vec3s at = glms_vec3_zero();
    /* A one-way body only seats a character that has been put on it, and lets no one out. */
    context->one_way.ignored = !motor->placed;
    bool has_room = is_free(context, at, motor->placed ? SOLVER_TOLERANCE : RECOVERY_TOLERANCE);
    context->one_way.ignored = false;
    if (has_room) return true;
    /* Other characters are not seen here. The move sees them, and regains the skin. */
    if (appeared && motor->params.collide_characters && drop_skin(context)) return true;
    if (depenetrate_or_drop_skin(context, &at, 2 * motor->derived.min_radius)) {
        context_advance(context, at);
        return true;
    }
    if (appeared && try_escape(context, (Escape){true, .crossing = deepest_mesh(context)}))
        return true;
    if (try_escape(context, (Escape){0})) return true;
    motor_leave_ground(motor);
    return false;
}

void escape_geometry(MoveContext *context, double dt) {
    Motor *motor = context->motor;
    MotorCache *cache = &motor->cache;
    bool was_crushed = motor->crushed;
    context->query.rewind = 1;
    motor->crushed = !free_from_geometry(context);
    if (was_crushed && !motor->crushed) penetration_recover(context, dt);
    if (motor->body_appeared) enclosure_forget(motor);
    cache->revision = space_revision(context->space);
    cache->layers = motor->params.solid_layers;
    cache->ignored = motor->ignored_body;
    cache->resting = false;
    cache->floor = NULL;
}
