#include "motor/move/depenetrate.h"

#include "motor/move/contacts.h"

/* Enough for a push of twice the radius, a substep at a time. */
#define MAX_ITERATIONS 8

/* After this many, a solution on a stale tangent is accepted. It is free, if not the nearest. */
#define MAX_REFINEMENTS 2

static bool satisfies_planes(const MoveContext *context, vec3s position, float tolerance) {
    /* A tick's separating planes are built from where the shape is, so what they let pass would add
     * up from tick to tick. */
    float for_characters = context->live_grid ? tolerance : SOLVER_TOLERANCE;
    EACH_CONTACT(contact, context->contacts) {
        if (separation_at(contact, position) < -(contact->body ? tolerance : for_characters))
            return false;
    }
    return true;
}

bool is_free(MoveContext *context, vec3s position, float tolerance) {
    return collect_planes(context, position, CONTACT_MARGIN) &&
           satisfies_planes(context, position, tolerance);
}

bool depenetrate(MoveContext *context, vec3s *position, float limit) {
    const vec3s start = *position;
    if (!collect_planes(context, start, CONTACT_MARGIN)) return false;
    if (satisfies_planes(context, start, NUDGE_TOLERANCE)) return true;
    /* Most overlaps are slight. Only a deeper one is worth the planes of a wider margin. */
    float widest = glm_min(limit, max_substep(context)), margin = glm_min(CONTACT_MARGIN, widest);
    vec3s guess = start;
    for (int i = 0; i <= MAX_ITERATIONS; i++) {
        vec3s solution = start;
        if (!solve_free(&context->contacts, &solution)) return false;
        vec3s onward = glms_vec3_sub(solution, guess);
        float distance = glms_vec3_norm(onward);
        if (distance <= margin &&
            (i > MAX_REFINEMENTS || !touches_stale_tangent(context, solution, guess))) {
            if (!within(solution, start, limit)) return false;
            *position = solution;
            return true;
        }
        /* A substep at a time, so that the axis stays on its side of each surface. */
        guess = distance <= margin ? solution : vec3_add_scaled(guess, onward, margin / distance);
        margin = widest;
        if (!within(guess, start, limit + margin) || !collect_planes(context, guess, margin))
            return false;
    }
    return false;
}

static bool depenetrate_with_skin(MoveContext *context, float skin, vec3s *position, float limit) {
    float before = context->skin;
    context->skin = skin;
    if (!depenetrate(context, position, limit)) {
        context->skin = before;
        return false;
    }
    context->motor->tight = skin < SKIN;
    return true;
}

bool depenetrate_or_drop_skin(MoveContext *context, vec3s *position, float limit) {
    return depenetrate_with_skin(context, SKIN, position, limit) ||
           depenetrate_with_skin(context, TIGHT_SKIN, position, limit);
}

bool drop_skin(MoveContext *context) {
    float before = context->skin;
    context->skin = TIGHT_SKIN;
    if (is_free(context, glms_vec3_zero(), SOLVER_TOLERANCE)) return context->motor->tight = true;
    context->skin = before;
    return false;
}

void regain_skin(MoveContext *context) {
    vec3s position = glms_vec3_zero();
    /* Only a move straight off one surface, which will not be seen. */
    if (depenetrate_with_skin(context, SKIN, &position, SKIN - TIGHT_SKIN + TOUCH))
        context_advance(context, position);
}
