#include "motor/stages/step_up.h"

#include "motor/stages/place_on_hit.h"
#include "motor/stages/progress.h"

/* The square of the sine by which a tread's edge may face away from its riser, seen from above:
 * about 27 degrees. Ground that is further to one side is not where the riser leads. */
#define MAX_TREAD_SKEW 0.2f

/* The edge of a step that is higher than the radius is met side on. */
static bool may_be_step(const MoveContext *context, const Contact *contact) {
    float lowest = has_walkable_face(context, contact) ? -MIN_SUPPORT_Y : MIN_SUPPORT_Y;
    return contact->body && !contact->floor && contact->normal.y > lowest &&
           is_within_step(context, contact);
}

bool is_blocked_by_step(const MoveContext *context, vec3s move, const SubstepEnd *end) {
    if (!was_blocked(end->position, move)) return false;
    move.y = end->position.y;
    EACH_CONTACT(contact, context->contacts) {
        float separation = separation_at(contact, end->position);
        bool blocks = separation < TOUCH || (separation < SKIN && separation_at(contact, move) < 0);
        if (blocks && may_be_step(context, contact)) return true;
    }
    return false;
}

/* Whether a steep face is the riser of a step, rather than the foot of a slope. */
static bool leads_to_tread(MoveContext *context, const Contact *riser) {
    const Motor *motor = context->motor;
    float radius = motor->derived.min_radius;
    float rise = motor->params.step_height - height_above_step_base(context, riser);
    vec3s center = sphere_uphill(context, riser, run_for_rise(context, riser, rise));
    cast_sphere_down(context, center, radius, rise + CONTACT_MARGIN, radius);
    float ridge = -INFINITY;
    EACH_CONTACT(hit, context->hits) {
        float skew = glms_vec3_cross(riser->normal, hit->normal).y;
        if (!is_within_step(context, hit) || hit->point.y < riser->point.y - STEP_TOLERANCE ||
            skew * skew > MAX_TREAD_SKEW * dot_horizontal(riser->normal, riser->normal))
            continue;
        if (has_walkable_face(context, hit)) return true;
        if (hit->floor) ridge = glm_max(ridge, hit_height(hit));
    }
    /* The top of a thin rail will do, but not a seam within a larger face. */
    return ridge > -INFINITY && is_sphere_free(context, vec3_of(center.x, ridge, center.z), radius);
}

/* A short shape could be lifted clean past a shelf, which then shows in no plane. Only its axis has
 * to stay below one, so a shape of half the radius is cast. */
static bool can_rise(const MoveContext *context, float height) {
    const Motor *motor = context->motor;
    for (int i = 0; i < motor->shape.count; i++) {
        Capsule capsule = context->capsules[i];
        vec3s axis = glms_vec3_sub(capsule.b, capsule.a);
        /* The shape at its two ends covers all of the axis's way, unless that leans far out. */
        bool is_upright = horizontal_length(axis) < capsule.radius / 2;
        if (height < (is_upright ? fabsf(axis.y) : 0) + capsule.radius / 2) continue;
        capsule = axes_capsule(&motor->axes, motor->shape.capsules[i]);
        capsule.radius /= 2;
        Filter filter = context_filter(context);
        filter.gravity = &motor->gravity_direction;
        Hit hit;
        if (space_cast_capsule(context->space, motor->position, capsule, context->query.frame.y,
                               height, filter, &hit))
            return false;
    }
    return true;
}

/* Places the shape on the highest step under the end of a move. False if there is none above
 * `slid`. */
static bool find_step(MoveContext *context, vec3s move, const SubstepEnd *slid, SubstepEnd *end) {
    const Motor *motor = context->motor;
    float top =
        (motor->step_base + motor->params.step_height) / context->step_axis.y + CONTACT_MARGIN;
    float bottom = slid->position.y - (glms_vec3_norm(move) + CONTACT_MARGIN);
    /* Once a riser has been refused, no other is tried. A little way off the same one might pass,
     * and the character would shake between the two. */
    bool may_use_riser = true;
    end->position = move;
    for (int i = 0; i < MAX_PLACEMENTS; i++) {
        cast_down(context, vec3_of(end->position.x, bottom, end->position.z),
                  glm_max(top - bottom, CONTACT_MARGIN), 0);
        HighestHits hits = highest_hits(context);
        if (hit_height(&hits.any) == -INFINITY) return false;
        bool on_riser = hit_height(&hits.any) > hit_height(&hits.tread) + TOUCH;
        if (on_riser && may_use_riser) may_use_riser = leads_to_tread(context, &hits.any);
        const Contact *step = on_riser && may_use_riser ? &hits.any : &hits.tread;
        float slid_height =
            slid->supported ? plane_height_at(&slid->support, end->position) : bottom;
        if (hit_height(step) < slid_height + TOUCH) return false;
        Placement placement = place_on_hit(context, step, move, end);
        if (placement != PLACEMENT_PUSHED_ASIDE) return placement == PLACEMENT_DONE;
    }
    return false;
}

static float shortfall(const SubstepEnd *end, vec3s move) {
    return horizontal_length(glms_vec3_sub(move, end->position));
}

static bool try_step(MoveContext *context, vec3s move, const SubstepEnd *slid, SubstepEnd *end) {
    return find_step(context, move, slid, end) &&
           shortfall(end, move) < shortfall(slid, move) - SOLVER_TOLERANCE &&
           makes_progress(end->position, move, MIN_STEP_PROGRESS) &&
           is_projection_of(horizontal(end->position), horizontal(move)) &&
           can_rise(context, end->position.y);
}

static void swap_contacts(MoveContext *context) {
    Contacts spare = context->spare_contacts;
    context->spare_contacts = context->contacts;
    context->contacts = spare;
}

bool step_up(MoveContext *context, vec3s move, SubstepEnd *end) {
    SubstepEnd stepped = {0};
    swap_contacts(context);
    if (!try_step(context, move, end, &stepped)) {
        swap_contacts(context);
        return false;
    }
    *end = stepped;
    return true;
}
