#include "motor/move/room.h"

#include "motor/move/probe.h"

#define MAX_ROUNDS 8

static bool is_roomy(const Mover *mover, vec3s at, float tolerance) {
    /* A tick's fences are set afresh from where the shape is, so what they let pass would add up.
     */
    float at_fences = mover->live ? tolerance : SOLVER_TOLERANCE;
    EACH_CONTACT(contact, mover->contacts) {
        if (slack_at(contact, at) < -(contact->body ? tolerance : at_fences)) return false;
    }
    return true;
}

bool has_room(Mover *mover, vec3s at, float tolerance) {
    return mover_probe(mover, at, REACH_MARGIN) && is_roomy(mover, at, tolerance);
}

bool make_room(Mover *mover, vec3s *at, float limit) {
    if (!mover_probe(mover, *at, REACH_MARGIN)) return false;
    if (is_roomy(mover, *at, NUDGE_TOLERANCE)) return true;
    /* The planes in hand are enough for a slight nudge. */
    vec3s nudged = *at;
    if (solve_free(&mover->contacts, &nudged) &&
        within(nudged, *at, glm_min(limit, TANGENT_SPAN))) {
        *at = nudged;
        return true;
    }
    float reach = glm_min(limit, mover_max_stride(mover));
    vec3s taken_at = *at;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        vec3s found = *at;
        if (!mover_probe(mover, taken_at, reach) || !solve_free(&mover->contacts, &found))
            return false;
        vec3s onward = glms_vec3_sub(found, taken_at);
        float distance = glms_vec3_norm(onward);
        if (distance > reach) {
            taken_at = vec3_add_scaled(taken_at, onward, reach / distance);
            if (glms_vec3_distance(taken_at, *at) > limit + reach) return false;
        } else if (round < 2 && rests_on_stale_tangent(mover, found, taken_at)) {
            taken_at = found;
        } else {
            if (glms_vec3_distance(found, *at) > limit) return false;
            *at = found;
            return true;
        }
    }
    return false;
}

static bool make_room_with(Mover *mover, float skin, vec3s *at, float limit) {
    float before = mover->skin;
    mover->skin = skin;
    if (!make_room(mover, at, limit)) {
        mover->skin = before;
        return false;
    }
    mover->motor->tight = skin < SKIN;
    return true;
}

bool squeeze_in(Mover *mover, vec3s *at, float limit) {
    return make_room_with(mover, SKIN, at, limit) || make_room_with(mover, TIGHT_SKIN, at, limit);
}

void regain_skin(Mover *mover) {
    vec3s at = glms_vec3_zero();
    /* Only a move straight off one surface, which will not be seen. */
    if (make_room_with(mover, SKIN, &at, SKIN - TIGHT_SKIN + TOUCH)) mover_advance(mover, at);
}
