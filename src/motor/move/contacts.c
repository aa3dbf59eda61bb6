#include "motor/move/contacts.h"

#include "motor/move/character_planes.h"
#include "motor/move/contact_filter.h"

/* A surface that is deeper in a capsule than this fraction of its radius gives no reliable normal.
 */
#define MAX_DEPTH 0.98f

static bool collect_for_capsule(MoveContext *context, const Capsule *capsule, vec3s position,
                                float margin) {
    Contacts *contacts = &context->contacts;
    size_t first = contacts->count;
    float max_separation = context->skin + margin;
    Capsule *region = &context->query.region;
    for (int i = 0; i < 3; i++) {
        region->a.raw[i] = capsule->a.raw[i] + position.raw[i];
        region->b.raw[i] = capsule->b.raw[i] + position.raw[i];
    }
    region->radius = capsule->radius + max_separation;
    if (!context_gather(context)) return false;
    region->radius = capsule->radius;
    if (!had_memory(context, nearby_planes(context->nearby, region, max_separation, contacts)))
        return false;
    filter_planes(context, first, position, capsule->radius);
    bool reliable = true;
    for (Contact *c = contacts->items + first; c < contacts->items + contacts->count; c++) {
        reliable &= c->separation > -MAX_DEPTH * capsule->radius;
        c->separation -= context->skin + glms_vec3_dot(c->normal, position);
        c->floor = is_walkable(context, c->normal);
    }
    return reliable;
}

bool add_separating_planes(MoveContext *context) {
    Contacts *contacts = &context->contacts;
    if (!had_memory(context, array_reserve(contacts, contacts->count + context->separating.count)))
        return false;
    for (const SeparatingPlane *plane = context->separating.items;
         plane < context->separating.items + context->separating.count; plane++) {
        Contact *contact = &contacts->items[contacts->count++];
        const Capsule *capsule = &context->capsules[plane->capsule];
        vec3s normal = to_local(context, plane->normal);
        contact->normal = normal;
        contact->face = normal;
        contact->separation = plane->offset + glm_min(glms_vec3_dot(normal, capsule->a),
                                                      glms_vec3_dot(normal, capsule->b));
        contact->point = to_local(context, plane->point);
        contact->body = 0;
        contact->triangle = plane->character;
        contact->on_face = true;
        contact->floor = false;
    }
    return true;
}

/* Ground that has risen into a crushed character still holds it up, at the height that it has. */
static void add_penetrating_ground(MoveContext *context, vec3s position) {
    const vec3s up = vec3_of(0, 1, 0);
    Contact floor = {.normal = up,
                     .point = vec3_of(position.x, -context->skin, position.z),
                     .face = up,
                     .body = context->penetrating_ground,
                     .on_face = true,
                     .floor = true};
    had_memory(context, array_push(&context->contacts, floor));
}

bool collect_planes(MoveContext *context, vec3s position, float margin) {
    context->contacts.count = 0;
    bool reliable = true;
    for (int i = 0; i < context->motor->shape.count; i++)
        reliable &= collect_for_capsule(context, &context->capsules[i], position, margin);
    if (context->penetrating_ground && context->moving_bodies == MOVING_BODIES_YIELD)
        add_penetrating_ground(context, position);
    if (context->live_grid) character_planes_around(context, position, margin);
    return (!context->separating.count || add_separating_planes(context)) && reliable;
}
