#include "animation/legs/swing_path.h"

/* As fractions of the leg's length. Ground is sampled closely enough to find each tread of a stair
 * that such a leg could climb. */
#define SAMPLE_SPACING 0.17f
#define MARCH_SPACING 0.35f
#define STRAY 0.02f

/* The fraction of a swing at each end in which a foot hardly moves across the ground. */
#define EASING 0.14f

#define MAX_SAMPLES 40 /* along one side of a path */

/* Two for each sample and each edge, on both sides; and the ends. */
#define MAX_POINTS (8 * (MAX_SAMPLES + 1) + 2)

void swing_path_straighten(SwingPath *path, Vec3A start, Vec3A end) {
    Vec3A line = level_part(end - start);
    path->start = start;
    path->length = vec3a_length(line);
    path->direction = vec3a_unit_or(line, vec3a_of(0, 0, -1));
    path->is_obstructed = false;
    path->count = 2;
    path->corners[0] = (PathCorner){0, 0};
    path->corners[1] = (PathCorner){path->length, end[Y] - start[Y]};
}

static int sample_count(float length, float spacing) {
    return (int)glm_min(ceilf(length / spacing), MAX_SAMPLES);
}

/* The next sample along a line, which keeps the height of the last over a gap or in a wall. */
static GroundSample sample_after(const FootGround *ground, const GroundSample *last, Vec3A at) {
    at[Y] = plane_height(last->point, last->normal, at);
    GroundSample sample = ground_sample(ground, at);
    if (sample.found &&
        sample.point[Y] - at[Y] <= ground->step_height + level_distance(at, last->point))
        return sample;
    at[Y] = last->point[Y];
    return (GroundSample){at, UP, false, false};
}

/* Follows the ground from one place to another, as a stride may climb more than a foot's reach. */
static float follow_ground(const FootGround *ground, const Leg *leg, Vec3A from, Vec3A to) {
    GroundSample last = {from, UP, false, false};
    int count = sample_count(level_distance(from, to), MARCH_SPACING * leg->length);
    for (int i = 1; i <= count; i++)
        last = sample_after(ground, &last, float4_lerp(from, to, (float)i / (float)count));
    return last.point[Y];
}

/* Whether nothing stands above the straight line, under either side of the foot. */
static bool is_clear(const FootGround *ground, Vec3A from, Vec3A to, Vec3A normal, Vec3A side) {
    FootGround solid = *ground;
    solid.filter.gravity = NULL;
    for (int sign = -1; sign <= 1; sign += 2) {
        Vec3A shift = side * (float)sign;
        shift[Y] = plane_height(VEC3A_ZERO, normal, shift) + PLANE_TOLERANCE;
        if (ground_cast(&solid, from + shift, to + shift).found) return false;
    }
    return true;
}

typedef struct Profile {
    const SwingPath *path;
    float extent; /* half of the sole's, along the path */
    int count;
    PathCorner points[MAX_POINTS];
} Profile;

static void add_point(Profile *profile, PathCorner point) {
    int i = profile->count++;
    for (; i > 1 && profile->points[i - 1].distance > point.distance; i--)
        profile->points[i] = profile->points[i - 1];
    profile->points[i] = point;
}

/* The sole is over a spot from when its front reaches it until its back leaves it. */
static void add_obstacle(Profile *profile, Vec3A spot, Vec3A normal) {
    const SwingPath *path = profile->path;
    float distance = vec3a_dot(spot - path->start, path->direction);
    float slope = -vec3a_dot(normal, path->direction) / normal[Y];
    for (int sign = -1; sign <= 1; sign += 2) {
        float at = glm_clamp(distance + (float)sign * profile->extent, 0, path->length);
        add_point(profile, (PathCorner){at, spot[Y] - path->start[Y] + slope * (at - distance)});
    }
}

static void add_side(Profile *profile, const FootGround *ground, const Leg *leg, Vec3A side) {
    const SwingPath *path = profile->path;
    Vec3A from = path->start + side - path->direction * profile->extent;
    float length = path->length + 2 * profile->extent;
    int count = sample_count(length, SAMPLE_SPACING * leg->length);
    GroundSample last = {from, UP, false, false};
    for (int i = 0; i <= count && count > 0; i++) {
        Vec3A at = from + path->direction * (length * (float)i / (float)count);
        GroundSample sample = sample_after(ground, &last, at);
        float step = sample.point[Y] - plane_height(last.point, last.normal, at);
        if (sample.found) add_obstacle(profile, sample.point, sample.normal);
        if (sample.found && last.found && fabsf(step) > PLANE_TOLERANCE) {
            const GroundSample *high = step > 0 ? &sample : &last,
                               *low = step > 0 ? &last : &sample;
            GroundSample edge = ground_find_edge(ground, low->point, high->point);
            if (edge.found) add_obstacle(profile, edge.point, high->normal);
        }
        last = sample;
    }
}

/* Twice the area by which `b` stands above the line from `a` to `c`. */
static float bulge(PathCorner a, PathCorner b, PathCorner c) {
    return (b.height - a.height) * (c.distance - a.distance) -
           (c.height - a.height) * (b.distance - a.distance);
}

/* Andrew's monotone chain. If that leaves too many corners, the slightest are left out. */
static void take_hull(SwingPath *path, Profile *profile) {
    PathCorner *points = profile->points;
    int count = 1;
    for (int i = 1; i < profile->count; i++) {
        PathCorner top = points[count - 1];
        bool is_end = i == profile->count - 1;
        if (!is_end && points[i].distance == top.distance && points[i].height <= top.height)
            continue;
        while (count > 1 && bulge(points[count - 2], points[count - 1], points[i]) <= 0) count--;
        points[count++] = points[i];
    }
    for (; count > SWING_MAX_CORNERS; count--) {
        int slightest = 1;
        for (int i = 2; i < count - 1; i++)
            if (bulge(points[i - 1], points[i], points[i + 1]) <
                bulge(points[slightest - 1], points[slightest], points[slightest + 1]))
                slightest = i;
        for (int i = slightest; i < count - 1; i++) points[i] = points[i + 1];
    }
    path->count = count;
    for (int i = 0; i < count; i++) path->corners[i] = points[i];
}

static float greater_extent(const Leg *leg, Vec3A right, Vec3A other_right, Vec3A direction) {
    return glm_max(sole_extent(&leg->sole, right, direction),
                   sole_extent(&leg->sole, other_right, direction));
}

static Vec3A side_of(const SwingPath *path, const Leg *leg, Vec3A right, Vec3A other_right) {
    Vec3A across = left_of(path->direction);
    return across * (greater_extent(leg, right, other_right, across) + path->half_width);
}

Footprint swing_path_plan(SwingPath *path, const FootGround *ground, const Leg *leg,
                          const Footprint *from, Vec3A wanted, Vec3A right) {
    wanted[Y] = plane_height(from->centre, from->normal, wanted);
    path->half_width = STRAY * leg->length;
    swing_path_straighten(path, from->centre, wanted);
    if (is_clear(ground, from->centre, wanted, from->normal,
                 side_of(path, leg, right, from->right))) {
        Footprint print = footprint_fit(ground, leg, wanted, right);
        if (print.is_on_ground && !print.is_near_edge &&
            fabsf(print.centre[Y] - wanted[Y]) < PLANE_TOLERANCE) {
            swing_path_straighten(path, from->centre, print.centre);
            return print;
        }
    }
    wanted[Y] = follow_ground(ground, leg, from->centre, wanted);
    Footprint print = footprint_fit(ground, leg, wanted, right);
    swing_path_straighten(path, from->centre, print.centre);

    Profile profile;
    profile.path = path;
    /* A foot turns as it swings, and so may reach a little further than it does at either end. */
    profile.extent =
        greater_extent(leg, right, from->right, path->direction) + path->half_width / 2;
    profile.count = 1;
    profile.points[0] = path->corners[0];
    Vec3A side = side_of(path, leg, right, from->right);
    add_side(&profile, ground, leg, side);
    add_side(&profile, ground, leg, -side);
    profile.points[profile.count++] = path->corners[1];
    take_hull(path, &profile);
    path->is_obstructed = true;
    return print;
}

float swing_path_height(const SwingPath *path, float distance) {
    const PathCorner *corner = path->corners, *last = corner + path->count - 1;
    if (distance >= path->length) return path->start[Y] + last->height;
    if (distance <= 0) return path->start[Y];
    while (corner[1].distance < distance) corner++;
    float fraction = (distance - corner->distance) / (corner[1].distance - corner->distance);
    return path->start[Y] + glm_lerp(corner->height, corner[1].height, fraction);
}

float swing_path_limit(const SwingPath *path, float distance, float height) {
    height -= path->start[Y];
    for (const PathCorner *at = path->corners; at < path->corners + path->count - 1; at++) {
        float rise = at[1].height - at->height;
        if (at[1].distance < distance || at[1].height <= height + PLANE_TOLERANCE / 4 || rise <= 0)
            continue;
        float fraction = glm_max(height - at->height, 0) / rise;
        return glm_max(glm_lerp(at->distance, at[1].distance, fraction), distance);
    }
    return INFINITY;
}

float swing_path_climb_rate(const SwingPath *path) {
    float end = path->corners[path->count - 1].height, rate = fabsf(end);
    for (const PathCorner *at = path->corners + 1; at < path->corners + path->count - 1; at++) {
        float along = at->distance < path->length ? at->distance / path->length : 1;
        float time = glm_lerp(EASING, 1 - EASING, along);
        rate = glm_max(rate, glm_max(at->height / time, (at->height - end) / (1 - time)));
    }
    return rate;
}
