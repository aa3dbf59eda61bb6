#include "navigation/links/clearance.h"

#include "navigation/links/surroundings.h"

/* In radii of the character. What is swept is thinner than it, as a proof has the last word. */
#define PROBE_RADIUS 0.6f
#define MAX_PROBE_RADIUS 0.25f /* metres, so that it passes where a wide one lies down */
#define FLOOR_MARGIN 0.2f  /* metres between the probe and a floor, which the mesh is only near */
#define LEVEL_SPACING 0.4f /* metres between the heights that are tried */
#define MAX_LEVELS 12
#define LANDING_SPACING 0.7f /* metres between looks for a floor on the way */
#define PAST_EDGE 0.3f       /* metres beyond the character's radius, where a wall has begun */

static float probe_radius(const LinkContext *context) {
    return fminf(navmesh_profile(context->mesh)->radius * PROBE_RADIUS, MAX_PROBE_RADIUS);
}

static Point at_height(Point point, double y) { return (Point){point.x, y, point.z}; }

bool clearance_beyond(const LinkContext *context, const LinkMove *move, Point edge, vec3s outward) {
    if (move->way == WAY_ANY) return true;
    const NavProfile *profile = navmesh_profile(context->mesh);
    float lowest = probe_radius(context) + FLOOR_MARGIN, reach = profile->radius + PAST_EDGE;
    float highest = move->way == WAY_UNDER ? lowest : lowest + move->obstacle + LEVEL_SPACING;
    float spacing = fmaxf(LEVEL_SPACING, (highest - lowest) / MAX_LEVELS);
    for (int level = 0; lowest + (float)level * spacing <= highest; level++) {
        Point from = point_raised(edge, lowest + (float)level * spacing);
        if (!surroundings_block(context, from, point_along(from, outward, reach), 0)) return true;
    }
    return false;
}

/* Whether the mesh passes under it short of its end, so that a shorter link would do. */
static bool passes_landing(const LinkContext *context, const Link *link) {
    Point start = link->nav.start, end = link->nav.end;
    vec3s direction = vec3_unit_or(level_offset(start, end), vec3_of(0, 0, 0));
    float margin =
        (float)fabs(end.y - start.y) / 2 + navmesh_profile(context->mesh)->step_height / 2;
    Point middle = at_height(start, (start.y + end.y) / 2);
    for (int i = 1; (float)(i + 1) * LANDING_SPACING < link->gap; i++) {
        NavPlace place;
        Point point = point_along(middle, direction, (float)i * LANDING_SPACING);
        if (navmesh_nearest(context->mesh, point, ON_MESH, margin, margin, &place)) return true;
    }
    return false;
}

/* Whether it only cuts across a notch in the edge of one floor. */
static bool cuts_notch(const LinkContext *context, const Link *link) {
    const NavProfile *profile = navmesh_profile(context->mesh);
    Point start = link->nav.start, end = link->nav.end;
    float step = profile->step_height;
    vec3s direction = vec3_unit_or(level_offset(start, end), vec3_of(0, 0, 0));
    NavPlace place;
    return fabs(end.y - start.y) <= step &&
           navmesh_nearest(context->mesh, point_along(start, direction, link->gap / 2),
                           profile->radius / 2, step, step, &place);
}

/* Up from the start to a height, across, and down to the end. */
static bool is_open_at(const LinkContext *context, const Link *link, double y) {
    Point start = link->nav.start, end = link->nav.end;
    float radius = probe_radius(context), lowest = radius + FLOOR_MARGIN;
    return !surroundings_block(context, at_height(start, y), at_height(end, y), radius) &&
           !surroundings_block(context, point_raised(start, lowest), at_height(start, y), 0) &&
           !surroundings_block(context, at_height(end, y), point_raised(end, lowest), 0);
}

static bool has_way_under(const LinkContext *context, const Link *link) {
    float radius = probe_radius(context), lowest = radius + FLOOR_MARGIN;
    Point start = point_raised(link->nav.start, lowest), end = point_raised(link->nav.end, lowest);
    Point middle = point_lerp(start, end, 0.5);
    float depth = lowest + navmesh_profile(context->mesh)->step_height;
    return !surroundings_block(context, start, end, radius) &&
           surroundings_block(context, middle, point_raised(middle, -depth), 0);
}

static bool has_way_through_air(const LinkContext *context, const Link *link) {
    float radius = probe_radius(context), lift = radius + FLOOR_MARGIN;
    Point start = point_raised(link->nav.start, lift);
    if (link->move->way == WAY_OVER &&
        !surroundings_block(context, start, at_height(link->nav.end, start.y), 0))
        return false;
    double lowest = fmax(start.y, link->nav.end.y + lift);
    double highest = fmax(start.y + link->move->obstacle + LEVEL_SPACING, lowest);
    double spacing = fmax(LEVEL_SPACING, (highest - lowest) / MAX_LEVELS);
    for (int level = 0; lowest + level * spacing <= highest; level++)
        if (is_open_at(context, link, lowest + level * spacing)) return true;
    return false;
}

bool clearance_along(const LinkContext *context, const Link *link) {
    LinkWay way = link->move->way;
    if (way == WAY_LIFT || !value_is_nil(link->move->from)) return true;
    bool is_open =
        way == WAY_ANY || (way == WAY_UNDER ? has_way_under : has_way_through_air)(context, link);
    return is_open && !cuts_notch(context, link) && !passes_landing(context, link);
}
