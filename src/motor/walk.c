#include "motor/walk.h"

#include "motor/velocity.h"

/* A character at rest is not moved by less than this. */
#define REST_TOLERANCE 2e-3f

/* How far a character is pressed down to learn whether steep faces hold it. */
#define PRESS 1e-3f

#define MAX_ROUNDS 5

/* Of a stride's gain on its target, as a share of that of the nearest place. */
#define MIN_GAIN 0.6f

bool rests_on_stale_tangent(const Mover *mover, vec3s at, vec3s taken_at) {
    vec3s shift = glms_vec3_sub(at, taken_at);
    float shift_squared = glms_vec3_norm2(shift);
    if (shift_squared < TANGENT_SPAN * TANGENT_SPAN) return false;
    EACH_CONTACT(contact, mover->contacts) {
        if (contact->on_face || slack_at(contact, at) > TOUCH) continue;
        float along = glms_vec3_dot(shift, contact->normal);
        if (shift_squared - along * along > TANGENT_SPAN * TANGENT_SPAN) return true;
    }
    return false;
}

void refuse_high_edges(Mover *mover) {
    const Motor *motor = mover->motor;
    EACH_CONTACT(contact, mover->contacts) {
        if (mover_within_step(mover, contact) || !contact->floor ||
            glms_vec3_dot(contact->normal, contact->face) > 0.9999f)
            continue;
        /* The crest of a ramp is above the footing, but not above the ramp. */
        vec3s ground = mover_local(mover, point_offset(motor->position, motor->ground.point));
        float above_ground = glms_vec3_dot(mover_local(mover, motor->ground.normal),
                                           glms_vec3_sub(contact->point, ground));
        contact->floor = above_ground <= motor->params.step_height;
    }
}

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

static bool find_crease(const Mover *mover, vec3s target, float lowest, Contact *floor) {
    bool found = false;
    EACH_CONTACT(a, mover->contacts) {
        if (!may_form_crease(mover, a)) continue;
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

static bool has_floor_above(const Mover *mover, vec3s target, float lowest) {
    target.y = lowest;
    EACH_CONTACT(contact, mover->contacts) {
        if (contact->floor && slack_at(contact, target) < 0) return true;
    }
    return false;
}

static const Contact *touched_floor(const Mover *mover, vec3s at) {
    EACH_CONTACT(contact, mover->contacts) {
        if (contact->floor && slack_at(contact, at) < TOUCH) return contact;
    }
    return NULL;
}

static bool solve_on(const Mover *mover, const Contact *base, vec3s target, Place *place) {
    const Contact *floor = solve_level(&mover->contacts, base, &target);
    if (!floor) return false;
    if (!floor->floor) floor = touched_floor(mover, target);
    *place = (Place){.at = target, .supported = floor != NULL};
    if (floor) place->support = *floor;
    return true;
}

/* Solves against the planes in hand, on a floor no more than `sink` below the target. With no such
 * floor, or a `sink` of 0, it goes no lower than it started. */
static bool slide_once(Mover *mover, vec3s target, float sink, Place *place) {
    float lowest = target.y - sink - TOUCH;
    bool floored = has_floor_above(mover, target, lowest);
    Contact base = level_at(0);
    bool solved = solve_on(mover, floored && sink > 0 ? NULL : &base, target, place);
    if (solved && place->supported && !was_pushed(place->at, target)) return true;
    Place creased;
    if (find_crease(mover, target, lowest, &base) && solve_on(mover, &base, target, &creased) &&
        creased.support.triangle == WEDGE) {
        *place = creased;
        return true;
    }
    return solved;
}

static bool within(vec3s a, vec3s b, float distance) {
    return glms_vec3_norm2(glms_vec3_sub(a, b)) <= distance * distance;
}

/* Planes taken at the start always admit the start, so this makes what progress it safely can. It
 * goes no lower, as sinking to a floor could push it off what it stands on. */
static Place slide_from_start(Mover *mover, vec3s target, float reach) {
    Place place = {0};
    if (!mover_probe(mover, place.at, 2 * reach)) return place;
    refuse_high_edges(mover);
    EACH_CONTACT(contact, mover->contacts) contact->gap = glm_max(contact->gap, 0);
    if (!slide_once(mover, target, 0, &place)) return place;
    /* Every place on the way there is free too. */
    float too_far = glms_vec3_norm(place.at) / (2 * reach);
    float too_long =
        sqrtf(dot_level(place.at, place.at)) / (sqrtf(dot_level(target, target)) + TOUCH);
    float gain = dot_level(place.at, target);
    float overshoot = gain > 0 ? MIN_GAIN * dot_level(place.at, place.at) / gain : 0;
    float excess = glm_max(glm_max(too_far, too_long), overshoot);
    if (excess > 1) place = (Place){.at = glms_vec3_divs(place.at, excess)};
    return place;
}

static bool is_held_by_step(const Mover *mover, vec3s at, vec3s target) {
    target.y = at.y;
    EACH_CONTACT(contact, mover->contacts) {
        if (contact->floor) continue;
        float slack = slack_at(contact, at);
        bool holds = slack < TOUCH || (slack < SKIN && slack_at(contact, target) < 0);
        if (holds && may_be_step(mover, contact)) return true;
    }
    return false;
}

/* A push may shorten a stride and turn it aside, but not lengthen it. The nearest place to the
 * target also gains on it in proportion to how far it goes, and one that does not has overshot. */
static bool is_fair(vec3s at, vec3s target) {
    float length = sqrtf(dot_level(target, target)), made_squared = dot_level(at, at);
    if (made_squared < 25 * TOUCH * TOUCH) return true;
    return made_squared <= (length + 2 * TOUCH) * (length + 2 * TOUCH) &&
           dot_level(at, target) >= MIN_GAIN * made_squared - SOLVER_TOLERANCE * length;
}

/* Where a stride will end if it meets the same wall as the last one did. */
static vec3s first_guess(const Mover *mover, vec3s target) {
    if (!mover->motor->touching_wall) return target;
    vec3s wall = mover_local(mover, mover->motor->wall_normal);
    float depth = glm_min(glms_vec3_dot(wall, target), 0);
    return vec3_add_scaled(target, wall, -depth);
}

static bool takes_step(Mover *mover, vec3s target, float reach, Place *place) {
    Place stepped = *place;
    if (!step_up(mover, target, reach, &stepped) || !is_fair(stepped.at, target) ||
        !gains(stepped.at, target))
        return false;
    *place = stepped;
    return true;
}

/* Takes planes where the stride should end, and again wherever they put it, until they agree. */
static bool slide(Mover *mover, vec3s target, float reach, float sink, bool *tried_step,
                  Place *place) {
    vec3s taken_at = first_guess(mover, target);
    for (int round = 0; round < MAX_ROUNDS; round++) {
        if (!mover_probe(mover, taken_at, REACH_MARGIN)) return false;
        refuse_high_edges(mover);
        if (!slide_once(mover, target, sink, place)) return false;
        bool pushed = was_pushed(place->at, target);
        if (pushed && !*tried_step && is_held_by_step(mover, place->at, target)) {
            *tried_step = true;
            if (takes_step(mover, target, reach, place)) return true;
        } else if (within(place->at, taken_at, REACH_MARGIN) &&
                   (round >= 2 || !rests_on_stale_tangent(mover, place->at, taken_at))) {
            return !pushed || is_fair(place->at, target);
        }
        /* Further than this, the axis could be beyond a surface. */
        if (!within(place->at, glms_vec3_zero(), 2 * mover_max_stride(mover))) return false;
        taken_at = place->at;
    }
    return false;
}

static void find_way(Mover *mover, vec3s target, float reach, float snap, Place *place) {
    bool tried_step = false;
    if (slide(mover, target, reach, glm_min(MAX_SINK, snap + PRESS), &tried_step, place)) return;
    *place = (Place){0};
    if (!tried_step && takes_step(mover, target, reach, place)) return;
    tried_step = true;
    if (!slide(mover, target, reach, 0, &tried_step, place))
        *place = slide_from_start(mover, target, reach);
    /* These answer a slightly different question, so a slight gain by them may be lost on the next
     * tick. */
    if (dot_level(place->at, target) < 0.01f * dot_level(target, target)) *place = (Place){0};
}

static void find_ground(Mover *mover, float snap, float reach, Place *place) {
    if (place->supported || step_down(mover, snap, reach, place)) return;
    place->supported = mover_probe(mover, place->at, REACH_MARGIN) &&
                       find_wedge(mover, place->at, &place->support);
}

static void arrive(Mover *mover, const Place *place) {
    mover_note_wall(mover, place->at);
    if (place->supported)
        mover_stand(mover, &place->support, place->at);
    else
        motor_leave_ground(mover->motor);
}

bool is_rebound(const Mover *mover, vec3s at) {
    const Motor *motor = mover->motor;
    float dt = (float)motor->derived.dt,
          slight = glm_min(2 * motor->params.acceleration * dt, 1) * dt;
    if (mover->steered && dot_level(at, at) < slight * slight)
        return dot_level(at, mover_local(mover, velocity_wanted(motor))) < 0;
    return false;
}

static bool is_alone(const Mover *mover) { return mover->fences.count == 0 && !mover->live; }

/* Pressing on in a dead end asks the same question on every tick. */
static bool is_known_to_be_blocked(const Mover *mover, vec3s stride) {
    const MotorCache *cache = &mover->motor->cache;
    return cache->resting && glms_vec3_eqv(stride, cache->blocked) && is_alone(mover);
}

/* Whether a stride leaves the ground only for a steep face that would return it. */
static bool would_slide_back(const Mover *mover, vec3s at, vec3s stride) {
    if (!mover->motor->params.use_gravity) return false;
    vec3s way = vec3_unit_or(vec3_of(stride.x, 0, stride.z), glms_vec3_zero());
    EACH_CONTACT(contact, mover->contacts) {
        if (contact->body && contact->normal.y > 0.3f && slack_at(contact, at) < PRESS &&
            glms_vec3_dot(contact->normal, way) <
                -0.7f * sqrtf(dot_level(contact->normal, contact->normal)))
            return true;
    }
    return false;
}

bool walk_stride(Mover *mover, vec3s stride, float snap, vec3s *push) {
    MotorCache *cache = &mover->motor->cache;
    if (is_known_to_be_blocked(mover, stride)) return false;
    float reach = glms_vec3_norm(stride) + REACH_MARGIN;
    Place place;
    find_way(mover, stride, reach, snap, &place);
    *push = vec3_of(place.at.x - stride.x, 0, place.at.z - stride.z);
    if (was_pushed(place.at, stride)) {
        bool blocked = !gains(place.at, stride);
        if (blocked && cache->resting && is_alone(mover)) cache->blocked = stride;
        if (blocked || is_rebound(mover, place.at)) {
            walk_in_place(mover, snap);
            return false;
        }
    }
    find_ground(mover, snap, reach, &place);
    if (!place.supported && was_pushed(place.at, stride) &&
        would_slide_back(mover, place.at, stride)) {
        walk_in_place(mover, snap);
        return false;
    }
    arrive(mover, &place);
    mover_advance(mover, place.at);
    return true;
}

static bool is_opposed(const Mover *mover, const Contact *support) {
    EACH_CONTACT(contact, mover->contacts) {
        if (contact->gap < PRESS && dot_level(contact->normal, support->normal) < 0) return true;
    }
    return false;
}

/* A perch or wedge that a stride has ended on holds the character for as long as it is there. */
static bool keeps_hold(const Mover *mover) {
    const Ground *ground = &mover->motor->ground;
    if (ground->hold == HOLD_FLOOR || !ground->body) return false;
    vec3s point = mover_local(mover, point_offset(mover->motor->position, ground->point));
    EACH_CONTACT(contact, mover->contacts) {
        if (contact->body == ground->body && contact->gap < PRESS &&
            contact->normal.y > MIN_SUPPORT_Y / 2 && within(contact->point, point, REACH_MARGIN))
            return ground->hold == HOLD_PERCH || is_opposed(mover, contact);
    }
    return false;
}

static bool same_ground(const Ground *a, const Ground *b) {
    return a->kind == b->kind && a->hold == b->hold && a->body == b->body &&
           a->point.x == b->point.x && a->point.y == b->point.y && a->point.z == b->point.z &&
           glms_vec3_eqv(a->normal, b->normal);
}

/* Where a character that makes no stride belongs. False if it is to keep the hold that it has. */
static bool find_rest(Mover *mover, float snap, Place *place) {
    *place = slide_from_start(mover, glms_vec3_zero(), REACH_MARGIN / 2);
    if (!place->supported && keeps_hold(mover)) return false;
    if (!place->supported) *place = (Place){0};
    find_ground(mover, snap, REACH_MARGIN, place);
    if (within(place->at, glms_vec3_zero(), REST_TOLERANCE)) place->at = glms_vec3_zero();
    return true;
}

/* Gives whether it stayed where it was, with no help from other characters. */
static bool come_to_rest(Mover *mover, float snap) {
    size_t fence_count = mover->fences.count;
    const struct Grid *live = mover->live;
    mover->fences.count = 0;
    mover->live = NULL;
    Place place;
    bool changes = find_rest(mover, snap, &place);
    bool stays = !changes || (place.supported && glms_vec3_norm2(place.at) == 0);
    mover->fences.count = fence_count;
    mover->live = live;
    if (!stays && !is_alone(mover)) changes = find_rest(mover, snap, &place);
    if (changes)
        arrive(mover, &place);
    else
        mover_note_wall(mover, glms_vec3_zero());
    if (changes && !stays) mover_advance(mover, place.at);
    return stays;
}

void walk_in_place(Mover *mover, float snap) {
    Motor *motor = mover->motor;
    if (motor->cache.resting || motor->cache.stood) return;
    Ground before = motor->ground;
    float footing = motor->footing;
    bool touching_wall = motor->touching_wall;
    vec3s wall_normal = motor->wall_normal;
    motor->cache.blocked = glms_vec3_fill(NAN);
    motor->cache.resting = come_to_rest(mover, snap) && same_ground(&before, &motor->ground) &&
                           footing == motor->footing && touching_wall == motor->touching_wall &&
                           glms_vec3_eqv(wall_normal, motor->wall_normal);
}
