#include "world/camera/detour.h"

#include "collision/query.h"

/* Of the eye's sphere. A way that is open to this much of it is open, as the eye slides. */
#define ROUTE_SHARE 0.4f

/* The next point to head for on the way to `to`: itself, or one beside a thin thing. */
static bool find_way(const Sight *sight, Point from, Point to, Point *next) {
    Hit hit;
    vec3s beside;
    *next = to;
    if (!sight_cast(sight, from, point_offset(from, to), sight->radius * ROUTE_SHARE, &hit))
        return true;
    if (!sight_passes(sight, sight->head, &hit, &beside)) return false;
    *next = point_along(point_add(hit.point, beside), glms_vec3_normalize(beside), sight->radius);
    return true;
}

/* The vantage was in sight of the eye a moment ago, and is near the head, so heading for it takes
 * the eye around the corner that the character has turned. */
static bool step_from(const Sight *sight, const Detour *detour, Point from, Point *eye) {
    Point next;
    if (!find_way(sight, from, detour->goal, &next) &&
        !find_way(sight, from, detour->vantage, &next))
        return false;
    vec3s way = point_offset(from, next), carry = point_offset(from, detour->carried);
    vec3s direction = vec3_unit_or(way, sight->right);
    /* As far along the way as is within reach of where it is carried to. */
    float reach = detour->reach - MAX_SLIDES * SKIN;
    float spare = reach * reach - glms_vec3_norm2(vec3_flatten(carry, direction));
    if (spare < 0) return false;
    float distance =
        glm_clamp(glms_vec3_dot(carry, direction) + sqrtf(spare), 0, glms_vec3_norm(way));
    *eye = sight_slide(sight, from, glms_vec3_scale(direction, distance));
    return glms_vec3_norm(point_offset(detour->carried, *eye)) <= detour->reach &&
           !sight_overlaps(sight, *eye, sight->radius);
}

bool detour_step(const Sight *sight, const Detour *detour, Point *eye) {
    if (step_from(sight, detour, detour->last, eye)) return true;
    bool may_be_carried = !sight_overlaps(sight, detour->carried, sight->radius) &&
                          (sight_is_clear(sight, detour->last, detour->carried, 0) ||
                           sight_is_clear(sight, sight->head, detour->carried, 0));
    return may_be_carried && step_from(sight, detour, detour->carried, eye);
}
