#include "motor/platforms/drop_through.h"

#include "motor/move/cast_down.h"
#include "motor/move/contacts.h"
#include "motor/move/one_way.h"

/* Whether it would at once come down on solid ground that adjoins its own. */
static bool is_held_by_solid(MoveContext *context, float depth) {
    const Motor *motor = context->motor;
    /* Ground that is a whole radius below a foot does not adjoin anything that it stands on. */
    cast_down(context, glms_vec3_zero(), CONTACT_MARGIN, motor->derived.min_radius - 2 * SKIN);
    EACH_CONTACT(hit, context->hits) {
        if (is_walkable(context, hit->normal) && height_above_ground(context, hit) > -depth)
            return true;
    }
    return false;
}

/* The contact that holds it up. On an edge or a riser, its normal is not the ground's. */
static const Contact *find_support(MoveContext *context) {
    collect_planes(context, glms_vec3_zero(), CONTACT_MARGIN);
    const Contact *support = NULL;
    EACH_CONTACT(contact, context->contacts) {
        if (contact->body == context->motor->ground.body && contact->normal.y > 0 &&
            (!support || contact->separation < support->separation))
            support = contact;
    }
    return support;
}

/* A wall or a character that is under it may nudge it aside, but must not put it back on top. */
static bool find_sunk_position(MoveContext *context, vec3s *at) {
    const Contact *support = find_support(context);
    /* One that is sliding off an edge may have left it already. */
    if (!motor_grounded(context->motor) && !(support && support->separation < SUPPORT_RANGE))
        return false;
    vec3s normal = support ? support->normal : vec3_of(0, 1, 0);
    float depth = one_way_entry_depth(context) / glm_max(normal.y, ONE_WAY_MIN_UP);
    *at = vec3_of(0, -depth, 0);
    context->one_way.ignored = true;
    bool found = !is_held_by_solid(context, depth) &&
                 collect_planes(context, glms_vec3_zero(), depth) &&
                 solve_free(&context->contacts, at);
    context->one_way.ignored = false;
    return found && within(*at, glms_vec3_zero(), depth + TOUCH) &&
           glms_vec3_dot(*at, normal) < -depth * normal.y / 2;
}

bool drop_through(MoveContext *context) {
    vec3s at;
    if (!stands_on_one_way(context) || !find_sunk_position(context, &at)) return false;
    motor_leave_ground(context->motor);
    context_advance(context, at);
    return true;
}

void fall_through(MoveContext *context) {
    if (!drop_through(context) && stands_on_one_way(context)) motor_leave_ground(context->motor);
}
