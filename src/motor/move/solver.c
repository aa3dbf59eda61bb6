/* Both solvers add the worst broken plane to a set, and move to the nearest point that keeps the
 * whole set. That point lies on the plane just added, which leaves one dimension fewer to search.
 */
#include "motor/move/solver.h"

#include <math.h>

#define MAX_ROUNDS 24

typedef struct Flat {
    float u, v;
} Flat;

/* Free where separation + dot(normal, point) >= 0. The normal is no longer than 1. */
typedef struct Line {
    Flat normal;
    float separation;
} Line;

static float flat_dot(Flat a, Flat b) { return a.u * b.u + a.v * b.v; }

/* The point of the last line that is nearest the origin and keeps all the lines before it. */
static bool nearest_on_last(const Line *lines, int count, Flat *point) {
    Line last = lines[count - 1];
    float length_squared = flat_dot(last.normal, last.normal);
    if (length_squared < 1e-8f) return false;
    float reach = -last.separation / length_squared;
    Flat foot = {last.normal.u * reach, last.normal.v * reach};
    Flat along = {-last.normal.v, last.normal.u};
    float low = -INFINITY, high = INFINITY;
    for (int i = 0; i < count - 1; i++) {
        /* Without the allowance, rounding would make parallel lines cross. */
        float separation =
            lines[i].separation + flat_dot(lines[i].normal, foot) + SOLVER_TOLERANCE / 2;
        float rate = flat_dot(lines[i].normal, along);
        if (rate > 1e-9f)
            low = glm_max(low, -separation / rate);
        else if (rate < -1e-9f)
            high = glm_min(high, -separation / rate);
        else if (separation < 0)
            return false;
    }
    if (low > high) return false;
    float t = glm_clamp(0, low, high);
    *point = (Flat){foot.u + along.u * t, foot.v + along.v * t};
    return true;
}

static vec3s perpendicular(vec3s unit) {
    vec3s across = fabsf(unit.y) < 0.7f ? vec3_of(-unit.z, 0, unit.x) : vec3_of(unit.y, -unit.x, 0);
    return glms_vec3_normalize(across);
}

/* The point of the last plane that is nearest `target` and keeps all the planes before it. */
static bool nearest_on_plane(const Contact **planes, int count, vec3s target, vec3s *at) {
    vec3s normal = planes[count - 1]->normal;
    vec3s foot = vec3_add_scaled(target, normal, -separation_at(planes[count - 1], target));
    *at = foot;
    if (count == 1) return true;
    vec3s u = perpendicular(normal), v = glms_vec3_cross(normal, u);
    Line lines[MAX_ROUNDS];
    Flat point = {0, 0};
    for (int i = 0; i < count - 1; i++) {
        vec3s other = planes[i]->normal;
        lines[i] = (Line){{glms_vec3_dot(other, u), glms_vec3_dot(other, v)},
                          separation_at(planes[i], foot)};
        bool broken =
            lines[i].separation + flat_dot(lines[i].normal, point) < -SOLVER_TOLERANCE * 0.75f;
        if (broken && !nearest_on_last(lines, i + 1, &point)) return false;
    }
    *at = vec3_add_scaled(vec3_add_scaled(foot, u, point.u), v, point.v);
    return true;
}

bool solve_free(const Contacts *contacts, vec3s *at) {
    const Contact *planes[MAX_ROUNDS];
    vec3s place = *at;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        planes[round] = deepest_plane(contacts, place);
        if (!planes[round]) {
            *at = place;
            return true;
        }
        if (!nearest_on_plane(planes, round + 1, *at, &place)) return false;
    }
    return false;
}

static const Contact *rest_on_highest(const Contacts *contacts, const Contact *base, vec3s *at) {
    const Contact *highest = base;
    float height = base ? plane_height_at(base, *at) : -INFINITY;
    for (const Contact *c = contacts->items; c < contacts->items + contacts->count; c++) {
        if (!c->floor) continue;
        float own = plane_height_at(c, *at);
        if (own > height) height = own, highest = c;
    }
    at->y = height;
    return highest;
}

/* Where a wall cuts a floor, seen from above and measured from `target`. */
static Line foot_of_wall(const Contact *wall, const Contact *floor, vec3s target) {
    float lean = wall->normal.y / floor->normal.y;
    target.y = plane_height_at(floor, target);
    return (Line){
        {wall->normal.x - lean * floor->normal.x, wall->normal.z - lean * floor->normal.z},
        separation_at(wall, target)};
}

/* One solution of solve_on_floor. */
typedef struct Solution {
    vec3s position;
    const Contact *floor; /* NULL if there is none */
    bool met_leaning_wall;
} Solution;

/* A wall that leans back is cut by `chosen` rather than by the floor that is stood on. That floor
 * is never lower, so the result clears the wall all the same. */
static Solution solve_with(const Contacts *contacts, const Contact *base, const Contact *chosen,
                           vec3s target) {
    Line lines[MAX_ROUNDS];
    Solution solution = {.position = target};
    Flat shift = {0, 0};
    for (int round = 0; round < MAX_ROUNDS; round++) {
        const Contact *floor = rest_on_highest(contacts, base, &solution.position);
        const Contact *wall = deepest_plane(contacts, solution.position);
        if (!wall) {
            solution.floor = floor;
            break;
        }
        solution.met_leaning_wall |= leans_back(wall);
        lines[round] = foot_of_wall(wall, leans_back(wall) ? chosen : floor, target);
        if (!nearest_on_last(lines, round + 1, &shift)) break;
        solution.position = vec3_of(target.x + shift.u, 0, target.z + shift.v);
    }
    return solution;
}

static float level_distance_squared(vec3s a, vec3s b) {
    return (a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z);
}

static void keep_nearer(Solution *best, Solution other, vec3s target) {
    if (other.floor && (!best->floor || level_distance_squared(other.position, target) <
                                            level_distance_squared(best->position, target)))
        *best = other;
}

const Contact *solve_on_floor(const Contacts *contacts, const Contact *base, vec3s *at) {
    vec3s target = *at;
    const Contact *highest = rest_on_highest(contacts, base, at);
    if (!deepest_plane(contacts, *at)) return highest;
    Solution best = solve_with(contacts, base, highest, target);
    /* A leaning wall is further off from a higher floor, so it may have pushed too far. */
    if (best.met_leaning_wall) {
        vec3s start = glms_vec3_zero();
        const Contact *at_end = best.floor, *at_start = rest_on_highest(contacts, base, &start);
        if (at_end && at_end != highest)
            keep_nearer(&best, solve_with(contacts, base, at_end, target), target);
        if (at_start != highest && at_start != at_end)
            keep_nearer(&best, solve_with(contacts, base, at_start, target), target);
    }
    *at = best.floor ? best.position : target;
    return best.floor;
}
