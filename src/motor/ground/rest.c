#include "motor/ground/rest.h"

#include "motor/ground/slide.h"
#include "motor/ground/step.h"

/* A character at rest is not moved by less than this. */
#define REST_TOLERANCE 2e-3f

/* How much steeper, as a cosine, a curved floor can be than the tangent that a stride ended on. */
#define TANGENT_ERROR 0.02f

/* Whether another face is touched, with which a steep one can make a wedge. */
static bool has_partner(const Mover *mover, const Contact *support) {
    EACH_CONTACT(contact, mover->contacts) {
        if (contact->gap < PRESS && glms_vec3_dot(contact->normal, support->normal) < 0.9f)
            return true;
    }
    return false;
}

static bool still_holds(const Mover *mover, const Contact *contact) {
    const Motor *motor = mover->motor;
    if (motor->ground.hold == HOLD_FLOOR)
        return !contact->on_face && contact->normal.y > motor->derived.min_floor_y - TANGENT_ERROR;
    return motor->ground.hold == HOLD_PERCH || has_partner(mover, contact);
}

/* A perch, wedge or curved floor that a stride has ended on holds the character for as long as it
 * is there. */
static bool keeps_hold(const Mover *mover) {
    const Ground *ground = &mover->motor->ground;
    if (!ground->body) return false;
    vec3s point = mover_local(mover, point_offset(mover->motor->position, ground->point));
    /* The sides of a crack may be all but upright. */
    float min_y = ground->hold == HOLD_WEDGE ? 0 : MIN_SUPPORT_Y / 2;
    EACH_CONTACT(contact, mover->contacts) {
        if (contact->body == ground->body && contact->gap < PRESS && contact->normal.y > min_y &&
            within(contact->point, point, REACH_MARGIN) && still_holds(mover, contact))
            return true;
    }
    return false;
}

static bool same_ground(const Ground *a, const Ground *b) {
    return a->kind == b->kind && a->hold == b->hold && a->body == b->body &&
           a->point.x == b->point.x && a->point.y == b->point.y && a->point.z == b->point.z &&
           vec3_equal(a->normal, b->normal);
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
                           vec3_equal(wall_normal, motor->wall_normal);
}
