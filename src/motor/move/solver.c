/* Both solvers are incremental, as in Seidel's linear programming. They add the deepest plane to a
 * set, and move to the nearest point that satisfies the whole set. That point lies on the plane
 * just added, so the search has one dimension fewer: from space to a plane, and from a plane to a
 * line. */
#include "motor/move/solver.h"

#include <math.h>

/* The most planes that a solution may need. More than six are rare. */
#define MAX_ACTIVE_PLANES 24

/* Rounding would make two parallel lines cross, so the search along one line may end LINE_TOLERANCE
 * inside the others. Only a point that is deeper than LINE_VIOLATION is moved again. Both are under
 * SOLVER_TOLERANCE, so that a plane that has been solved is not found to be violated. */
#define LINE_TOLERANCE (SOLVER_TOLERANCE / 2)
#define LINE_VIOLATION (SOLVER_TOLERANCE * 0.75f)

/* A plane whose normal has a shorter square than this within the searched plane is parallel to it.
 */
#define MIN_NORMAL_SQUARED 1e-8f

/* Two lines whose normals have a smaller cross product than this are parallel. */
#define MIN_CROSSING 1e-9f

typedef struct Vec2 {
    float u, v;
} Vec2;

/* Satisfied where separation + dot(normal, point) >= 0. The normal need not be of unit length. */
typedef struct HalfPlane {
    Vec2 normal;
    float separation;
} HalfPlane;

static float dot2(Vec2 a, Vec2 b) { return a.u * b.u + a.v * b.v; }

/* The point on the last half-plane's line that is nearest the origin and satisfies the others. */
static bool nearest_on_last_line(const HalfPlane *lines, int count, Vec2 *point) {
    HalfPlane last = lines[count - 1];
    float length_squared = dot2(last.normal, last.normal);
    if (length_squared < MIN_NORMAL_SQUARED) return false;
    float scale = -last.separation / length_squared;
    Vec2 closest = {last.normal.u * scale, last.normal.v * scale};
    Vec2 along = {-last.normal.v, last.normal.u};
    float low = -INFINITY, high = INFINITY;
    for (int i = 0; i < count - 1; i++) {
        float separation = lines[i].separation + dot2(lines[i].normal, closest) + LINE_TOLERANCE;
        float rate = dot2(lines[i].normal, along);
        if (rate > MIN_CROSSING)
            low = glm_max(low, -separation / rate);
        else if (rate < -MIN_CROSSING)
            high = glm_min(high, -separation / rate);
        else if (separation < 0)
            return false;
    }
    if (low > high) return false;
    float t = glm_clamp(0, low, high);
    *point = (Vec2){closest.u + along.u * t, closest.v + along.v * t};
    return true;
}

/* Crosses it with whichever of Y and Z it is further from. */
static vec3s perpendicular(vec3s unit) {
    bool is_steep = fabsf(unit.y) > GLM_SQRT1_2f;
    return glms_vec3_normalize(is_steep ? vec3_of(unit.y, -unit.x, 0)
                                        : vec3_of(-unit.z, 0, unit.x));
}

/* The point on the last plane that is nearest `target` and satisfies the others. */
static bool nearest_on_last_plane(const Contact **planes, int count, vec3s target,
                                  vec3s *position) {
    vec3s normal = planes[count - 1]->normal;
    vec3s closest = vec3_add_scaled(target, normal, -separation_at(planes[count - 1], target));
    *position = closest;
    if (count == 1) return true;
    vec3s u = perpendicular(normal), v = glms_vec3_cross(normal, u);
    HalfPlane lines[MAX_ACTIVE_PLANES];
    Vec2 point = {0, 0};
    for (int i = 0; i < count - 1; i++) {
        vec3s other = planes[i]->normal;
        lines[i] = (HalfPlane){{glms_vec3_dot(other, u), glms_vec3_dot(other, v)},
                               separation_at(planes[i], closest)};
        bool violated = lines[i].separation + dot2(lines[i].normal, point) < -LINE_VIOLATION;
        if (violated && !nearest_on_last_line(lines, i + 1, &point)) return false;
    }
    *position = vec3_add_scaled(vec3_add_scaled(closest, u, point.u), v, point.v);
    return true;
}

bool solve_free(const Contacts *contacts, vec3s *position) {
    const Contact *active[MAX_ACTIVE_PLANES];
    vec3s solution = *position;
    for (int count = 0; count < MAX_ACTIVE_PLANES; count++) {
        active[count] = deepest_plane(contacts, solution);
        if (!active[count]) {
            *position = solution;
            return true;
        }
        if (!nearest_on_last_plane(active, count + 1, *position, &solution)) return false;
    }
    return false;
}

/* A position on a floor. With no floor, there is none. */
typedef struct FloorPoint {
    vec3s position;
    const Contact *floor;
} FloorPoint;

static FloorPoint on_highest_floor(const Contacts *contacts, const Contact *base, vec3s position) {
    const Contact *highest = base;
    float height = base ? plane_height_at(base, position) : -INFINITY;
    for (const Contact *c = contacts->items; c < contacts->items + contacts->count; c++) {
        if (!c->floor) continue;
        float own = plane_height_at(c, position);
        if (own > height) height = own, highest = c;
    }
    return (FloorPoint){vec3_of(position.x, height, position.z), highest};
}

/* The part of a floor that is in front of a wall, seen from above, with `target` as the origin. */
static HalfPlane floor_before_wall(const Contact *floor, const Contact *wall, vec3s target) {
    float ratio = wall->normal.y / floor->normal.y;
    target.y = plane_height_at(floor, target);
    return (HalfPlane){
        {wall->normal.x - ratio * floor->normal.x, wall->normal.z - ratio * floor->normal.z},
        separation_at(wall, target)};
}

/* The search in two dimensions. Each violated wall becomes the line where it meets a floor:
 *
 * - An overhang, or a vertical wall, meets the floor that the point is on now.
 * - A wall that leans back meets `reference`, and sets `met_leaning_wall`. The point is never lower
 *   than that floor, so it is clear of the wall. But on a higher floor it could have gone nearer.
 */
static FloorPoint solve_with_floor(const Contacts *contacts, const Contact *base,
                                   const Contact *reference, vec3s target, bool *met_leaning_wall) {
    HalfPlane lines[MAX_ACTIVE_PLANES];
    Vec2 shift = {0, 0};
    for (int count = 0; count < MAX_ACTIVE_PLANES; count++) {
        FloorPoint point =
            on_highest_floor(contacts, base, vec3_of(target.x + shift.u, 0, target.z + shift.v));
        const Contact *wall = deepest_plane(contacts, point.position);
        if (!wall) return point;
        *met_leaning_wall |= leans_back(wall);
        lines[count] = floor_before_wall(leans_back(wall) ? reference : point.floor, wall, target);
        if (!nearest_on_last_line(lines, count + 1, &shift)) break;
    }
    return (FloorPoint){.floor = NULL};
}

static float distance_squared(FloorPoint point, vec3s target) {
    Vec2 shift = {point.position.x - target.x, point.position.z - target.z};
    return point.floor ? dot2(shift, shift) : INFINITY;
}

static void keep_nearer(FloorPoint *best, const Contacts *contacts, const Contact *base,
                        const Contact *reference, vec3s target) {
    FloorPoint other = solve_with_floor(contacts, base, reference, target, &(bool){false});
    if (distance_squared(other, target) < distance_squared(*best, target)) *best = other;
}

const Contact *solve_on_floor(const Contacts *contacts, const Contact *base, vec3s *position) {
    const vec3s target = *position;
    FloorPoint best = on_highest_floor(contacts, base, target);
    const Contact *at_target = best.floor;
    if (!at_target) return NULL;
    bool met_leaning_wall = false;
    if (deepest_plane(contacts, best.position))
        best = solve_with_floor(contacts, base, at_target, target, &met_leaning_wall);
    /* The exact answer would try every floor as the reference. These two are the likely ones, and
     * the floor at the start always gives a solution that is no worse than staying there. */
    if (met_leaning_wall) {
        const Contact *at_end = best.floor;
        const Contact *at_start = on_highest_floor(contacts, base, glms_vec3_zero()).floor;
        if (at_end && at_end != at_target) keep_nearer(&best, contacts, base, at_end, target);
        if (at_start != at_target && at_start != at_end)
            keep_nearer(&best, contacts, base, at_start, target);
    }
    if (best.floor) *position = best.position;
    return best.floor;
}
