#include "motor/ground/walk.h"

#include "motor/ground/rest.h"
#include "motor/ground/slide.h"
#include "motor/ground/step.h"
#include "motor/move/room.h"
#include "motor/state/velocity.h"

#define MAX_ROUNDS 5

/* A share of a stride so small that the next tick may lose it again. */
#define SLIGHT_GAIN 0.01f

static bool is_held_by_step(const Mover *mover, vec3s at, vec3s target) {
    target.y = at.y;
    EACH_CONTACT(contact, mover->contacts) {
        if (contact->floor) continue;
        float slack = slack_at(contact, at);
        bool holds = slack < TOUCH || (slack < SKIN && slack_at(contact, target) < 0);
        if (holds && may_be_step(mover, contact)) return true;
    }
    return false;
}

/* A push may shorten a stride and turn it aside, but not lengthen it. The nearest place to the
 * target also gains on it in proportion to how far it goes, and one that does not has overshot. */
static bool is_fair(vec3s at, vec3s target) {
    float length = sqrtf(dot_level(target, target)), made_squared = dot_level(at, at);
    if (made_squared < 25 * TOUCH * TOUCH) return true;
    return made_squared <= (length + 2 * TOUCH) * (length + 2 * TOUCH) &&
           dot_level(at, target) >= MIN_GAIN * made_squared - SOLVER_TOLERANCE * length;
}

/* Where a stride will end if it meets the same wall as the last one did. */
static vec3s first_guess(const Mover *mover, vec3s target) {
    if (!mover->motor->touching_wall) return target;
    vec3s wall = mover_local(mover, mover->motor->wall_normal);
    float depth = glm_min(glms_vec3_dot(wall, target), 0);
    return vec3_add_scaled(target, wall, -depth);
}

static bool gains_less_than(float share, vec3s at, vec3s target) {
    return dot_level(at, target) < share * dot_level(target, target);
}

static bool takes_step(Mover *mover, vec3s target, float reach, Place *place) {
    Place stepped = *place;
    /* An edge that was too high a moment ago would lift it, and then be too high again. */
    if (mover->motor->slipping && mover->motor->ground.hold == HOLD_PERCH) return false;
    if (!step_up(mover, target, reach, &stepped) || !is_fair(stepped.at, target) ||
        !gains(stepped.at, target) ||
        (stepped.at.y <= 2 * TOUCH && gains_less_than(SLIGHT_GAIN, stepped.at, target)))
        return false;
    *place = stepped;
    return true;
}

/* Takes planes where the stride should end, and again wherever they put it, until they agree. */
static bool slide(Mover *mover, vec3s target, float reach, float sink, bool *tried_step,
                  Place *place) {
    vec3s taken_at = first_guess(mover, target);
    for (int round = 0; round < MAX_ROUNDS; round++) {
        if (!mover_probe(mover, taken_at, REACH_MARGIN)) return false;
        refuse_high_edges(mover, target);
        if (!slide_once(mover, target, sink, place)) return false;
        bool pushed = was_pushed(place->at, target);
        if (pushed && !*tried_step && is_held_by_step(mover, place->at, target)) {
            *tried_step = true;
            if (takes_step(mover, target, reach, place)) return true;
            /* One that is part of the way up must not be put back at the foot. */
            if (mover->motor->ground.hold == HOLD_PERCH && place->at.y < -TOUCH) return false;
        } else if (within(place->at, taken_at, REACH_MARGIN) &&
                   (round >= 2 || !rests_on_stale_tangent(mover, place->at, taken_at))) {
            return !pushed || is_fair(place->at, target);
        }
        /* Further than this, the axis could be beyond a surface. */
        if (!within(place->at, glms_vec3_zero(), 2 * mover_max_stride(mover))) return false;
        taken_at = place->at;
    }
    return false;
}

static void find_way(Mover *mover, vec3s target, float reach, float snap, Place *place) {
    bool tried_step = false;
    if (slide(mover, target, reach, glm_min(MAX_SINK, snap + PRESS), &tried_step, place)) return;
    *place = (Place){0};
    if (!tried_step && takes_step(mover, target, reach, place)) return;
    tried_step = true;
    if (!slide(mover, target, reach, 0, &tried_step, place))
        *place = slide_from_start(mover, target, reach);
    /* These answer a slightly different question, so a slight gain by them may be lost on the next
     * tick. */
    if (gains_less_than(SLIGHT_GAIN, place->at, target)) *place = (Place){0};
}

bool is_rebound(const Mover *mover, vec3s at) {
    const Motor *motor = mover->motor;
    float dt = (float)motor->derived.dt,
          slight = glm_min(2 * motor->params.acceleration * dt, 1) * dt;
    if (mover->steered && dot_level(at, at) < slight * slight)
        return dot_level(at, mover_local(mover, velocity_wanted(motor))) < 0;
    return false;
}

/* Pressing on in a dead end asks the same question on every tick. */
static bool is_known_to_be_blocked(const Mover *mover, vec3s stride) {
    const MotorCache *cache = &mover->motor->cache;
    return cache->resting && vec3_equal(stride, cache->blocked) && is_alone(mover);
}

/* Whether finding the ground has undone a stride's gain, or left it on a steep face that will. */
static bool would_come_back(const Mover *mover, const Place *place, vec3s stride) {
    if (place->supported) return !gains(place->at, stride);
    if (!mover->motor->params.use_gravity) return false;
    vec3s way = vec3_unit_or(vec3_of(stride.x, 0, stride.z), glms_vec3_zero());
    vec3s asked = vec3_of(stride.x, glm_min(stride.y, place->at.y), stride.z);
    bool stalled = gains_less_than(0.1f, place->at, stride);
    /* Between walls that are all but parallel, the solver's tolerance is enough to lose a wedge. */
    if (stalled && mover->motor->ground.hold == HOLD_WEDGE) return true;
    EACH_CONTACT(contact, mover->contacts) {
        if (!contact->body || slack_at(contact, place->at) >= PRESS) continue;
        bool in_the_way =
            contact->normal.y > 0.3f && slack_at(contact, asked) < -0.1f * glms_vec3_norm(stride);
        bool leans_on = stalled && contact->normal.y > MIN_SUPPORT_Y;
        float against = -glms_vec3_dot(contact->normal, way),
              lean = sqrtf(dot_level(contact->normal, contact->normal));
        if ((in_the_way && against > 0.7f * lean) || (leans_on && against > 0.3f * lean))
            return true;
    }
    return false;
}

static bool goes_straight(Mover *mover, vec3s way, float snap, float reach, Place *place) {
    vec3s ahead = glms_vec3_scale_as(way, mover_max_stride(mover));
    if (!has_room(mover, ahead, TOUCH) || !has_room(mover, way, TOUCH)) return false;
    *place = (Place){.at = way};
    find_ground(mover, snap, reach, place);
    return gains(place->at, way);
}

/* Planes are solved on a floor or on the level, and so can close a way that leads over an edge or
 * under one. A way that is free for the longest stride, along the ground or level, is taken as it
 * is. */
static bool takes_open_way(Mover *mover, vec3s stride, float snap, float reach, Place *place) {
    if (is_rebound(mover, stride)) return false;
    return goes_straight(mover, stride, snap, reach, place) ||
           (fabsf(stride.y) > SOLVER_TOLERANCE &&
            goes_straight(mover, vec3_of(stride.x, 0, stride.z), snap, reach, place));
}

/* Finds the ground at the end of a way. False if the stride is better not taken. */
static bool ends_well(Mover *mover, vec3s stride, float snap, float reach, Place *place) {
    if (was_pushed(place->at, stride) &&
        (!gains(place->at, stride) || is_rebound(mover, place->at)))
        return false;
    find_ground(mover, snap, reach, place);
    return !was_pushed(place->at, stride) || !would_come_back(mover, place, stride);
}

/* Whether a stride has been turned aside and downward by the very edge that it ends on. */
static bool slips_along_edge(const Place *place, vec3s stride, vec3s push) {
    vec3s normal = place->support.normal;
    bool sinks = place->at.y < -0.05f * sqrtf(dot_level(place->at, place->at));
    return place->supported && !place->support.floor && sinks && dot_level(normal, stride) < 0 &&
           dot_level(normal, push) > 0;
}

bool walk_stride(Mover *mover, vec3s stride, float snap, vec3s *push) {
    Motor *motor = mover->motor;
    MotorCache *cache = &motor->cache;
    if (is_known_to_be_blocked(mover, stride)) return false;
    float reach = glms_vec3_norm(stride) + REACH_MARGIN;
    Place place;
    find_way(mover, stride, reach, snap, &place);
    *push = vec3_of(place.at.x - stride.x, 0, place.at.z - stride.z);
    bool blocked = !gains(place.at, stride) && !motor->slipping;
    motor->slipping = false;
    if (!ends_well(mover, stride, snap, reach, &place)) {
        if (!takes_open_way(mover, stride, snap, reach, &place)) {
            if (blocked && cache->resting && is_alone(mover) && !is_rebound(mover, stride))
                cache->blocked = stride;
            walk_in_place(mover, snap);
            return false;
        }
        *push = glms_vec3_zero();
    }
    motor->slipping = slips_along_edge(&place, stride, *push);
    arrive(mover, &place);
    mover_advance(mover, place.at);
    return true;
}
