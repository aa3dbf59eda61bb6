#include "motor/move/contact_filter.h"

const Body *moving_body_of(const MoveContext *context, const Contact *contact) {
    const Space *space = context->space;
    const Body *body = space_has_moving_bodies(space) ? space_find(space, contact->body) : NULL;
    return body && body_is_awake(body) ? body : NULL;
}

void remove_passable(const MoveContext *context, Contacts *contacts, size_t first) {
    size_t kept = first;
    for (size_t i = first; i < contacts->count; i++)
        if (!body_set_has(&context->passable, contacts->items[i].body))
            contacts->items[kept++] = contacts->items[i];
    contacts->count = kept;
}

/* Moves back one moving body's planes, from `first` up to `end`, so that the shape may stay as deep
 * in it as it is. Their separations are still as collected at `position`. */
static void yield_to_body(const MoveContext *context, Contact *first, const Contact *end,
                          vec3s position) {
    /* The seams in a face may be as deep in the shape as the face is, or they would be walls. */
    float depth = 0;
    for (const Contact *c = first; c < end; c++)
        if (c->on_face)
            depth =
                glm_max(depth, context->skin + glms_vec3_dot(c->normal, position) - c->separation);
    for (Contact *c = first; c < end; c++) {
        float touching = context->skin + glms_vec3_dot(c->normal, position);
        c->separation = glm_max(c->separation + (c->on_face ? 0 : depth), touching);
    }
}

void relax_moving_bodies(MoveContext *context, size_t first, vec3s position, float radius) {
    Contacts *contacts = &context->contacts;
    remove_passable(context, contacts, first);
    Contact *kept = contacts->items + first;
    for (const Contact *c = kept; c < contacts->items + contacts->count; c++) {
        bool ignored =
            context->moving_bodies == MOVING_BODIES_IGNORED ||
            (c->separation < -AXIS_DEPTH * radius && body_set_has(&context->penetrating, c->body));
        if (!ignored || !moving_body_of(context, c)) *kept++ = *c;
    }
    contacts->count = (size_t)(kept - contacts->items);
    for (Contact *run = contacts->items + first, *end = run; run < kept; run = end) {
        while (end < kept && end->body == run->body) end++;
        if (body_set_has(&context->penetrating, run->body))
            yield_to_body(context, run, end, position);
    }
}
