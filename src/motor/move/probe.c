#include "motor/move/probe.h"

#include "motor/move/fences.h"

/* A drop is this much thinner than the skin, so that it passes walls that the shape slides along.
 */
#define DROP_CLEARANCE 1e-4f

static bool succeeded(Mover *mover, bool had_memory) {
    mover->out_of_memory |= !had_memory;
    return had_memory;
}

static inline bool gather(Mover *mover) {
    Motor *motor = mover->motor;
    return succeeded(mover,
                     nearby_gather(mover->nearby, mover->space, &motor->nearby, &mover->query));
}

static bool gather_in(Mover *mover, Capsule region) {
    mover->query.region = region;
    return gather(mover);
}

static Capsule shifted(Capsule capsule, vec3s by) {
    return (Capsule){glms_vec3_add(capsule.a, by), glms_vec3_add(capsule.b, by), capsule.radius};
}

const Body *mover_moving_body(const Mover *mover, const Contact *contact) {
    const Space *space = mover->space;
    const Body *body = space_has_movers(space) ? space_find(space, contact->body) : NULL;
    return body && body->moving ? body : NULL;
}

/* Removes the contacts with engulfing bodies, from `first` on. */
static void pass_engulfing(const Mover *mover, Contacts *contacts, size_t first) {
    if (!mover->engulfing.count) return;
    size_t kept = first;
    for (size_t i = first; i < contacts->count; i++)
        if (!body_set_has(&mover->engulfing, contacts->items[i].body))
            contacts->items[kept++] = contacts->items[i];
    contacts->count = kept;
}

/* Eases one moving body's planes, from `first` up to `end`, so that the shape may stay as deep in
 * it as it is. Their gaps are still as taken at `at`. */
static void yield_to_body(const Mover *mover, Contact *first, const Contact *end, vec3s at) {
    /* The seams in a face may be as deep in the shape as the face is, or they would be walls. */
    float depth = 0;
    for (const Contact *c = first; c < end; c++)
        if (c->on_face) depth = glm_max(depth, mover->skin + glms_vec3_dot(c->normal, at) - c->gap);
    for (Contact *c = first; c < end; c++) {
        float touching = mover->skin + glms_vec3_dot(c->normal, at);
        c->gap = glm_max(c->gap + (c->on_face ? 0 : depth), touching);
    }
}

/* Applies `movers` to the contacts from `first` on. */
static void soften_movers(Mover *mover, size_t first, vec3s at, float radius) {
    Contacts *contacts = &mover->contacts;
    pass_engulfing(mover, contacts, first);
    Contact *kept = contacts->items + first;
    for (const Contact *c = kept; c < contacts->items + contacts->count; c++) {
        bool absent = mover->movers == MOVERS_ABSENT ||
                      (c->gap < -AXIS_DEPTH * radius && body_set_has(&mover->intruding, c->body));
        if (!absent || !mover_moving_body(mover, c)) *kept++ = *c;
    }
    contacts->count = (size_t)(kept - contacts->items);
    for (Contact *run = contacts->items + first, *end = run; run < kept; run = end) {
        while (end < kept && end->body == run->body) end++;
        if (body_set_has(&mover->intruding, run->body)) yield_to_body(mover, run, end, at);
    }
}

/* A seam low in a wall has a walkable normal, but the wall keeps the shape from ever resting on it.
 */
static void unmark_hidden_floors(Contact *first, const Contact *end, vec3s at, float min_floor_y) {
    int tried = 0;
    for (const Contact *wall = first; wall < end; wall++) {
        if (wall->normal.y >= min_floor_y) continue;
        if (tried++ == MAX_PAIRED) break;
        for (Contact *edge = first; edge < end; edge++) {
            if (!edge->floor || edge->on_face) continue;
            float ahead = glms_vec3_dot(glms_vec3_sub(edge->point, wall->point), wall->normal);
            edge->floor =
                ahead > TOUCH || slack_at(edge, at) < slack_at(wall, at) + SOLVER_TOLERANCE;
        }
    }
}

bool mover_take_planes(Mover *mover, const Capsule *capsule, const vec3s *at, float max_gap) {
    Capsule *region = &mover->query.region;
    for (int i = 0; i < 3; i++) {
        region->a.raw[i] = capsule->a.raw[i] + at->raw[i];
        region->b.raw[i] = capsule->b.raw[i] + at->raw[i];
    }
    region->radius = capsule->radius + max_gap;
    if (!gather(mover)) return false;
    region->radius = capsule->radius;
    return succeeded(mover, nearby_planes(mover->nearby, region, max_gap, &mover->contacts));
}

static bool probe_capsule(Mover *mover, const Capsule *capsule, vec3s at, float reach) {
    Contacts *contacts = &mover->contacts;
    size_t first = contacts->count;
    if (!mover_take_planes(mover, capsule, &at, mover->skin + reach)) return false;
    if (mover->movers != MOVERS_SOLID) soften_movers(mover, first, at, capsule->radius);
    bool trusted = true, any_wall = false;
    for (Contact *c = contacts->items + first; c < contacts->items + contacts->count; c++) {
        trusted &= c->gap > -0.98f * capsule->radius;
        c->gap -= mover->skin + glms_vec3_dot(c->normal, at);
        c->floor = mover_walkable(mover, c->normal);
        any_wall |= !c->floor;
    }
    if (any_wall && trusted)
        unmark_hidden_floors(contacts->items + first, contacts->items + contacts->count, at,
                             mover->motor->derived.min_floor_y);
    return trusted;
}

bool mover_add_fences(Mover *mover) {
    Contacts *contacts = &mover->contacts;
    if (!succeeded(mover, array_reserve(contacts, contacts->count + mover->fences.count)))
        return false;
    for (const Fence *fence = mover->fences.items;
         fence < mover->fences.items + mover->fences.count; fence++) {
        Contact *contact = &contacts->items[contacts->count++];
        const Capsule *capsule = &mover->capsules[fence->capsule];
        vec3s normal = mover_local(mover, fence->normal);
        contact->normal = normal;
        contact->face = normal;
        contact->gap = fence->offset + glm_min(glms_vec3_dot(normal, capsule->a),
                                               glms_vec3_dot(normal, capsule->b));
        contact->point = mover_local(mover, fence->point);
        contact->body = 0;
        contact->triangle = fence->character;
        contact->on_face = true;
        contact->floor = false;
    }
    return true;
}

/* Ground that has risen into a crushed character still holds it up, at the height that it has. */
static void add_sunken_floor(Mover *mover, vec3s at) {
    const vec3s up = vec3_of(0, 1, 0);
    Contact floor = {
        up,           0, vec3_of(at.x, -mover->skin, at.z), up, mover->sunk_in, .on_face = true,
        .floor = true};
    succeeded(mover, array_push(&mover->contacts, floor));
}

bool mover_probe(Mover *mover, vec3s at, float reach) {
    mover->contacts.count = 0;
    bool trusted = true;
    for (int i = 0; i < mover->motor->shape.count; i++)
        trusted &= probe_capsule(mover, &mover->capsules[i], at, reach);
    if (mover->sunk_in && mover->movers == MOVERS_YIELDING) add_sunken_floor(mover, at);
    if (mover->live) fences_around(mover, at, reach);
    return mover_add_fences(mover) && trusted;
}

void mover_drop_sphere(Mover *mover, vec3s at, float radius, float above, float below) {
    radius += mover->skin - DROP_CLEARANCE;
    mover->rests.count = 0;
    Capsule region = {vec3_of(at.x, at.y - below, at.z), vec3_of(at.x, at.y + above, at.z), radius};
    if (gather_in(mover, region))
        succeeded(mover, nearby_drop(mover->nearby, at, radius, -above, below, &mover->rests));
    pass_engulfing(mover, &mover->rests, 0);
    EACH_CONTACT(rest, mover->rests) rest->gap = at.y - rest->gap;
}

static void drop_capsule(Mover *mover, Capsule capsule, vec3s at, float above, float below) {
    float fall = above + below;
    capsule.radius += mover->skin - DROP_CLEARANCE;
    Capsule region = shifted(capsule, vec3_of(at.x, at.y + above - fall / 2, at.z));
    region.radius += fall / 2;
    Capsule raised = shifted(capsule, vec3_of(at.x, at.y + above, at.z));
    Contacts *rests = &mover->rests;
    size_t first = rests->count, kept = first;
    if (gather_in(mover, region))
        succeeded(mover, nearby_sweep(mover->nearby, raised, vec3_of(0, -1, 0), fall, rests));
    pass_engulfing(mover, rests, first);
    for (size_t i = first; i < rests->count; i++) {
        if (rests->items[i].gap <= 0) continue; /* it would rest higher still */
        rests->items[kept] = rests->items[i];
        rests->items[kept++].gap = at.y + above - rests->items[i].gap;
    }
    rests->count = kept;
}

void mover_drop(Mover *mover, vec3s at, float above, float below) {
    if (mover->erect) {
        Capsule capsule = mover->capsules[0];
        mover_drop_sphere(mover, glms_vec3_add(at, capsule.a), capsule.radius, above, below);
        EACH_CONTACT(rest, mover->rests) rest->gap -= capsule.a.y;
        return;
    }
    mover->rests.count = 0;
    for (int i = 0; i < mover->motor->shape.count; i++)
        drop_capsule(mover, mover->capsules[i], at, above, below);
}

bool mover_sphere_is_clear(Mover *mover, vec3s center, float radius) {
    Capsule sphere = {center, center, radius + mover->skin - DROP_CLEARANCE};
    mover->rests.count = 0;
    if (!gather_in(mover, sphere) ||
        !succeeded(mover, nearby_planes(mover->nearby, &sphere, -TOUCH, &mover->rests)))
        return false;
    pass_engulfing(mover, &mover->rests, 0);
    return mover->rests.count == 0;
}

vec3s mover_tread_normal(const Mover *mover, const Contact *support) {
    if (support->on_face) return support->floor ? support->normal : vec3_of(0, 1, 0);
    vec3s best = vec3_of(0, 1, 0);
    float most = -1;
    EACH_CONTACT(other, mover->contacts) {
        if (!mover_on_tread(mover, other) || !other->body ||
            glms_vec3_norm2(glms_vec3_sub(other->point, support->point)) > 1e-6f)
            continue;
        vec3s face = other->face.y < 0 ? glms_vec3_negate(other->face) : other->face;
        float agreement = glms_vec3_dot(face, support->normal);
        if (agreement > most) most = agreement, best = face;
    }
    if (most > -1 || !mover_on_tread(mover, support)) return best;
    return support->face.y < 0 ? glms_vec3_negate(support->face) : support->face;
}

void mover_stand(Mover *mover, const Contact *support, vec3s at) {
    Motor *motor = mover->motor;
    motor->ground =
        (Ground){GROUND_WALKABLE, support->body,
                 point_add(mover->query.frame.origin, mover_world(mover, support->point)),
                 mover_world(mover, mover_tread_normal(mover, support)),
                 !support->floor              ? HOLD_PERCH
                 : support->triangle == WEDGE ? HOLD_WEDGE
                                              : HOLD_FLOOR};
    float height = support->floor ? glms_vec3_dot(mover->rise, support->point) : motor->footing;
    mover_set_footing(mover, height - glms_vec3_dot(mover->rise, at));
}

void mover_note_wall(Mover *mover, vec3s at) {
    Motor *motor = mover->motor;
    float nearest = WALL_RANGE;
    motor->touching_wall = false;
    EACH_CONTACT(contact, mover->contacts) {
        if (contact->floor || !contact->body || contact->normal.y < -0.7f) continue;
        float slack = slack_at(contact, at);
        bool underfoot =
            !contact->on_face && motor_grounded(motor) && mover_within_step(mover, contact);
        if (slack >= WALL_RANGE || underfoot) continue;
        if (mover_moving_body(mover, contact)) body_set_add(&mover->moving_walls, contact->body);
        if (slack >= nearest) continue;
        nearest = slack;
        motor->touching_wall = true;
        motor->wall_normal = mover_world(mover, contact->normal);
    }
}
