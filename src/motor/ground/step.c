#include "motor/ground/step.h"

#include "motor/ground/slide.h"
#include "motor/ground/wedge.h"
#include "motor/state/velocity.h"

#define MAX_ROUNDS 4

/* Hits whose heights differ by less than this are the same one, met through two triangles. */
#define SAME_HEIGHT 1e-4f

/* Where a sphere stands over a contact's surface once that has risen by `climb`, or fallen. */
static vec3s along_slope(const MoveContext *context, const Contact *contact, float climb,
                         float beyond) {
    float radius = context->motor->derived.min_radius;
    float level = sqrtf(glm_max(dot_level(contact->normal, contact->normal), 1e-6f));
    float run = glm_clamp(climb * contact->normal.y / level, -2 * radius, 2 * radius) + beyond;
    vec3s uphill = vec3_of(-contact->normal.x / level, 0, -contact->normal.z / level);
    vec3s at = vec3_add_scaled(contact->point, uphill, run);
    at.y += radius + context->skin;
    return at;
}

/* Whether a steep face is the riser of a step, rather than the foot of a slope. */
static bool leads_to_tread(MoveContext *context, const Contact *riser) {
    const Motor *motor = context->motor;
    float radius = motor->derived.min_radius;
    float left = motor->params.step_height - step_height_to(context, riser);
    vec3s at = along_slope(context, riser, left, 0);
    cast_sphere_down(context, at, radius, left + CONTACT_MARGIN, radius);
    float ridge = -INFINITY;
    EACH_CONTACT(rest, context->hits) {
        if (!is_within_step(context, rest) || rest->point.y < riser->point.y - 1e-3f) continue;
        /* Ground off to one side is not where the riser leads. */
        vec3s across = glms_vec3_cross(riser->normal, rest->normal);
        if (across.y * across.y > 0.2f * dot_level(riser->normal, riser->normal)) continue;
        if (has_walkable_face(context, rest)) return true;
        if (is_walkable(context, rest->normal)) ridge = glm_max(ridge, rest->separation);
    }
    /* The top of a thin rail will do, but not a seam within a larger face. */
    return ridge > -INFINITY && is_sphere_free(context, vec3_of(at.x, ridge, at.z), radius);
}

/* Whether there is ground to come down to beyond a steep contact, rather than a fall. */
static bool leads_to_ground(MoveContext *context, const Contact *edge, float snap) {
    float radius = context->motor->derived.min_radius;
    float depth = glm_max(snap + step_height_to(context, edge), 0);
    vec3s at = along_slope(context, edge, edge->on_face ? -depth : 0, -radius - 2 * SKIN);
    cast_sphere_down(context, at, radius, CONTACT_MARGIN, depth + radius);
    EACH_CONTACT(rest, context->hits) {
        if (has_walkable_face(context, rest) && step_height_to(context, rest) >= -snap - 1e-3f)
            return true;
    }
    return false;
}

/* The highest of the hits that are within a step, and the highest of those on walkable faces. */
typedef struct Hits {
    Contact top, tread;
} Hits;

static Hits highest_rests(const MoveContext *context) {
    Hits best = {.top.separation = -INFINITY, .tread.separation = -INFINITY};
    EACH_CONTACT(rest, context->hits) {
        if (rest->normal.y < MIN_SUPPORT_Y) continue;
        rest->floor = is_walkable(context, rest->normal);
        if (!is_within_step(context, rest) && !(rest->floor && rest->on_face)) continue;
        if (rest->separation > best.top.separation) best.top = *rest;
        if (rest->separation > best.tread.separation && has_walkable_face(context, rest))
            best.tread = *rest;
    }
    return best;
}

/* Chooses what to stand on, and is false if there is nothing. Once a riser has been refused, no
 * other is tried: a little way off, the same one might pass, and the character would shake between
 * the two. */
static bool choose_support(MoveContext *context, const Hits *hits, bool *refused,
                           Contact *support) {
    if (hits->top.separation == -INFINITY) return false;
    bool on_tread = hits->tread.separation > hits->top.separation - SAME_HEIGHT;
    *refused = *refused || (!on_tread && !leads_to_tread(context, &hits->top));
    *support = on_tread || *refused ? hits->tread : hits->top;
    return support->separation > -INFINITY;
}

/* Takes the planes at a rest and clears them. False if that cannot be done within `reach`. A place
 * that this moves aside has yet to be checked there. */
static bool clear_walls(MoveContext *context, float reach, Place *place) {
    vec3s rest = place->at;
    if (!collect_planes(context, rest, CONTACT_MARGIN)) return false;
    refuse_high_edges(context, rest);
    EACH_CONTACT(contact, context->contacts) {
        float separation = separation_at(contact, rest);
        /* The drop is thinner than the skin, so what it came down on is touched a little deeply. */
        if (contact->normal.y > MIN_SUPPORT_Y / 2 && separation < 0 && separation > -2 * TOUCH)
            contact->separation -= separation;
    }
    Contact level = level_at(rest.y);
    const Contact *floor = solve_level(&context->contacts, &level, &place->at);
    if (floor && floor != &level && place->at.y > rest.y + 2 * TOUCH) place->support = *floor;
    return floor && place->at.y - rest.y < CONTACT_MARGIN &&
           glms_vec3_norm2(glms_vec3_sub(place->at, rest)) <= reach * reach;
}

static bool is_beside(vec3s a, vec3s b) {
    vec3s shift = glms_vec3_sub(a, b);
    return dot_level(shift, shift) > TOUCH * TOUCH;
}

/* A short shape can be lifted clean past a shelf, which then shows in no plane. */
static bool can_rise(const MoveContext *context, float height) {
    const Motor *motor = context->motor;
    for (int i = 0; i < motor->shape.count; i++) {
        Capsule capsule = context->capsules[i];
        if (height < fabsf(capsule.b.y - capsule.a.y) + capsule.radius / 2) continue;
        /* Only the axis has to stay on its side, and the shape itself may rise past an overhang. */
        capsule = axes_capsule(&motor->axes, motor->shape.capsules[i]);
        capsule.radius /= 2;
        Hit hit;
        if (space_cast_capsule(context->space, motor->position, capsule, context->query.frame.y,
                               height, motor_filter(motor), &hit))
            return false;
    }
    return true;
}

bool step_up(MoveContext *context, vec3s target, float reach, Place *place) {
    const Motor *motor = context->motor;
    float highest =
        (motor->step_base + motor->params.step_height) / context->rise.y + CONTACT_MARGIN;
    vec3s at = vec3_of(target.x, place->at.y, target.z);
    float above = glm_max(highest - at.y, CONTACT_MARGIN);
    bool refused = false;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        cast_down(context, at, above, reach);
        Hits hits = highest_rests(context);
        Place next = {.supported = true};
        if (!choose_support(context, &hits, &refused, &next.support)) return false;
        /* It is no step if it is no higher than the floor that the planes had already found. */
        if (place->supported &&
            next.support.separation < plane_height_at(&place->support, at) + TOUCH)
            return false;
        vec3s rest = next.at = vec3_of(at.x, next.support.separation, at.z);
        if (!clear_walls(context, reach, &next)) return false;
        if (!is_beside(next.at, rest)) {
            *place = next;
            return can_rise(context, next.at.y);
        }
        at.x = next.at.x, at.z = next.at.z;
    }
    return false;
}

/* Comes down past something steep onto a tread, if that pushes the character aside only a little.
 */
static bool slip_past(MoveContext *context, float snap, float reach, float depth, Place *place) {
    float radius = context->motor->derived.min_radius;
    vec3s at = place->at;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        cast_down(context, at, radius / 4, depth);
        Hits hits = highest_rests(context);
        Place next = {.supported = true, .support = hits.tread};
        vec3s rest = next.at = vec3_of(at.x, glm_min(hits.tread.separation, at.y), at.z);
        if (rest.y == -INFINITY || step_height_to(context, &hits.tread) < -snap - 1e-3f ||
            (hits.top.separation - rest.y) * hits.top.normal.y > MAX_SUBSTEP * radius ||
            !clear_walls(context, reach, &next))
            return false;
        vec3s aside = glms_vec3_sub(next.at, place->at);
        float furthest = glm_min((reach - CONTACT_MARGIN) / 2, -0.8f * aside.y) + 2 * TOUCH;
        if (furthest < 0 || dot_level(aside, aside) > furthest * furthest) return false;
        if (!is_beside(next.at, rest)) {
            *place = next;
            return next.support.floor || leads_to_ground(context, &next.support, snap);
        }
        at = next.at;
    }
    return false;
}

/* What the shape meets first on its way down. Of the faces at one edge, it is a walkable one. */
static const Contact *first_rest(const MoveContext *context) {
    const Contact *first = NULL;
    float highest = -INFINITY;
    EACH_CONTACT(rest, context->hits) {
        float height = rest->separation + (has_walkable_face(context, rest) ? SOLVER_TOLERANCE : 0);
        if (height > highest) highest = height, first = rest;
    }
    return first;
}

/* One that is already on the edge of a step, and presses on up it, needs no ground to come down to.
 * It would fall, climb the same step, and fall again. */
static bool may_perch_on(MoveContext *context, const Contact *edge, float snap) {
    const Motor *motor = context->motor;
    bool presses_on = is_within_step(context, edge) && motor->ground.support == SUPPORT_EDGE &&
                      dot_level(to_local(context, velocity_wanted(motor)), edge->normal) < 0;
    return edge->normal.y >= MIN_SUPPORT_Y && (presses_on || leads_to_ground(context, edge, snap));
}

bool step_down(MoveContext *context, float snap, float reach, Place *place) {
    float radius = context->motor->derived.min_radius;
    /* The snap is measured between contacts, and the feet can be a radius below one. */
    float depth = snap > 0 ? snap + reach + radius : 2 * TOUCH;
    /* Most drops are short, and a short one gathers far fewer triangles. */
    float shallow = glm_min(depth, 2 * reach);
    cast_down(context, place->at, radius / 4, shallow);
    if (context->hits.count == 0 && shallow < depth)
        cast_down(context, place->at, radius / 4, depth);
    const Contact *first = first_rest(context);
    if (!first) return false;
    Place next = {vec3_of(place->at.x, glm_min(first->separation, place->at.y), place->at.z), true,
                  *first};
    next.support.floor = is_walkable(context, first->normal);
    bool on_step = has_walkable_face(context, first) && is_within_step(context, first);
    Place past = *place;
    /* One that has climbed a slanted riser must not be put back at its foot. */
    bool slips = !next.support.floor && !on_step && context->motor->ground.support != SUPPORT_EDGE;
    if (slips && slip_past(context, snap, reach, depth, &past)) {
        *place = past;
        return true;
    }
    bool falls = place->at.y - next.at.y > 2 * TOUCH;
    if (falls && step_height_to(context, &next.support) < -snap - 1e-3f) return false;
    if (!next.support.floor && !may_perch_on(context, &next.support, snap)) return false;
    /* A drop does not see other characters. */
    vec3s rest = next.at;
    if ((context->separating.count || context->live) &&
        (!clear_walls(context, reach, &next) || is_beside(next.at, rest)))
        return false;
    *place = next;
    return true;
}

void find_ground(MoveContext *context, float snap, float reach, Place *place) {
    if (place->supported || step_down(context, snap, reach, place)) return;
    place->supported = collect_planes(context, place->at, CONTACT_MARGIN) &&
                       find_wedge(context, place->at, &place->support);
}
