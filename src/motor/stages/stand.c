#include "motor/stages/stand.h"

#include "motor/move/ground.h"
#include "motor/stages/classify.h"
#include "motor/stages/crease.h"
#include "motor/stages/snap_down.h"

/* In metres: a character at rest is not moved by less than this. */
#define REST_TOLERANCE 2e-3f

/* How much steeper, as a cosine, the ground can be than the tangent that a substep ended on. */
#define TANGENT_ERROR 0.02f

/* The two sides of a wedge have normals whose cosine is below this: 25 degrees apart. */
#define WEDGE_COSINE 0.9f

/* The floor that is nearest to the shape, if that is touched. */
static const Contact *touched_floor(const MoveContext *context) {
    const Contact *nearest = NULL;
    EACH_CONTACT(contact, context->contacts) {
        if (contact->floor && contact->separation < (nearest ? nearest->separation : TOUCH))
            nearest = contact;
    }
    return nearest;
}

static bool has_other_side(const MoveContext *context, const Contact *side) {
    EACH_CONTACT(contact, context->contacts) {
        if (contact->body && contact->separation < SUPPORT_RANGE &&
            glms_vec3_dot(contact->normal, side->normal) < WEDGE_COSINE)
            return true;
    }
    return false;
}

static bool still_supports(const MoveContext *context, const Contact *contact) {
    const Motor *motor = context->motor;
    switch (motor->ground.support) {
    case SUPPORT_FLOOR: return contact->normal.y > motor->derived.min_floor_y - TANGENT_ERROR;
    case SUPPORT_EDGE: return leans_back(contact);
    case SUPPORT_WEDGE: return contact->normal.y > 0 && has_other_side(context, contact);
    }
    return false;
}

/* An edge, wedge or tangent that a substep has ended on holds the character for as long as it
 * is there, though a fresh look might just refuse it. */
static bool keeps_support(MoveContext *context) {
    const Ground *ground = &context->motor->ground;
    if (ground->support == SUPPORT_WEDGE) {
        add_crease_floor(context, glms_vec3_zero());
        if (touched_floor(context)) return true;
    }
    vec3s point = to_local(context, point_offset(context->motor->position, ground->point));
    EACH_CONTACT(contact, context->contacts) {
        if (contact->body && contact->body == ground->body && contact->separation < SUPPORT_RANGE &&
            within(contact->point, point, CONTACT_MARGIN) && still_supports(context, contact))
            return true;
    }
    return false;
}

/* Gives whether bodies alone hold the character where it is. */
static bool check_ground(MoveContext *context, float snap_distance) {
    const vec3s none = glms_vec3_zero();
    collect_planes(context, none, CONTACT_MARGIN);
    const Contact *floor = touched_floor(context);
    if (floor) set_ground(context, floor, none);
    if (floor || keeps_support(context)) {
        set_wall(context, none);
        return true;
    }
    SubstepEnd end = {0};
    snap_down(context, none, snap_distance, &end);
    if (within(end.position, none, REST_TOLERANCE)) end.position = none;
    classify_ground(context, none, &end);
    if (!vec3_is_zero(end.position)) context_advance(context, end.position);
    return false;
}

void stand(MoveContext *context, float snap_distance) {
    MotorCache *cache = &context->motor->cache;
    if (cache->resting) return;
    cache->blocked = glms_vec3_fill(NAN);
    /* Which one-way surfaces count depends on the ground, so a new one needs a second look. */
    const Ground before = context->motor->ground, *after = &context->motor->ground;
    cache->resting =
        check_ground(context, snap_distance) &&
        (!context->one_way.present ||
         (after->body == before.body && vec3_is_zero(point_offset(before.point, after->point))));
}
