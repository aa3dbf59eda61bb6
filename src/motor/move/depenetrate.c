#include "motor/move/depenetrate.h"

#include "motor/move/contacts.h"

#define MAX_ROUNDS 8

static bool is_roomy(const MoveContext *context, vec3s at, float tolerance) {
    /* A tick's separating planes are set afresh from where the shape is, so what they let pass
     * would add up.
     */
    float at_characters = context->live ? tolerance : SOLVER_TOLERANCE;
    EACH_CONTACT(contact, context->contacts) {
        if (separation_at(contact, at) < -(contact->body ? tolerance : at_characters)) return false;
    }
    return true;
}

bool is_free(MoveContext *context, vec3s at, float tolerance) {
    return collect_planes(context, at, CONTACT_MARGIN) && is_roomy(context, at, tolerance);
}

bool depenetrate(MoveContext *context, vec3s *at, float limit) {
    if (!collect_planes(context, *at, CONTACT_MARGIN)) return false;
    if (is_roomy(context, *at, NUDGE_TOLERANCE)) return true;
    /* The planes in hand are enough for a slight nudge. */
    vec3s nudged = *at;
    if (solve_free(&context->contacts, &nudged) &&
        within(nudged, *at, glm_min(limit, TANGENT_SPAN))) {
        *at = nudged;
        return true;
    }
    float reach = glm_min(limit, max_substep(context));
    vec3s taken_at = *at;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        vec3s found = *at;
        if (!collect_planes(context, taken_at, reach) || !solve_free(&context->contacts, &found))
            return false;
        vec3s onward = glms_vec3_sub(found, taken_at);
        float distance = glms_vec3_norm(onward);
        if (distance > reach) {
            taken_at = vec3_add_scaled(taken_at, onward, reach / distance);
            if (glms_vec3_distance(taken_at, *at) > limit + reach) return false;
        } else if (round < 2 && touches_stale_tangent(context, found, taken_at)) {
            taken_at = found;
        } else {
            if (glms_vec3_distance(found, *at) > limit) return false;
            *at = found;
            return true;
        }
    }
    return false;
}

static bool depenetrate_with_skin(MoveContext *context, float skin, vec3s *at, float limit) {
    float before = context->skin;
    context->skin = skin;
    if (!depenetrate(context, at, limit)) {
        context->skin = before;
        return false;
    }
    context->motor->tight = skin < SKIN;
    return true;
}

bool depenetrate_or_drop_skin(MoveContext *context, vec3s *at, float limit) {
    return depenetrate_with_skin(context, SKIN, at, limit) ||
           depenetrate_with_skin(context, TIGHT_SKIN, at, limit);
}

void regain_skin(MoveContext *context) {
    vec3s at = glms_vec3_zero();
    /* Only a move straight off one surface, which will not be seen. */
    if (depenetrate_with_skin(context, SKIN, &at, SKIN - TIGHT_SKIN + TOUCH))
        context_advance(context, at);
}
