#include "motor/ground/wedge.h"

#include "motor/ground/place.h"

bool wedge_of(const Mover *mover, vec3s at, vec3s push, Contact *floor) {
    vec3s normal = vec3_unit_or(push, glms_vec3_zero());
    if (!mover_walkable(mover, normal)) return false;
    const Contact *best = NULL;
    int touched = 0;
    bool on_character = false;
    EACH_CONTACT(contact, mover->contacts) {
        if (slack_at(contact, at) > TOUCH) continue;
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

bool find_wedge(const Mover *mover, vec3s at, Contact *floor) {
    vec3s pressed = vec3_of(at.x, at.y - PRESS, at.z), held = pressed;
    return solve_free(&mover->contacts, &held) &&
           wedge_of(mover, held, glms_vec3_sub(held, pressed), floor);
}

/* The floor along the crease between two steep planes, if that is walkable. It is a blend of the
 * two, so it forbids nothing that they allow. */
static bool crease_floor(const Mover *mover, const Contact *a, const Contact *b, Contact *floor) {
    float cosine = glms_vec3_dot(a->normal, b->normal);
    float of_a = a->normal.y - cosine * b->normal.y, of_b = b->normal.y - cosine * a->normal.y;
    if (of_a < 1e-3f || of_b < 1e-3f) return false;
    vec3s blend = vec3_add_scaled(glms_vec3_scale(a->normal, of_a), b->normal, of_b);
    float length = glms_vec3_norm(blend);
    /* Raised a little, as the crease itself has no width. */
    *floor = (Contact){.normal = glms_vec3_divs(blend, length),
                       .gap = (a->gap * of_a + b->gap * of_b) / length - SOLVER_TOLERANCE,
                       .point = (a->normal.y > b->normal.y ? a : b)->point,
                       .body = (a->normal.y > b->normal.y ? a : b)->body,
                       .triangle = WEDGE,
                       .on_face = true,
                       .floor = true};
    return mover_walkable(mover, floor->normal);
}

/* A high edge is left out, or a wall beside it would make a way up. */
static bool may_form_crease(const Mover *mover, const Contact *contact) {
    return contact->body && !contact->floor && !mover_walkable(mover, contact->normal) &&
           (contact->on_face || contact->normal.y < MIN_SUPPORT_Y ||
            mover_within_step(mover, contact));
}

bool find_crease(const Mover *mover, vec3s target, float lowest, Contact *floor) {
    bool found = false, any_leans_back = false;
    int tried = 0;
    /* Upright walls, which are most walls, have no floor between them. */
    EACH_CONTACT(contact, mover->contacts) {
        any_leans_back |= (contact->normal.y > 5e-4f) & !mover_walkable(mover, contact->normal);
    }
    if (!any_leans_back) return false;
    EACH_CONTACT(a, mover->contacts) {
        if (!may_form_crease(mover, a)) continue;
        if (tried++ == MAX_PAIRED) break;
        for (const Contact *b = mover->contacts.items; b < a; b++) {
            Contact crease;
            if (!may_form_crease(mover, b) || !crease_floor(mover, a, b, &crease) ||
                floor_height(&crease, target) <= lowest)
                continue;
            lowest = floor_height(&crease, target);
            *floor = crease;
            found = true;
        }
    }
    return found;
}
