#include "motor/stages/crease.h"

#include "motor/move/ground.h"

/* Pairs are tried for at most this many steep contacts, so that the cost stays linear. A crease
 * that is missed only stops the character. */
#define MAX_PAIRED 48

/* A plane bears part of the weight in a crease only if its fraction is above this. */
#define MIN_LOAD 1e-3f

static Contact wedge_floor(vec3s normal, float separation, const Contact *flattest) {
    return (Contact){.normal = normal,
                     .separation = separation,
                     .point = flattest->point,
                     .face = normal,
                     .body = flattest->body,
                     .triangle = WEDGE,
                     .on_face = true,
                     .floor = true};
}

/* The plane that holds the line where two planes meet, and is level across that line. It is a
 * weighted sum of the two, so it forbids no position that they allow. False if they do not both
 * bear weight, or if the line is too steep to walk. */
static bool crease_between(const MoveContext *context, const Contact *a, const Contact *b,
                           Contact *floor) {
    float cosine = glms_vec3_dot(a->normal, b->normal);
    float load_a = a->normal.y - cosine * b->normal.y, load_b = b->normal.y - cosine * a->normal.y;
    if (load_a < MIN_LOAD || load_b < MIN_LOAD) return false;
    vec3s sum = vec3_add_scaled(glms_vec3_scale(a->normal, load_a), b->normal, load_b);
    float length = glms_vec3_norm(sum);
    float separation = (a->separation * load_a + b->separation * load_b) / length;
    /* Raised a little, as the line itself has no width to walk on. */
    *floor = wedge_floor(glms_vec3_divs(sum, length), separation - SOLVER_TOLERANCE,
                         a->normal.y > b->normal.y ? a : b);
    return is_walkable(context, floor->normal);
}

/* A long body may be wedged by its belly, far above its feet. */
static bool is_level_with_wedge(const MoveContext *context, const Contact *contact) {
    const Motor *motor = context->motor;
    return motor->ground.support == SUPPORT_WEDGE &&
           height_above_ground(context, contact) <= motor->params.step_height;
}

/* An edge that is too high to step onto is left out, or a wall beside it would make a way up. */
static bool may_form_crease(const MoveContext *context, const Contact *contact) {
    return contact->body && !is_walkable(context, contact->normal) &&
           (contact->on_face || contact->normal.y < MIN_SUPPORT_Y ||
            is_within_step(context, contact) || is_level_with_wedge(context, contact));
}

void add_crease_floor(MoveContext *context, vec3s target) {
    Contact highest, crease;
    float height = -INFINITY;
    int tried = 0;
    EACH_CONTACT(a, context->contacts) {
        if (!may_form_crease(context, a)) continue;
        if (tried++ == MAX_PAIRED) break;
        for (const Contact *b = context->contacts.items; b < a; b++) {
            if (may_form_crease(context, b) && crease_between(context, a, b, &crease) &&
                plane_height_at(&crease, target) > height)
                highest = crease, height = plane_height_at(&crease, target);
        }
    }
    if (height > -INFINITY) had_memory(context, array_push(&context->contacts, highest));
}

bool wedge_from_push(const MoveContext *context, vec3s position, vec3s push, Contact *floor) {
    vec3s normal = vec3_unit_or(push, glms_vec3_zero());
    if (!is_walkable(context, normal)) return false;
    const Contact *flattest = NULL;
    int touched = 0;
    bool on_character = false;
    EACH_CONTACT(contact, context->contacts) {
        if (separation_at(contact, position) > TOUCH) continue;
        touched++;
        on_character |= !contact->body;
        if (!flattest || contact->normal.y > flattest->normal.y) flattest = contact;
    }
    if (touched < 2) return false;
    *floor = wedge_floor(normal, 0, flattest);
    if (on_character) floor->body = 0;
    return true;
}

bool find_wedge(const MoveContext *context, vec3s position, Contact *floor) {
    vec3s pressed = vec3_of(position.x, position.y - SUPPORT_RANGE, position.z), held = pressed;
    return solve_free(&context->contacts, &held) &&
           wedge_from_push(context, held, glms_vec3_sub(held, pressed), floor);
}
