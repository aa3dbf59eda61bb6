#include "navigation/search/corners.h"

/* In metres, seen from above. Corners that are nearer together are one. */
#define SAME_CORNER 1e-3

/* Seen from above: positive if `point` is to the left of the line from `from` through `through`. */
static double side_of(Point from, Point through, Point point) {
    return (through.z - from.z) * (point.x - from.x) - (through.x - from.x) * (point.z - from.z);
}

static bool is_same_corner(Point a, Point b) {
    return fabs(a.x - b.x) < SAME_CORNER && fabs(a.z - b.z) < SAME_CORNER;
}

static bool add_corner(Corners *corners, Point point, NavPoly *poly) {
    return array_push(&corners->list, (NavCorner){point, NULL}) &&
           array_push(&corners->polys, poly);
}

/* One side of the funnel. */
typedef struct FunnelSide {
    Point point;
    size_t portal;
} FunnelSide;

/* An apex that is on a portal, with no funnel yet, is already through it. */
static bool is_through(Point apex, const FunnelSide sides[2], const Portal *portal) {
    return is_same_corner(apex, sides[0].point) && is_same_corner(apex, sides[1].point) &&
           segment_distance2(point_offset(apex, portal->left), point_offset(apex, portal->right)) <
               SAME_CORNER * SAME_CORNER;
}

/* Adds the corners that lie between the last one and `end`, by the funnel algorithm. */
static bool pull_string(Corners *corners, const Portal *portals, size_t count, Point end) {
    Point apex = corners->list.items[corners->list.count - 1].point;
    FunnelSide sides[2] = {{apex, 0}, {apex, 0}}; /* left, right */
    for (size_t i = 0; i <= count; i++) {
        Portal portal = i < count ? portals[i] : (Portal){.left = end, .right = end};
        Point ends[2] = {portal.left, portal.right};
        if (i < count && is_through(apex, sides, &portal)) {
            corners->polys.items[corners->polys.count - 1] = portal.poly;
            continue;
        }
        for (int side = 0; side < 2; side++) {
            double outward = side ? -1 : 1;
            FunnelSide other = sides[!side];
            if (outward * side_of(apex, sides[side].point, ends[side]) > 0) continue;
            if (is_same_corner(apex, sides[side].point) || is_same_corner(apex, other.point) ||
                outward * side_of(apex, other.point, ends[side]) >= 0) {
                sides[side] = (FunnelSide){ends[side], i};
                continue;
            }
            if (other.portal == count) return true;
            if (!add_corner(corners, other.point, portals[other.portal].poly)) return false;
            apex = other.point;
            sides[0] = sides[1] = other;
            i = other.portal;
            break;
        }
    }
    return true;
}

static bool can_cut(Corners *corners, const PathQuery *query, NavPlace from, Point to) {
    NavRayHit hit;
    bool is_blocked = navmesh_cast_ray(query->mesh, from, to, &hit);
    corners->work += hit.polys;
    return !is_blocked && !hit.layers &&
           fabs(hit.place.point.y - to.y) < navmesh_profile(query->mesh)->height / 2 &&
           !crosses_avoided(query, from.point, glms_vec3_zero(), point_offset(from.point, to));
}

/* A corridor may bend round a corner that is no obstacle, such as a tile's. */
static void cut_corners(Corners *corners, const PathQuery *query, size_t first) {
    NavCorner *list = corners->list.items;
    NavPoly **polys = corners->polys.items;
    size_t kept = first;
    for (size_t i = first + 1; i < corners->list.count; i++) {
        if (i + 1 < corners->list.count &&
            can_cut(corners, query, (NavPlace){polys[kept], list[kept].point}, list[i + 1].point))
            continue;
        list[++kept] = list[i];
        polys[kept] = polys[i];
    }
    corners->list.count = corners->polys.count = kept + 1;
}

static bool add_walk(Corners *corners, const PathQuery *query, NavPlace start,
                     const Portal *portals, size_t count, Point end) {
    size_t first = corners->list.count;
    if (!add_corner(corners, start.point, start.poly) ||
        !pull_string(corners, portals, count, end) ||
        !add_corner(corners, end, count ? portals[count - 1].poly : start.poly))
        return false;
    /* Off a road that is cheaper than plain ground, the straight way is no short cut. */
    uint32_t crossed = start.poly->layers;
    for (size_t i = 0; i < count; i++) crossed |= portals[i].poly->layers;
    for (crossed &= query->costs->layers; crossed; crossed &= crossed - 1)
        if (query->costs->of_layer[__builtin_ctz(crossed)] < 1) return true;
    cut_corners(corners, query, first);
    return true;
}

bool corners_find(Corners *corners, const PathQuery *query, const Portal *portals, size_t count) {
    corners->list.count = corners->polys.count = corners->work = 0;
    NavPlace start = query->start;
    size_t first = 0;
    for (size_t i = 0; i < count; i++) {
        const NavLink *link = portals[i].link;
        if (!link) continue;
        if (!add_walk(corners, query, start, portals + first, i - first, link->start)) return false;
        corners->list.items[corners->list.count - 1].link = link;
        start = (NavPlace){portals[i].poly, link->end};
        first = i + 1;
    }
    return add_walk(corners, query, start, portals + first, count - first, query->end.point);
}

void corners_free(Corners *corners) {
    memory_free(corners->list.items);
    memory_free(corners->polys.items);
}
