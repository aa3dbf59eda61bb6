#include "world/camera/lock_on.h"

#include "collision/query.h"
#include "world/camera/boom.h"

#define CHEST_FRACTION 0.7f /* of a character's height */
/* A target is kept to this multiple of the range, so that one at the very edge is not lost at once.
 */
#define KEPT_RANGE 1.25f
#define FLICK_RATE 100  /* degrees a second */
#define FLICK_REST 0.2f /* seconds below that rate before another flick counts */

static const Field POINT = {.type = FIELD_POINT};

static bool is_object(const Value *target) {
    return target->type == GAIT_TYPE_CHARACTER || target->type == GAIT_TYPE_BODY;
}

const Value *camera_target(const World *world, const Camera *camera) {
    const Value *target = value_get(&camera->attributes, "target");
    if (value_is_nil(target)) return &NIL;
    return (is_object(target) ? world_has(world, target) : field_fits(&POINT, target)) ? target
                                                                                       : &NIL;
}

Point target_point(const World *world, const Value *target) {
    if (target->type == GAIT_TYPE_VEC) return target->vec;
    if (target->type == GAIT_TYPE_BODY)
        return space_find(world->space, target->handle.id)->pose.position;
    const Character *other = world_find_character(world, target->handle.id);
    return point_along(other->motor.position, other->motor.axes.up,
                       CHEST_FRACTION * character_height(other));
}

static float distance_to(const World *world, const Character *character, const Value *target) {
    return glms_vec3_norm(point_offset(character_head(character), target_point(world, target)));
}

GaitStatus camera_lock_on(World *world, Character *character, const Value *target) {
    Value kept = value_is_true(target) ? *target : NIL;
    if (!world_has(world, &kept))
        return world_fail(world, GAIT_STALE, "that target has been removed");
    if (!is_object(&kept) && !value_is_nil(&kept) && field_check(&POINT, target, &kept)) {
        world_fail(world, GAIT_BAD_VALUE,
                   "lock_on takes a character, a body, a point or nil, not ");
        value_describe(target, &world->error);
        return GAIT_BAD_VALUE;
    }
    Camera *camera = character->camera;
    if (value_equal(&kept, value_get(&camera->attributes, "target"))) return GAIT_OK;
    camera->lock_on = (LockOn){0};
    if (is_object(&kept))
        camera->lock_on = (LockOn){distance_to(world, character, &kept), .flick_wait = FLICK_REST};
    return value_put(&camera->attributes, PATH("target"), &kept);
}

static bool ray_reaches(const World *world, const Character *character, Point point, BodyId body) {
    Point head = character_head(character);
    vec3s ray = point_offset(head, point);
    Filter solids = {.layers = character->motor.params.solid_layers &
                               ~camera_settings(character->camera)->sees_through,
                     .solids = true,
                     .ignored = body};
    return !space_cast_ray(world->space, head, vec3_unit_or(ray, character->motor.axes.up),
                           glms_vec3_norm(ray), solids, &(Hit){0});
}

static bool is_in_sight(const World *world, const Character *character, const Value *target) {
    if (target->type == GAIT_TYPE_BODY)
        return ray_reaches(world, character, target_point(world, target), target->handle.id);
    const Character *other = world_find_character(world, target->handle.id);
    return ray_reaches(world, character, character_head(other), 0) ||
           ray_reaches(world, character, target_point(world, target), 0);
}

/* Degrees to the right of the middle of the picture. */
static double bearing_of(const World *world, const Character *character, const Value *target) {
    const Camera *camera = character->camera;
    vec3s offset = point_offset(camera->position, target_point(world, target));
    return yaw_delta(camera_yaw(character) + camera->sway.x,
                     yaw_of_direction(character->motor.frame, offset));
}

typedef struct Candidate {
    Value target;
    double score; /* the lower, the better */
} Candidate;

typedef struct Ranking {
    Candidate best[GAIT_MAX_TARGETS];
    size_t count;
} Ranking;

/* Angle and distance count the same, each as a share of its limit. Ties go to the first offered. */
static void consider(const World *world, const Character *character, Value target,
                     Ranking *ranking) {
    const ViewSettings *view = camera_settings(character->camera);
    double distance = distance_to(world, character, &target);
    if (distance >= view->lock_on_range) return;
    double angle = fabs(bearing_of(world, character, &target));
    if (angle >= view->lock_on_angle) return;
    Candidate candidate = {target, angle / view->lock_on_angle + distance / view->lock_on_range};
    size_t place = ranking->count;
    while (place > 0 && ranking->best[place - 1].score > candidate.score) place--;
    if (place == GAIT_MAX_TARGETS || !is_in_sight(world, character, &target)) return;
    if (ranking->count < GAIT_MAX_TARGETS) ranking->count++;
    memmove(ranking->best + place + 1, ranking->best + place,
            (ranking->count - 1 - place) * sizeof candidate);
    ranking->best[place] = candidate;
}

static bool travels_with(const Motor *motor, const Motor *other) {
    return motor == other || motor->attached_character == other->id ||
           other->attached_character == motor->id;
}

size_t camera_targets(World *world, const Character *character, Value targets[GAIT_MAX_TARGETS]) {
    Ranking ranking = {.count = 0};
    for (size_t i = 0, count = world_character_count(world); i < count; i++) {
        const Character *other = world_character_at(world, i);
        if (!other->dead && !travels_with(&character->motor, &other->motor))
            consider(world, character, gait_character(other->motor.id), &ranking);
    }
    uint32_t layers = camera_settings(character->camera)->lock_on_layers;
    for (size_t i = 0; layers && i < space_body_count(world->space); i++) {
        const Body *body = space_body_at(world->space, i);
        if (body->layer & layers) consider(world, character, gait_body(body->id), &ranking);
    }
    for (size_t i = 0; i < ranking.count; i++) targets[i] = ranking.best[i].target;
    return ranking.count;
}

GaitStatus camera_switch_target(World *world, Character *character, double direction) {
    Value targets[GAIT_MAX_TARGETS];
    size_t count = camera_targets(world, character, targets);
    const Value *current = camera_target(world, character->camera), *next = NULL;
    if (direction == 0 || value_is_nil(current))
        return count ? camera_lock_on(world, character, targets) : GAIT_OK;
    double from = bearing_of(world, character, current), nearest = INFINITY;
    for (const Value *target = targets; target < targets + count; target++) {
        double apart = copysign(1, direction) * (bearing_of(world, character, target) - from);
        if (apart >= 0 && apart < nearest && !value_equal(target, current))
            next = target, nearest = apart;
    }
    return next ? camera_lock_on(world, character, next) : GAIT_OK;
}

/* Only what it could have picked is ever lost: a point or a landmark is the script's to let go. */
static bool is_lost(const World *world, Character *character, const Value *target, double dt) {
    const ViewSettings *view = camera_settings(character->camera);
    LockOn *lock = &character->camera->lock_on;
    if (target->type == GAIT_TYPE_CHARACTER) {
        if (world_find_character(world, target->handle.id)->dead) return true;
    } else if (target->type != GAIT_TYPE_BODY ||
               !(space_find(world->space, target->handle.id)->layer & view->lock_on_layers)) {
        return false;
    }
    lock->unseen_time = is_in_sight(world, character, target) ? 0 : lock->unseen_time + (float)dt;
    return lock->unseen_time > view->lock_on_memory ||
           distance_to(world, character, target) >
               KEPT_RANGE * fmax(view->lock_on_range, lock->distance);
}

void lock_on_update(World *world, Character *character, double dt) {
    Camera *camera = character->camera;
    const Value *target = camera_target(world, camera);
    bool is_pressed = character->actions.pressed & bit_of(ACTION_LOCK_ON) &&
                      camera_settings(camera)->lock_on_button;
    if (!value_is_nil(target)) {
        if (is_pressed || is_lost(world, character, target, dt))
            world_defer_failure(world, camera_lock_on(world, character, &NIL));
    } else if (is_pressed) {
        world_defer_failure(world, camera_switch_target(world, character, 0));
        if (value_is_nil(camera_target(world, camera))) camera_recenter(character);
    }
}

void lock_on_flick(World *world, Character *character, double rate, double dt) {
    LockOn *lock = &character->camera->lock_on;
    if (fabs(rate) < FLICK_RATE || !camera_settings(character->camera)->lock_on_button) {
        lock->flick_wait = glm_max(lock->flick_wait - (float)dt, 0);
        return;
    }
    if (lock->flick_wait == 0)
        world_defer_failure(world, camera_switch_target(world, character, rate));
    lock->flick_wait = FLICK_REST;
}
