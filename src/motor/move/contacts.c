#include "motor/move/contacts.h"

#include "motor/move/separation.h"

/* A drop is this much thinner than the skin, so that it passes walls that the shape slides along.
 */
#define DROP_CLEARANCE 1e-4f

static bool succeeded(MoveContext *context, bool had_memory) {
    context->out_of_memory |= !had_memory;
    return had_memory;
}

static inline bool gather(MoveContext *context) {
    Motor *motor = context->motor;
    return succeeded(
        context, nearby_gather(context->nearby, context->space, &motor->nearby, &context->query));
}

static bool gather_in(MoveContext *context, Capsule region) {
    context->query.region = region;
    return gather(context);
}

static Capsule shifted(Capsule capsule, vec3s by) {
    return (Capsule){glms_vec3_add(capsule.a, by), glms_vec3_add(capsule.b, by), capsule.radius};
}

const Body *moving_body_of(const MoveContext *context, const Contact *contact) {
    const Space *space = context->space;
    const Body *body = space_has_moving_bodies(space) ? space_find(space, contact->body) : NULL;
    return body && body_is_awake(body) ? body : NULL;
}

/* Removes the contacts with passable bodies, from `first` on. */
static void remove_passable(const MoveContext *context, Contacts *contacts, size_t first) {
    if (!context->passable.count) return;
    size_t kept = first;
    for (size_t i = first; i < contacts->count; i++)
        if (!body_set_has(&context->passable, contacts->items[i].body))
            contacts->items[kept++] = contacts->items[i];
    contacts->count = kept;
}

/* Eases one moving body's planes, from `first` up to `end`, so that the shape may stay as deep in
 * it as it is. Their separations are still as taken at `at`. */
static void yield_to_body(const MoveContext *context, Contact *first, const Contact *end,
                          vec3s at) {
    /* The seams in a face may be as deep in the shape as the face is, or they would be walls. */
    float depth = 0;
    for (const Contact *c = first; c < end; c++)
        if (c->on_face)
            depth = glm_max(depth, context->skin + glms_vec3_dot(c->normal, at) - c->separation);
    for (Contact *c = first; c < end; c++) {
        float touching = context->skin + glms_vec3_dot(c->normal, at);
        c->separation = glm_max(c->separation + (c->on_face ? 0 : depth), touching);
    }
}

/* Applies `move contexts` to the contacts from `first` on. */
static void soften_movers(MoveContext *context, size_t first, vec3s at, float radius) {
    Contacts *contacts = &context->contacts;
    remove_passable(context, contacts, first);
    Contact *kept = contacts->items + first;
    for (const Contact *c = kept; c < contacts->items + contacts->count; c++) {
        bool absent =
            context->moving_bodies == MOVING_BODIES_IGNORED ||
            (c->separation < -AXIS_DEPTH * radius && body_set_has(&context->penetrating, c->body));
        if (!absent || !moving_body_of(context, c)) *kept++ = *c;
    }
    contacts->count = (size_t)(kept - contacts->items);
    for (Contact *run = contacts->items + first, *end = run; run < kept; run = end) {
        while (end < kept && end->body == run->body) end++;
        if (body_set_has(&context->penetrating, run->body)) yield_to_body(context, run, end, at);
    }
}

bool collect_capsule_planes(MoveContext *context, const Capsule *capsule, const vec3s *at,
                            float max_separation) {
    Capsule *region = &context->query.region;
    for (int i = 0; i < 3; i++) {
        region->a.raw[i] = capsule->a.raw[i] + at->raw[i];
        region->b.raw[i] = capsule->b.raw[i] + at->raw[i];
    }
    region->radius = capsule->radius + max_separation;
    if (!gather(context)) return false;
    region->radius = capsule->radius;
    return succeeded(context,
                     nearby_planes(context->nearby, region, max_separation, &context->contacts));
}

static bool probe_capsule(MoveContext *context, const Capsule *capsule, vec3s at, float reach) {
    Contacts *contacts = &context->contacts;
    size_t first = contacts->count;
    if (!collect_capsule_planes(context, capsule, &at, context->skin + reach)) return false;
    if (context->moving_bodies != MOVING_BODIES_SOLID)
        soften_movers(context, first, at, capsule->radius);
    bool trusted = true;
    for (Contact *c = contacts->items + first; c < contacts->items + contacts->count; c++) {
        trusted &= c->separation > -0.98f * capsule->radius;
        c->separation -= context->skin + glms_vec3_dot(c->normal, at);
        c->floor = is_walkable(context, c->normal);
    }
    return trusted;
}

bool add_separating_planes(MoveContext *context) {
    Contacts *contacts = &context->contacts;
    if (!succeeded(context, array_reserve(contacts, contacts->count + context->separating.count)))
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
static void add_sunken_floor(MoveContext *context, vec3s at) {
    const vec3s up = vec3_of(0, 1, 0);
    Contact floor = {.normal = up,
                     .point = vec3_of(at.x, -context->skin, at.z),
                     .face = up,
                     .body = context->penetrating_ground,
                     .on_face = true,
                     .floor = true};
    succeeded(context, array_push(&context->contacts, floor));
}

bool collect_planes(MoveContext *context, vec3s at, float reach) {
    context->contacts.count = 0;
    bool trusted = true;
    for (int i = 0; i < context->motor->shape.count; i++)
        trusted &= probe_capsule(context, &context->capsules[i], at, reach);
    if (context->penetrating_ground && context->moving_bodies == MOVING_BODIES_YIELD)
        add_sunken_floor(context, at);
    if (context->live) separate_around(context, at, reach);
    return add_separating_planes(context) && trusted;
}

void cast_sphere_down(MoveContext *context, vec3s at, float radius, float above, float below) {
    radius += context->skin - DROP_CLEARANCE;
    context->hits.count = 0;
    Capsule region = {vec3_of(at.x, at.y - below, at.z), vec3_of(at.x, at.y + above, at.z), radius};
    if (gather_in(context, region))
        succeeded(context,
                  nearby_cast_down(context->nearby, at, radius, -above, below, &context->hits));
    remove_passable(context, &context->hits, 0);
    EACH_CONTACT(hit, context->hits) {
        hit->distance -= at.y;
        hit->floor = is_walkable(context, hit->normal);
    }
}

static void drop_capsule(MoveContext *context, Capsule capsule, vec3s at, float above,
                         float below) {
    float fall = above + below;
    capsule.radius += context->skin - DROP_CLEARANCE;
    Capsule region = shifted(capsule, vec3_of(at.x, at.y + above - fall / 2, at.z));
    region.radius += fall / 2;
    Capsule raised = shifted(capsule, vec3_of(at.x, at.y + above, at.z));
    Contacts *hits = &context->hits;
    size_t first = hits->count, kept = first;
    if (gather_in(context, region))
        succeeded(context, nearby_sweep(context->nearby, raised, vec3_of(0, -1, 0), fall, hits));
    remove_passable(context, hits, first);
    for (size_t i = first; i < hits->count; i++) {
        if (hits->items[i].distance <= 0) continue; /* it would rest higher still */
        hits->items[kept] = hits->items[i];
        hits->items[kept].floor = is_walkable(context, hits->items[kept].normal);
        hits->items[kept++].distance -= at.y + above;
    }
    hits->count = kept;
}

void cast_down(MoveContext *context, vec3s at, float above, float below) {
    if (context->erect) {
        Capsule capsule = context->capsules[0];
        cast_sphere_down(context, glms_vec3_add(at, capsule.a), capsule.radius, above, below);
        EACH_CONTACT(hit, context->hits) hit->distance += capsule.a.y;
        return;
    }
    context->hits.count = 0;
    for (int i = 0; i < context->motor->shape.count; i++)
        drop_capsule(context, context->capsules[i], at, above, below);
}

bool is_sphere_free(MoveContext *context, vec3s center, float radius) {
    Capsule sphere = {center, center, radius + context->skin - DROP_CLEARANCE};
    context->hits.count = 0;
    if (!gather_in(context, sphere) ||
        !succeeded(context, nearby_planes(context->nearby, &sphere, -TOUCH, &context->hits)))
        return false;
    remove_passable(context, &context->hits, 0);
    return context->hits.count == 0;
}

vec3s ground_normal_of(const MoveContext *context, const Contact *support) {
    if (support->on_face) return support->floor ? support->normal : vec3_of(0, 1, 0);
    vec3s best = vec3_of(0, 1, 0);
    float most = -1;
    EACH_CONTACT(other, context->contacts) {
        if (!has_walkable_face(context, other) || !other->body ||
            glms_vec3_norm2(glms_vec3_sub(other->point, support->point)) > 1e-6f)
            continue;
        vec3s face = other->face.y < 0 ? glms_vec3_negate(other->face) : other->face;
        float agreement = glms_vec3_dot(face, support->normal);
        if (agreement > most) most = agreement, best = face;
    }
    if (most > -1 || !has_walkable_face(context, support)) return best;
    return support->face.y < 0 ? glms_vec3_negate(support->face) : support->face;
}

void set_ground(MoveContext *context, const Contact *support, vec3s at) {
    Motor *motor = context->motor;
    motor->ground =
        (Ground){GROUND_WALKABLE, support->body,
                 point_add(context->query.frame.origin, to_world(context, support->point)),
                 to_world(context, ground_normal_of(context, support)),
                 !support->floor              ? SUPPORT_EDGE
                 : support->triangle == WEDGE ? SUPPORT_WEDGE
                                              : SUPPORT_FLOOR};
    float height = support->floor ? glms_vec3_dot(context->rise, support->point) : motor->step_base;
    set_step_base(context, height - glms_vec3_dot(context->rise, at));
}

void set_wall(MoveContext *context, vec3s at) {
    Motor *motor = context->motor;
    float nearest = WALL_RANGE;
    motor->touching_wall = false;
    EACH_CONTACT(contact, context->contacts) {
        if (contact->floor || !contact->body || is_ceiling(contact)) continue;
        float separation = separation_at(contact, at);
        bool underfoot =
            !contact->on_face && motor_grounded(motor) && is_within_step(context, contact);
        if (separation >= WALL_RANGE || underfoot) continue;
        if (moving_body_of(context, contact)) body_set_add(&context->moving_walls, contact->body);
        if (separation >= nearest) continue;
        nearest = separation;
        motor->touching_wall = true;
        motor->wall_normal = to_world(context, contact->normal);
    }
}
