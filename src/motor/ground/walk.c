#include "motor/ground/walk.h"

#include "motor/ground/rest.h"
#include "motor/ground/slide.h"
#include "motor/ground/step.h"
#include "motor/move/depenetrate.h"
#include "motor/state/velocity.h"

#define MAX_ROUNDS 5

/* A share of a substep so small that the next tick may lose it again. */
#define SLIGHT_GAIN 0.01f

static bool is_held_by_step(const MoveContext *context, vec3s at, vec3s target) {
    target.y = at.y;
    EACH_CONTACT(contact, context->contacts) {
        if (contact->floor) continue;
        float separation = separation_at(contact, at);
        bool holds =
            separation < TOUCH || (separation < SKIN && separation_at(contact, target) < 0);
        if (holds && may_be_step(context, contact)) return true;
    }
    return false;
}

/* A push may shorten a substep and turn it aside, but not lengthen it. The nearest place to the
 * target also gains on it in proportion to how far it goes, and one that does not has overshot. */
static bool is_fair(vec3s at, vec3s target) {
    float length = sqrtf(dot_level(target, target)), made_squared = dot_level(at, at);
    if (made_squared < 25 * TOUCH * TOUCH) return true;
    return made_squared <= (length + 2 * TOUCH) * (length + 2 * TOUCH) &&
           dot_level(at, target) >= MIN_GAIN * made_squared - SOLVER_TOLERANCE * length;
}

/* Where a substep will end if it meets the same wall as the last one did. */
static vec3s first_guess(const MoveContext *context, vec3s target) {
    if (!context->motor->touching_wall) return target;
    vec3s wall = to_local(context, context->motor->wall_normal);
    float depth = glm_min(glms_vec3_dot(wall, target), 0);
    return vec3_add_scaled(target, wall, -depth);
}

static bool gains_less_than(float share, vec3s at, vec3s target) {
    return dot_level(at, target) < share * dot_level(target, target);
}

static bool takes_step(MoveContext *context, vec3s target, float reach, Place *place) {
    Place stepped = *place;
    /* An edge that was too high a moment ago would lift it, and then be too high again. */
    if (context->motor->slipping && context->motor->ground.support == SUPPORT_EDGE) return false;
    if (!step_up(context, target, reach, &stepped) || !is_fair(stepped.at, target) ||
        !gains(stepped.at, target) ||
        (stepped.at.y <= 2 * TOUCH && gains_less_than(SLIGHT_GAIN, stepped.at, target)))
        return false;
    *place = stepped;
    return true;
}

/* Takes planes where the substep should end, and again wherever they put it, until they agree. */
static bool slide(MoveContext *context, vec3s target, float reach, float sink, bool *tried_step,
                  Place *place) {
    vec3s taken_at = first_guess(context, target);
    for (int round = 0; round < MAX_ROUNDS; round++) {
        if (!collect_planes(context, taken_at, CONTACT_MARGIN)) return false;
        refuse_high_edges(context, target);
        if (!slide_once(context, target, sink, place)) return false;
        bool pushed = was_pushed(place->at, target);
        if (pushed && !*tried_step && is_held_by_step(context, place->at, target)) {
            *tried_step = true;
            if (takes_step(context, target, reach, place)) return true;
            /* One that is part of the way up must not be put back at the foot. */
            if (context->motor->ground.support == SUPPORT_EDGE && place->at.y < -TOUCH)
                return false;
        } else if (within(place->at, taken_at, CONTACT_MARGIN) &&
                   (round >= 2 || !rests_on_stale_tangent(context, place->at, taken_at))) {
            return !pushed || is_fair(place->at, target);
        }
        /* Further than this, the axis could be beyond a surface. */
        if (!within(place->at, glms_vec3_zero(), 2 * max_substep(context))) return false;
        taken_at = place->at;
    }
    return false;
}

static void find_way(MoveContext *context, vec3s target, float reach, float snap, Place *place) {
    bool tried_step = false;
    if (slide(context, target, reach, glm_min(MAX_SINK, snap + PRESS), &tried_step, place)) return;
    *place = (Place){0};
    if (!tried_step && takes_step(context, target, reach, place)) return;
    tried_step = true;
    if (!slide(context, target, reach, 0, &tried_step, place))
        *place = slide_from_start(context, target, reach);
    /* These answer a slightly different question, so a slight gain by them may be lost on the next
     * tick. */
    if (gains_less_than(SLIGHT_GAIN, place->at, target)) *place = (Place){0};
}

bool is_rebound(const MoveContext *context, vec3s at) {
    const Motor *motor = context->motor;
    float dt = (float)motor->derived.dt,
          slight = glm_min(2 * motor->params.acceleration * dt, 1) * dt;
    if (context->steered && dot_level(at, at) < slight * slight)
        return dot_level(at, to_local(context, velocity_wanted(motor))) < 0;
    return false;
}

/* Pressing on in a dead end asks the same question on every tick. */
static bool is_known_to_be_blocked(const MoveContext *context, vec3s substep) {
    const MotorCache *cache = &context->motor->cache;
    return cache->resting && vec3_equal(substep, cache->blocked) && is_alone(context);
}

/* Whether finding the ground has undone a substep's gain, or left it on a steep face that will. */
static bool would_come_back(const MoveContext *context, const Place *place, vec3s substep) {
    if (place->supported) return !gains(place->at, substep);
    if (!context->motor->params.use_gravity) return false;
    vec3s way = vec3_unit_or(vec3_of(substep.x, 0, substep.z), glms_vec3_zero());
    vec3s asked = vec3_of(substep.x, glm_min(substep.y, place->at.y), substep.z);
    bool stalled = gains_less_than(0.1f, place->at, substep);
    /* Between walls that are all but parallel, the solver's tolerance is enough to lose a wedge. */
    if (stalled && context->motor->ground.support == SUPPORT_WEDGE) return true;
    EACH_CONTACT(contact, context->contacts) {
        if (!contact->body || separation_at(contact, place->at) >= PRESS) continue;
        bool in_the_way = contact->normal.y > 0.3f &&
                          separation_at(contact, asked) < -0.1f * glms_vec3_norm(substep);
        bool leans_on = stalled && contact->normal.y > MIN_SUPPORT_Y;
        float against = -glms_vec3_dot(contact->normal, way),
              lean = sqrtf(dot_level(contact->normal, contact->normal));
        if ((in_the_way && against > 0.7f * lean) || (leans_on && against > 0.3f * lean))
            return true;
    }
    return false;
}

static bool goes_straight(MoveContext *context, vec3s way, float snap, float reach, Place *place) {
    vec3s ahead = glms_vec3_scale_as(way, max_substep(context));
    if (!is_free(context, ahead, TOUCH) || !is_free(context, way, TOUCH)) return false;
    *place = (Place){.at = way};
    find_ground(context, snap, reach, place);
    return gains(place->at, way);
}

/* Planes are solved on a floor or on the level, and so can close a way that leads over an edge or
 * under one. A way that is free for the longest substep, along the ground or level, is taken as it
 * is. */
static bool takes_open_way(MoveContext *context, vec3s substep, float snap, float reach,
                           Place *place) {
    if (is_rebound(context, substep)) return false;
    return goes_straight(context, substep, snap, reach, place) ||
           (fabsf(substep.y) > SOLVER_TOLERANCE &&
            goes_straight(context, vec3_of(substep.x, 0, substep.z), snap, reach, place));
}

/* Finds the ground at the end of a way. False if the substep is better not taken. */
static bool ends_well(MoveContext *context, vec3s substep, float snap, float reach, Place *place) {
    if (was_pushed(place->at, substep) &&
        (!gains(place->at, substep) || is_rebound(context, place->at)))
        return false;
    find_ground(context, snap, reach, place);
    return !was_pushed(place->at, substep) || !would_come_back(context, place, substep);
}

/* Whether a substep has been turned aside and downward by the very edge that it ends on. */
static bool slips_along_edge(const Place *place, vec3s substep, vec3s push) {
    vec3s normal = place->support.normal;
    bool sinks = place->at.y < -0.05f * sqrtf(dot_level(place->at, place->at));
    return place->supported && !place->support.floor && sinks && dot_level(normal, substep) < 0 &&
           dot_level(normal, push) > 0;
}

bool walk_substep(MoveContext *context, vec3s substep, float snap, vec3s *push) {
    Motor *motor = context->motor;
    MotorCache *cache = &motor->cache;
    if (is_known_to_be_blocked(context, substep)) return false;
    float reach = glms_vec3_norm(substep) + CONTACT_MARGIN;
    Place place;
    find_way(context, substep, reach, snap, &place);
    *push = vec3_of(place.at.x - substep.x, 0, place.at.z - substep.z);
    bool blocked = !gains(place.at, substep) && !motor->slipping;
    motor->slipping = false;
    if (!ends_well(context, substep, snap, reach, &place)) {
        if (!takes_open_way(context, substep, snap, reach, &place)) {
            if (blocked && cache->resting && is_alone(context) && !is_rebound(context, substep))
                cache->blocked = substep;
            walk_in_place(context, snap);
            return false;
        }
        *push = glms_vec3_zero();
    }
    motor->slipping = slips_along_edge(&place, substep, *push);
    arrive(context, &place);
    context_advance(context, place.at);
    return true;
}
