#include "motor/ground/wedge.h"

#include "motor/ground/place.h"

bool wedge_of(const MoveContext *context, vec3s at, vec3s push, Contact *floor) {
    vec3s normal = vec3_unit_or(push, glms_vec3_zero());
    if (!is_walkable(context, normal)) return false;
    const Contact *best = NULL;
    int touched = 0;
    bool on_character = false;
    EACH_CONTACT(contact, context->contacts) {
        if (separation_at(contact, at) > TOUCH) continue;
        touched++;
        on_character |= !contact->body;
        if (!best || contact->normal.y > best->normal.y) best = contact;
    }
    if (touched < 2) return false;
    *floor = (Contact){.normal = normal,
                       .point = best->point,
                       .body = on_character ? 0 : best->body,
                       .triangle = WEDGE,
                       .on_face = true,
                       .floor = true};
    return true;
}

bool find_wedge(const MoveContext *context, vec3s at, Contact *floor) {
    vec3s pressed = vec3_of(at.x, at.y - PRESS, at.z), held = pressed;
    return solve_free(&context->contacts, &held) &&
           wedge_of(context, held, glms_vec3_sub(held, pressed), floor);
}

/* The floor along the crease between two steep planes, if that is walkable. It is a blend of the
 * two, so it forbids nothing that they allow. */
static bool crease_floor(const MoveContext *context, const Contact *a, const Contact *b,
                         Contact *floor) {
    float cosine = glms_vec3_dot(a->normal, b->normal);
    float of_a = a->normal.y - cosine * b->normal.y, of_b = b->normal.y - cosine * a->normal.y;
    if (of_a < 1e-3f || of_b < 1e-3f) return false;
    vec3s blend = vec3_add_scaled(glms_vec3_scale(a->normal, of_a), b->normal, of_b);
    float length = glms_vec3_norm(blend);
    /* Raised a little, as the crease itself has no width. */
    *floor = (Contact){.normal = glms_vec3_divs(blend, length),
                       .separation = (a->separation * of_a + b->separation * of_b) / length -
                                     SOLVER_TOLERANCE,
                       .point = (a->normal.y > b->normal.y ? a : b)->point,
                       .body = (a->normal.y > b->normal.y ? a : b)->body,
                       .triangle = WEDGE,
                       .on_face = true,
                       .floor = true};
    return is_walkable(context, floor->normal);
}

/* A high edge is left out, or a wall beside it would make a way up. */
static bool may_form_crease(const MoveContext *context, const Contact *contact) {
    return contact->body && !contact->floor && !is_walkable(context, contact->normal) &&
           (contact->on_face || contact->normal.y < MIN_SUPPORT_Y ||
            is_within_step(context, contact));
}

bool find_crease(const MoveContext *context, vec3s target, float lowest, Contact *floor) {
    bool found = false, any_leans_back = false;
    int tried = 0;
    /* Upright walls, which are most walls, have no floor between them. */
    EACH_CONTACT(contact, context->contacts) {
        any_leans_back |= (contact->normal.y > 5e-4f) & !is_walkable(context, contact->normal);
    }
    if (!any_leans_back) return false;
    EACH_CONTACT(a, context->contacts) {
        if (!may_form_crease(context, a)) continue;
        if (tried++ == MAX_PAIRED) break;
        for (const Contact *b = context->contacts.items; b < a; b++) {
            Contact crease;
            if (!may_form_crease(context, b) || !crease_floor(context, a, b, &crease) ||
                plane_height_at(&crease, target) <= lowest)
                continue;
            lowest = plane_height_at(&crease, target);
            *floor = crease;
            found = true;
        }
    }
    return found;
}
