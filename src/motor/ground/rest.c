#include "motor/ground/rest.h"

#include "motor/ground/slide.h"
#include "motor/ground/step.h"

/* A character at rest is not moved by less than this. */
#define REST_TOLERANCE 2e-3f

/* How much steeper, as a cosine, a curved floor can be than the tangent that a substep ended on. */
#define TANGENT_ERROR 0.02f

/* Whether another face is touched, with which a steep one can make a wedge. */
static bool has_partner(const MoveContext *context, const Contact *support) {
    EACH_CONTACT(contact, context->contacts) {
        if (contact->separation < PRESS && glms_vec3_dot(contact->normal, support->normal) < 0.9f)
            return true;
    }
    return false;
}

static bool still_holds(const MoveContext *context, const Contact *contact) {
    const Motor *motor = context->motor;
    if (motor->ground.support == SUPPORT_FLOOR)
        return !contact->on_face && contact->normal.y > motor->derived.min_floor_y - TANGENT_ERROR;
    return motor->ground.support == SUPPORT_EDGE || has_partner(context, contact);
}

/* A perch, wedge or curved floor that a substep has ended on holds the character for as long as it
 * is there. */
static bool keeps_hold(const MoveContext *context) {
    const Ground *ground = &context->motor->ground;
    if (!ground->body) return false;
    vec3s point = to_local(context, point_offset(context->motor->position, ground->point));
    /* The sides of a crack may be all but upright. */
    float min_y = ground->support == SUPPORT_WEDGE ? 0 : MIN_SUPPORT_Y / 2;
    EACH_CONTACT(contact, context->contacts) {
        if (contact->body == ground->body && contact->separation < PRESS &&
            contact->normal.y > min_y && within(contact->point, point, CONTACT_MARGIN) &&
            still_holds(context, contact))
            return true;
    }
    return false;
}

static bool same_ground(const Ground *a, const Ground *b) {
    return a->kind == b->kind && a->support == b->support && a->body == b->body &&
           a->point.x == b->point.x && a->point.y == b->point.y && a->point.z == b->point.z &&
           vec3_equal(a->normal, b->normal);
}

/* Where a character that makes no substep belongs. False if it is to keep the hold that it has. */
static bool find_rest(MoveContext *context, float snap, Place *place) {
    *place = slide_from_start(context, glms_vec3_zero(), CONTACT_MARGIN / 2);
    if (!place->supported && keeps_hold(context)) return false;
    if (!place->supported) *place = (Place){0};
    find_ground(context, snap, CONTACT_MARGIN, place);
    if (within(place->at, glms_vec3_zero(), REST_TOLERANCE)) place->at = glms_vec3_zero();
    return true;
}

/* Gives whether it stayed where it was, with no help from other characters. */
static bool come_to_rest(MoveContext *context, float snap) {
    size_t plane_count = context->separating.count;
    const struct Grid *live = context->live;
    context->separating.count = 0;
    context->live = NULL;
    Place place;
    bool changes = find_rest(context, snap, &place);
    bool stays = !changes || (place.supported && glms_vec3_norm2(place.at) == 0);
    context->separating.count = plane_count;
    context->live = live;
    if (!stays && !is_alone(context)) changes = find_rest(context, snap, &place);
    if (changes)
        arrive(context, &place);
    else
        set_wall(context, glms_vec3_zero());
    if (changes && !stays) context_advance(context, place.at);
    return stays;
}

void walk_in_place(MoveContext *context, float snap) {
    Motor *motor = context->motor;
    if (motor->cache.resting || motor->cache.stood) return;
    Ground before = motor->ground;
    float footing = motor->step_base;
    bool touching_wall = motor->touching_wall;
    vec3s wall_normal = motor->wall_normal;
    motor->cache.blocked = glms_vec3_fill(NAN);
    motor->cache.resting = come_to_rest(context, snap) && same_ground(&before, &motor->ground) &&
                           footing == motor->step_base && touching_wall == motor->touching_wall &&
                           vec3_equal(wall_normal, motor->wall_normal);
}
