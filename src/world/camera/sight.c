#include "world/camera/sight.h"

#include "collision/query.h"
#include "math/exact.h"
#include "world/camera/boom.h"

#define WIDEST_ASPECT (21.0 / 9) /* of a picture whose near plane is kept clear */

/* A square post of 0.3 m looks 0.42 m wide from its corner. Rays this far apart find a gap on each
 * side of it within so many steps, and never do for anything of 0.6 m. */
#define GAP_STEP 0.12f
enum { GAP_STEPS = 5 };
/* A sweep that starts in a post, or runs steeply up it, may find its far side. There the rays have
 * spread wider to pass it. */
#define FAR_SIDE_STEP 0.18f
#define STEEP 0.7f /* the sine of a slope */
/* Metres for which a gap must go on behind the thing: more than that post is deep. */
#define GAP_DEPTH 0.45f
/* In from an outline. The corner of a box is no longer thin there. */
#define INSET_STEPS 2.5f
enum { MAX_THIN_THINGS = 12 }; /* on one line; any more are as good as a wall */

Point point_inside_body(const Motor *motor, Point point, float radius) {
    vec3s local = axes_undo(&motor->axes, point_offset(motor->position, point));
    vec3s shortest = glms_vec3_broadcast(GAIT_MAX_COORDINATE);
    for (int i = 0; i < motor->shape.count; i++) {
        const Capsule *part = &motor->shape.capsules[i];
        if (i > 0 && part->radius < radius) continue;
        vec3s axis = glms_vec3_sub(part->b, part->a), out = glms_vec3_sub(local, part->a);
        float squared = glms_vec3_norm2(axis);
        if (squared > 0)
            out = vec3_add_scaled(out, axis, -glm_clamp_zo(glms_vec3_dot(out, axis) / squared));
        float distance = glms_vec3_norm(out), spare = glm_max(part->radius - radius, 0);
        if (distance <= spare) return point;
        vec3s back = glms_vec3_scale(out, spare / distance - 1);
        if (i == 0 || glms_vec3_norm2(back) < glms_vec3_norm2(shortest)) shortest = back;
    }
    return point_add(point, axes_apply(&motor->axes, shortest));
}

/* The radius of a sphere around the eye that holds the near plane, for each metre to that plane. */
static float radius_per_near(const Camera *camera) {
    SinCos half = sincos_degrees(camera->field_of_view / 2);
    double tall = half.sin / half.cos, wide = tall * WIDEST_ASPECT;
    return (float)sqrt(1 + tall * tall + wide * wide);
}

/* An eye in the head goes through a one-way body with it. */
static Filter solids_for(const Character *character) {
    const Camera *camera = character->camera;
    return (Filter){.layers = camera->blocking & character->motor.params.solid_layers,
                    .solids = true,
                    .gravity = camera_settings(camera)->first_person
                                   ? &character->motor.gravity_direction
                                   : NULL};
}

/* The head may be on its way through a one-way body. Lines then start lower down in the character,
 * or ignore such bodies if all of it is in one. */
static void admit_one_way_bodies(Sight *sight, const Character *character) {
    const float STEP = 0.2f; /* of its height */
    enum { STEPS = 4 };
    float radius = sight->radius * LINE_MARGIN, step = STEP * character_height(character);
    sight->gravity = &character->motor.gravity_direction;
    for (int i = 0; i < STEPS; i++) {
        Point start = point_along(sight->head, sight->up, -step * (float)i);
        if (sight_overlaps(sight, start, radius)) continue;
        sight->head = start;
        return;
    }
    sight->solids.gravity = sight->gravity;
}

Sight sight_of(const World *world, Character *character, vec3s right) {
    const float MAX_SHARE = 0.95f; /* of the body's radius */
    Camera *camera = character->camera;
    float per_near = radius_per_near(camera);
    float fits = MAX_SHARE * character_radius(character) / (per_near * LINE_MARGIN);
    camera->near = glm_clamp(fits, (float)CAMERA_MIN_NEAR, camera->near);
    float radius = camera->near * per_near;
    Point head =
        point_inside_body(&character->motor, character_head(character), radius * LINE_MARGIN);
    Sight sight = {world->space, solids_for(character),         radius, head,
                   right,        .up = character->motor.axes.up};
    if (space_has_one_way_bodies(world->space)) admit_one_way_bodies(&sight, character);
    return sight;
}

Point sight_advance(const World *world, const Character *character, Point from, Point to) {
    const Camera *camera = character->camera;
    Sight sight = {world->space, solids_for(character),
                   .radius = camera->near * radius_per_near(camera)};
    return sight_slide(&sight, from, point_offset(from, to));
}

bool sight_cast(const Sight *sight, Point from, vec3s offset, float radius, Hit *hit) {
    float length = glms_vec3_norm(offset);
    if (length < FLT_EPSILON) return false;
    vec3s direction = glms_vec3_divs(offset, length);
    if (radius == 0)
        return space_cast_ray(sight->space, from, direction, length, sight->solids, hit);
    return space_cast_capsule(sight->space, from, (Capsule){.radius = radius}, direction, length,
                              sight->solids, hit);
}

bool sight_is_clear(const Sight *sight, Point from, Point to, float radius) {
    return !sight_cast(sight, from, point_offset(from, to), radius, &(Hit){0});
}

bool sight_overlaps(const Sight *sight, Point center, float radius) {
    return space_overlap_capsule(sight->space, center, (Capsule){.radius = radius}, sight->solids,
                                 &(Hit){0}, 1) > 0;
}

Point sight_head_after(const Sight *sight, const Character *character, vec3s travel) {
    Hit hit;
    if (!sight_cast(sight, sight->head, travel, sight->radius * LINE_MARGIN, &hit))
        return point_add(sight->head, travel);
    float short_by = glm_max(character_radius(character) - sight->radius * LINE_MARGIN, 0);
    return point_along(sight->head, glms_vec3_normalize(travel),
                       glm_max(hit.distance - short_by, 0));
}

Point sight_slide(const Sight *sight, Point from, vec3s move) {
    for (int i = 0; i < MAX_SLIDES; i++) {
        Hit hit;
        if (!sight_cast(sight, from, move, sight->radius * MOVE_MARGIN, &hit))
            return point_add(from, move);
        float done = glm_clamp_zo((hit.distance - SKIN) / glms_vec3_norm(move));
        from = point_along(from, move, done);
        move = vec3_flatten(glms_vec3_scale(move, 1 - done), hit.normal);
        move = vec3_add_scaled(move, hit.normal, SKIN);
    }
    return from;
}

/* How many steps of `side` it is from `middle` to a gap; more than `limit` if there is none. */
static int steps_to_gap(const Sight *sight, Point from, vec3s middle, vec3s side, int limit) {
    int steps = 1;
    for (; steps <= limit; steps++) {
        vec3s ray = vec3_add_scaled(middle, side, (float)steps);
        ray = vec3_add_scaled(ray, vec3_unit_or(ray, side), GAP_DEPTH);
        if (!sight_cast(sight, from, ray, 0, &(Hit){0})) break;
    }
    return steps;
}

/* If not, it moves `middle` to well within the part that it found blocked. */
static bool is_thin_across(const Sight *sight, Point from, vec3s *middle, vec3s side,
                           vec3s *beside) {
    int one = steps_to_gap(sight, from, *middle, side, GAP_STEPS - 1);
    int other = steps_to_gap(sight, from, *middle, glms_vec3_negate(side), GAP_STEPS - one);
    if (one + other <= GAP_STEPS) {
        *beside = glms_vec3_scale(side, (float)(one <= other ? one : -other));
        return true;
    }
    float inset = one == GAP_STEPS ? INSET_STEPS : (float)(one - other) / 2;
    *middle = vec3_add_scaled(*middle, side, inset);
    return false;
}

/* The rays fan out from a place that is clear, so none can get behind a wall without meeting it.
 * They go along the picture's two axes, as most things stand upright or lie level: first across the
 * outline that was hit, then along it, in case it is the thing's end, and then across again, in
 * case two things cross there. */
bool sight_passes(const Sight *sight, Point from, const Hit *hit, vec3s *beside) {
    vec3s middle = point_offset(from, hit->point), along = vec3_unit_or(middle, hit->normal);
    vec3s level = vec3_unit_or(glms_vec3_cross(along, sight->up), sight->right);
    vec3s axes[] = {level, glms_vec3_cross(along, level)};
    float outward[] = {glms_vec3_dot(hit->normal, axes[0]), glms_vec3_dot(hit->normal, axes[1])};
    int first = fabsf(outward[1]) > fabsf(outward[0]);
    bool is_steep = fabsf(glms_vec3_dot(along, sight->up)) > STEEP;
    float step = hit->distance > 0 && !is_steep ? GAP_STEP : FAR_SIDE_STEP;
    for (int i = 0; i < 3; i++) {
        int axis = (first + i) % 2;
        vec3s inward = glms_vec3_scale(axes[axis], outward[axis] > 0 ? -step : step);
        if (is_thin_across(sight, from, &middle, inward, beside)) return true;
    }
    return false;
}

/* A mesh is hollow, and a wall that is seen from its end may have room for the eye. */
static bool is_in_thin_thing(const Sight *sight, SightLine line, float distance, vec3s gap) {
    Point eye = point_along(line.from, line.direction, distance);
    vec3s across = glms_vec3_scale_as(gap, GAP_STEPS * GAP_STEP - sight->radius);
    return sight_overlaps(sight, eye, sight->radius * MOVE_MARGIN) ||
           (sight_cast(sight, eye, across, 0, &(Hit){0}) &&
            sight_cast(sight, eye, glms_vec3_negate(across), 0, &(Hit){0}));
}

static Clearance measure_among(const Sight *sight, SightLine line, Filter solids) {
    Clearance found = {.room = line.length, .first = line.length};
    Capsule sphere = {.radius = sight->radius * LINE_MARGIN};
    Hit hit;
    float start = 0, last_passed = -1;
    vec3s gap = sight->right;
    for (int count = 0;
         start < line.length &&
         space_cast_capsule(sight->space, point_along(line.from, line.direction, start), sphere,
                            line.direction, line.length - start, solids, &hit);
         count++) {
        float at = start + glm_max(hit.distance, 0);
        vec3s beside = glms_vec3_zero();
        bool passes = at < line.trusted && count < MAX_THIN_THINGS &&
                      sight_passes(sight, line.from, &hit, &beside);
        if (count == 0) found.first = at;
        float depth = glms_vec3_dot(point_offset(line.from, hit.point), line.direction);
        start = glm_max(depth, at) + GAP_DEPTH;
        if (passes && at < line.eye) last_passed = at, gap = beside;
        if (passes) continue;
        found.room = glm_min(at, line.length);
        found.normal = hit.normal;
        break;
    }
    if (last_passed < 0) return found;
    /* In front of one post there may be another, and a rail may run all along the line. */
    if (is_in_thin_thing(sight, line, glm_min(line.eye, found.room), gap))
        found.room = is_in_thin_thing(sight, line, last_passed, gap) ? found.first : last_passed;
    return found;
}

Clearance sight_measure(const Sight *sight, SightLine line) {
    Filter solids = sight->solids;
    solids.gravity = sight->gravity;
    Clearance found = measure_among(sight, line, solids);
    if (!sight->gravity) return found;
    Point eye = point_along(line.from, line.direction, glm_min(line.eye, found.room));
    return sight_overlaps(sight, eye, sight->radius * LINE_MARGIN * LINE_MARGIN)
               ? measure_among(sight, line, sight->solids)
               : found;
}

float sight_open_length(const Sight *sight, vec3s direction, float length) {
    SightLine line = {sight->head, direction, length, .trusted = 0};
    return measure_among(sight, line, sight->solids).room;
}
