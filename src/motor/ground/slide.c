#include "motor/ground/slide.h"

#include "motor/ground/wedge.h"

void refuse_high_edges(MoveContext *context, vec3s target) {
    target.y = 0;
    const Motor *motor = context->motor;
    EACH_CONTACT(contact, context->contacts) {
        if (is_within_step(context, contact) || !contact->floor ||
            separation_at(contact, target) > 0 ||
            glms_vec3_dot(contact->normal, contact->face) > 0.9999f)
            continue;
        /* The crest of a ramp is above the footing, but not above the ramp. */
        vec3s ground = to_local(context, point_offset(motor->position, motor->ground.point));
        float above_ground = glms_vec3_dot(to_local(context, motor->ground.normal),
                                           glms_vec3_sub(contact->point, ground));
        contact->floor = above_ground <= motor->params.step_height;
    }
}

static bool has_floor_above(const MoveContext *context, vec3s target, float lowest) {
    target.y = lowest;
    EACH_CONTACT(contact, context->contacts) {
        if (contact->floor && separation_at(contact, target) < 0) return true;
    }
    return false;
}

static const Contact *touched_floor(const MoveContext *context, vec3s at) {
    EACH_CONTACT(contact, context->contacts) {
        if (contact->floor && separation_at(contact, at) < TOUCH) return contact;
    }
    return NULL;
}

static bool solve_on(const MoveContext *context, const Contact *base, vec3s target, Place *place) {
    const Contact *floor = solve_level(&context->contacts, base, &target);
    if (!floor) return false;
    if (!floor->floor) floor = touched_floor(context, target);
    *place = (Place){.at = target, .supported = floor != NULL};
    if (floor) place->support = *floor;
    return true;
}

bool slide_once(MoveContext *context, vec3s target, float sink, Place *place) {
    float lowest = target.y - sink - TOUCH;
    bool floored = has_floor_above(context, target, lowest);
    Contact base = level_at(0);
    bool solved = solve_on(context, floored && sink > 0 ? NULL : &base, target, place);
    if (solved && place->supported && !was_pushed(place->at, target)) return true;
    Place creased;
    if (find_crease(context, target, lowest, &base) && solve_on(context, &base, target, &creased) &&
        creased.support.triangle == WEDGE) {
        *place = creased;
        return true;
    }
    return solved;
}

void admit_start(MoveContext *context) {
    /* What the solver lets pass would add up from substep to substep, so the deepest get none. */
    EACH_CONTACT(contact, context->contacts) {
        contact->separation =
            contact->separation < -2 * TOUCH ? -SOLVER_TOLERANCE : glm_max(contact->separation, 0);
    }
}

Place slide_from_start(MoveContext *context, vec3s target, float reach) {
    Place place = {0};
    if (!collect_planes(context, place.at, 2 * reach)) return place;
    refuse_high_edges(context, target);
    admit_start(context);
    if (!slide_once(context, target, 0, &place)) return place;
    /* Every place on the way there is free too. */
    float too_far = glms_vec3_norm(place.at) / (2 * reach);
    float too_long =
        sqrtf(dot_level(place.at, place.at)) / (sqrtf(dot_level(target, target)) + TOUCH);
    float gain = dot_level(place.at, target);
    float overshoot = gain > 0 ? MIN_GAIN * dot_level(place.at, place.at) / gain : 0;
    float excess = glm_max(glm_max(too_far, too_long), overshoot);
    if (excess > 1) place = (Place){.at = glms_vec3_divs(place.at, excess)};
    if (rests_on_stale_tangent(context, place.at, glms_vec3_zero())) place.supported = false;
    return place;
}
