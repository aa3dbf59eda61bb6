#include "motor/ground/step.h"

#include "motor/ground/slide.h"
#include "motor/ground/wedge.h"
#include "motor/state/velocity.h"

#define MAX_ROUNDS 4

/* Rests whose heights differ by less than this are the same one, met through two triangles. */
#define SAME_HEIGHT 1e-4f

/* Where a sphere stands over a contact's surface once that has risen by `climb`, or fallen. */
static vec3s along_slope(const Mover *mover, const Contact *contact, float climb, float beyond) {
    float radius = mover->motor->derived.min_radius;
    float level = sqrtf(glm_max(dot_level(contact->normal, contact->normal), 1e-6f));
    float run = glm_clamp(climb * contact->normal.y / level, -2 * radius, 2 * radius) + beyond;
    vec3s uphill = vec3_of(-contact->normal.x / level, 0, -contact->normal.z / level);
    vec3s at = vec3_add_scaled(contact->point, uphill, run);
    at.y += radius + mover->skin;
    return at;
}

/* Whether a steep face is the riser of a step, rather than the foot of a slope. */
static bool leads_to_tread(Mover *mover, const Contact *riser) {
    const Motor *motor = mover->motor;
    float radius = motor->derived.min_radius;
    float left = motor->params.step_height - mover_step_to(mover, riser);
    vec3s at = along_slope(mover, riser, left, 0);
    mover_drop_sphere(mover, at, radius, left + REACH_MARGIN, radius);
    float ridge = -INFINITY;
    EACH_CONTACT(rest, mover->rests) {
        if (!mover_within_step(mover, rest) || rest->point.y < riser->point.y - 1e-3f) continue;
        /* Ground off to one side is not where the riser leads. */
        vec3s across = glms_vec3_cross(riser->normal, rest->normal);
        if (across.y * across.y > 0.2f * dot_level(riser->normal, riser->normal)) continue;
        if (mover_on_tread(mover, rest)) return true;
        if (mover_walkable(mover, rest->normal)) ridge = glm_max(ridge, rest->gap);
    }
    /* The top of a thin rail will do, but not a seam within a larger face. */
    return ridge > -INFINITY && mover_sphere_is_clear(mover, vec3_of(at.x, ridge, at.z), radius);
}

/* Whether there is ground to come down to beyond a steep contact, rather than a fall. */
static bool leads_to_ground(Mover *mover, const Contact *edge, float snap) {
    float radius = mover->motor->derived.min_radius;
    float depth = glm_max(snap + mover_step_to(mover, edge), 0);
    vec3s at = along_slope(mover, edge, edge->on_face ? -depth : 0, -radius - 2 * SKIN);
    mover_drop_sphere(mover, at, radius, REACH_MARGIN, depth + radius);
    EACH_CONTACT(rest, mover->rests) {
        if (mover_on_tread(mover, rest) && mover_step_to(mover, rest) >= -snap - 1e-3f) return true;
    }
    return false;
}

/* The highest of the rests that are within a step, and the highest of those on walkable faces. */
typedef struct Rests {
    Contact top, tread;
} Rests;

static Rests highest_rests(const Mover *mover) {
    Rests best = {.top.gap = -INFINITY, .tread.gap = -INFINITY};
    EACH_CONTACT(rest, mover->rests) {
        if (rest->normal.y < MIN_SUPPORT_Y) continue;
        rest->floor = mover_walkable(mover, rest->normal);
        if (!mover_within_step(mover, rest) && !(rest->floor && rest->on_face)) continue;
        if (rest->gap > best.top.gap) best.top = *rest;
        if (rest->gap > best.tread.gap && mover_on_tread(mover, rest)) best.tread = *rest;
    }
    return best;
}

/* Chooses what to stand on, and is false if there is nothing. Once a riser has been refused, no
 * other is tried: a little way off, the same one might pass, and the character would shake between
 * the two. */
static bool choose_support(Mover *mover, const Rests *rests, bool *refused, Contact *support) {
    if (rests->top.gap == -INFINITY) return false;
    bool on_tread = rests->tread.gap > rests->top.gap - SAME_HEIGHT;
    *refused = *refused || (!on_tread && !leads_to_tread(mover, &rests->top));
    *support = on_tread || *refused ? rests->tread : rests->top;
    return support->gap > -INFINITY;
}

/* Takes the planes at a rest and clears them. False if that cannot be done within `reach`. A place
 * that this moves aside has yet to be checked there. */
static bool clear_walls(Mover *mover, float reach, Place *place) {
    vec3s rest = place->at;
    if (!mover_probe(mover, rest, REACH_MARGIN)) return false;
    refuse_high_edges(mover, rest);
    EACH_CONTACT(contact, mover->contacts) {
        float slack = slack_at(contact, rest);
        /* The drop is thinner than the skin, so what it came down on is touched a little deeply. */
        if (contact->normal.y > MIN_SUPPORT_Y / 2 && slack < 0 && slack > -2 * TOUCH)
            contact->gap -= slack;
    }
    Contact level = level_at(rest.y);
    const Contact *floor = solve_level(&mover->contacts, &level, &place->at);
    if (floor && floor != &level && place->at.y > rest.y + 2 * TOUCH) place->support = *floor;
    return floor && place->at.y - rest.y < REACH_MARGIN &&
           glms_vec3_norm2(glms_vec3_sub(place->at, rest)) <= reach * reach;
}

static bool is_beside(vec3s a, vec3s b) {
    vec3s shift = glms_vec3_sub(a, b);
    return dot_level(shift, shift) > TOUCH * TOUCH;
}

/* A short shape can be lifted clean past a shelf, which then shows in no plane. */
static bool can_rise(const Mover *mover, float height) {
    const Motor *motor = mover->motor;
    for (int i = 0; i < motor->shape.count; i++) {
        Capsule capsule = mover->capsules[i];
        if (height < fabsf(capsule.b.y - capsule.a.y) + capsule.radius / 2) continue;
        /* Only the axis has to stay on its side, and the shape itself may rise past an overhang. */
        capsule = axes_capsule(&motor->axes, motor->shape.capsules[i]);
        capsule.radius /= 2;
        Hit hit;
        if (space_cast_capsule(mover->space, motor->position, capsule, mover->query.frame.y, height,
                               motor_filter(motor), &hit))
            return false;
    }
    return true;
}

bool step_up(Mover *mover, vec3s target, float reach, Place *place) {
    const Motor *motor = mover->motor;
    float highest = (motor->footing + motor->params.step_height) / mover->rise.y + REACH_MARGIN;
    vec3s at = vec3_of(target.x, place->at.y, target.z);
    float above = glm_max(highest - at.y, REACH_MARGIN);
    bool refused = false;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        mover_drop(mover, at, above, reach);
        Rests rests = highest_rests(mover);
        Place next = {.supported = true};
        if (!choose_support(mover, &rests, &refused, &next.support)) return false;
        /* It is no step if it is no higher than the floor that the planes had already found. */
        if (place->supported && next.support.gap < floor_height(&place->support, at) + TOUCH)
            return false;
        vec3s rest = next.at = vec3_of(at.x, next.support.gap, at.z);
        if (!clear_walls(mover, reach, &next)) return false;
        if (!is_beside(next.at, rest)) {
            *place = next;
            return can_rise(mover, next.at.y);
        }
        at.x = next.at.x, at.z = next.at.z;
    }
    return false;
}

/* Comes down past something steep onto a tread, if that pushes the character aside only a little.
 */
static bool slip_past(Mover *mover, float snap, float reach, float depth, Place *place) {
    float radius = mover->motor->derived.min_radius;
    vec3s at = place->at;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        mover_drop(mover, at, radius / 4, depth);
        Rests rests = highest_rests(mover);
        Place next = {.supported = true, .support = rests.tread};
        vec3s rest = next.at = vec3_of(at.x, glm_min(rests.tread.gap, at.y), at.z);
        if (rest.y == -INFINITY || mover_step_to(mover, &rests.tread) < -snap - 1e-3f ||
            (rests.top.gap - rest.y) * rests.top.normal.y > MAX_STRIDE * radius ||
            !clear_walls(mover, reach, &next))
            return false;
        vec3s aside = glms_vec3_sub(next.at, place->at);
        float furthest = glm_min((reach - REACH_MARGIN) / 2, -0.8f * aside.y) + 2 * TOUCH;
        if (furthest < 0 || dot_level(aside, aside) > furthest * furthest) return false;
        if (!is_beside(next.at, rest)) {
            *place = next;
            return next.support.floor || leads_to_ground(mover, &next.support, snap);
        }
        at = next.at;
    }
    return false;
}

/* What the shape meets first on its way down. Of the faces at one edge, it is a walkable one. */
static const Contact *first_rest(const Mover *mover) {
    const Contact *first = NULL;
    float highest = -INFINITY;
    EACH_CONTACT(rest, mover->rests) {
        float height = rest->gap + (mover_on_tread(mover, rest) ? SOLVER_TOLERANCE : 0);
        if (height > highest) highest = height, first = rest;
    }
    return first;
}

/* One that is already on the edge of a step, and presses on up it, needs no ground to come down to.
 * It would fall, climb the same step, and fall again. */
static bool may_perch_on(Mover *mover, const Contact *edge, float snap) {
    const Motor *motor = mover->motor;
    bool presses_on = mover_within_step(mover, edge) && motor->ground.hold == HOLD_PERCH &&
                      dot_level(mover_local(mover, velocity_wanted(motor)), edge->normal) < 0;
    return edge->normal.y >= MIN_SUPPORT_Y && (presses_on || leads_to_ground(mover, edge, snap));
}

bool step_down(Mover *mover, float snap, float reach, Place *place) {
    float radius = mover->motor->derived.min_radius;
    /* The snap is measured between contacts, and the feet can be a radius below one. */
    float depth = snap > 0 ? snap + reach + radius : 2 * TOUCH;
    /* Most drops are short, and a short one gathers far fewer triangles. */
    float shallow = glm_min(depth, 2 * reach);
    mover_drop(mover, place->at, radius / 4, shallow);
    if (mover->rests.count == 0 && shallow < depth) mover_drop(mover, place->at, radius / 4, depth);
    const Contact *first = first_rest(mover);
    if (!first) return false;
    Place next = {vec3_of(place->at.x, glm_min(first->gap, place->at.y), place->at.z), true,
                  *first};
    next.support.floor = mover_walkable(mover, first->normal);
    bool on_step = mover_on_tread(mover, first) && mover_within_step(mover, first);
    Place past = *place;
    /* One that has climbed a slanted riser must not be put back at its foot. */
    bool slips = !next.support.floor && !on_step && mover->motor->ground.hold != HOLD_PERCH;
    if (slips && slip_past(mover, snap, reach, depth, &past)) {
        *place = past;
        return true;
    }
    bool falls = place->at.y - next.at.y > 2 * TOUCH;
    if (falls && mover_step_to(mover, &next.support) < -snap - 1e-3f) return false;
    if (!next.support.floor && !may_perch_on(mover, &next.support, snap)) return false;
    /* A drop does not see other characters. */
    vec3s rest = next.at;
    if ((mover->fences.count || mover->live) &&
        (!clear_walls(mover, reach, &next) || is_beside(next.at, rest)))
        return false;
    *place = next;
    return true;
}

void find_ground(Mover *mover, float snap, float reach, Place *place) {
    if (place->supported || step_down(mover, snap, reach, place)) return;
    place->supported = mover_probe(mover, place->at, REACH_MARGIN) &&
                       find_wedge(mover, place->at, &place->support);
}
