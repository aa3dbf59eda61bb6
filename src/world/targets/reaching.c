#include "world/targets/reaching.h"

#include "math/exact.h"
#include "math/rotation.h"
#include "world/targets/anchor.h"

#define DEFAULT_FADE 0.2f /* seconds */

/* m/s. A point that is given anew and has moved faster than this is another point, to be moved to.
 * A slower one is the same point being tracked, and must not lag. */
#define MAX_TRACKING_SPEED 4

/* How far a limb lifts off a surface between two points on it, as a fraction of their distance. */
#define LIFT 0.15f

#define MAX_TURN_RATE 15 /* radians/s, of a hand or a foot from one rotation to another */

typedef struct ReachOptions {
    Point offset;
    versors rotation; /* zero for none */
    float fade, pull;
} ReachOptions;

static const Field option_fields[] = {
    FIELD(ReachOptions, offset, FIELD_POINT),
    FIELD(ReachOptions, rotation, FIELD_QUAT),
    FIELD(ReachOptions, fade, FIELD_FLOAT, .max = MAX_TARGET_SECONDS),
    FIELD(ReachOptions, pull, FIELD_FLOAT, .max = MAX_REACH_DISTANCE),
};

static GaitStatus find_limb(World *world, const char *name, LimbName *out) {
    *out = LIMB_HAND_L;
    while (*out < LIMB_COUNT && strcmp(name, limb_names[*out]) != 0) (*out)++;
    if (*out < LIMB_COUNT) return GAIT_OK;
    return world_fail(world, GAIT_UNKNOWN_NAME,
                      "the limb must be 'hand_l', 'hand_r', 'foot_l' or 'foot_r', not '%s'", name);
}

GaitStatus character_limb(World *world, const Character *character, const char *limb,
                          const Limb **out) {
    LimbName name;
    GaitStatus status = find_limb(world, limb, &name);
    const Animator *animator = character->animation ? character->animation->animator : NULL;
    bool has_limb = !status && animator && animator->rig->humanoid.found;
    *out = has_limb ? &animator->upper_body.limbs[name] : NULL;
    return status;
}

/* The inverse of smoothstep. */
static float fade_for(double weight) {
    return weight == 1 ? 1 : (float)(0.5 - exact_sin(exact_asin(1 - 2 * weight) / 3));
}

/* A point that is set on each tick may be still in the world or still beside the character. Only
 * one that has leapt in both is another. */
static void retarget(const World *world, const Character *character, LimbTarget *reach,
                     Anchor anchor) {
    Pose old, new;
    anchor_seen_by(world, &anchor, character, &new);
    vec3s place = vec3_from_point(new.position);
    float leap = glms_vec3_distance(reach->place, place);
    if (reach->has_target && anchor_seen_by(world, &reach->target, character, &old))
        leap = fminf(leap, glms_vec3_distance(vec3_from_point(old.position), place));
    reach->target = anchor;
    if (reach->fade == 0 || leap <= MAX_TRACKING_SPEED * world->dt) return;
    /* A move that is under way keeps its speed, or one point after another would hold it back. */
    vec3s gap = vec3_add_scaled(glms_vec3_sub(reach->place, place), reach->gap,
                                glm_smooth(reach->move_left));
    reach->move_left = reach->move_left > 0 ? fmaxf(reach->move_left, 0.5f) : 1;
    reach->gap =
        vec3_no_longer_than(glms_vec3_divs(gap, glm_smooth(reach->move_left)), MAX_REACH_DISTANCE);
    reach->place = place;
}

static GaitStatus set_target(World *world, Character *character, LimbName name, Anchor anchor,
                             double weight, const ReachOptions *options) {
    if (character->animation && !character->animation->animator->rig->humanoid.found)
        return world_fail(world, GAIT_BAD_VALUE, "reach: this rig is not a humanoid");
    if (!character_targets(world, character)) return GAIT_NO_MEMORY;
    LimbTarget *reach = &character->targets->reaches[name];
    if (!reach->active)
        *reach = (LimbTarget){.active = true,
                              .planted = motor_grounded(&character->motor),
                              .goal.rotation = ROTATION_NONE};
    retarget(world, character, reach, anchor);
    reach->has_target = true;
    reach->turns = glms_quat_norm(options->rotation) > 0;
    reach->rotation = reach->turns ? options->rotation : ROTATION_NONE;
    reach->seconds = options->fade >= 0 ? options->fade : DEFAULT_FADE;
    reach->wanted_fade = glm_clamp_zo(fade_for(weight));
    reach->goal.pull = options->pull;
    return GAIT_OK;
}

GaitStatus character_reach(World *world, Character *character, const char *limb,
                           const Value *target, double weight, const Value *given) {
    LimbName name;
    GaitStatus status = find_limb(world, limb, &name);
    if (status) return status;
    if (!(weight >= 0 && weight <= 1))
        return world_fail(world, GAIT_BAD_VALUE, "reach: the weight must be from 0 to 1, not %g",
                          weight);
    ReachOptions options = {.fade = -1};
    Anchor anchor;
    status =
        target_options(world, (FieldTable)FIELD_TABLE(option_fields), given, "reach", &options);
    if (!status && value_is_true(target))
        status = anchor_from(world, target, options.offset, "reach", &anchor);
    if (status) return status;
    if (!value_is_true(target) || weight == 0) {
        LimbTarget *reach = character->targets ? &character->targets->reaches[name] : NULL;
        if (reach) reach->has_target = false;
        if (reach && reach->active && options.fade >= 0) reach->seconds = options.fade;
        return GAIT_OK;
    }
    return set_target(world, character, name, anchor, weight, &options);
}

GaitStatus character_reach_local(World *world, Character *character, const char *limb,
                                 const Value *on, Pose local, float fade, float pull) {
    LimbName name;
    Anchor anchor;
    Pose own = motor_pose(&character->motor), frame;
    GaitStatus status = find_limb(world, limb, &name);
    if (!status) status = anchor_from(world, on, (Point){0}, "reach_local", &anchor);
    if (status || !anchor_pose(world, &anchor, &frame)) return status;
    anchor.point = pose_to_local(&frame, pose_to_world(&own, local.position));
    if (!point_within(anchor.point, GAIT_MAX_COORDINATE))
        return world_fail(world, GAIT_BAD_VALUE,
                          "reach_local: the point is too far from its target");
    versors rotation = glms_quat_mul(glms_quat_conjugate(frame.rotation),
                                     glms_quat_mul(own.rotation, local.rotation));
    ReachOptions options = {.rotation = rotation_normalised(rotation), .fade = fade, .pull = pull};
    return set_target(world, character, name, anchor, 1, &options);
}

GaitStatus character_reaching(World *world, const Character *character, const char *limb,
                              ReachStatus *out) {
    LimbName name;
    GaitStatus status = find_limb(world, limb, &name);
    const LimbTarget *reach =
        !status && character->targets ? &character->targets->reaches[name] : NULL;
    Pose pose;
    *out = (ReachStatus){0};
    if (reach && reach->has_target && anchor_pose(world, &reach->target, &pose))
        *out = (ReachStatus){true, reach->fade == reach->wanted_fade && reach->move_left == 0,
                             pose.position};
    return status;
}

static void turn_toward(ReachGoal *goal, versors wanted, double dt) {
    float angle = angle_bound(goal->rotation, wanted), most = MAX_TURN_RATE * (float)dt;
    bool arrives = goal->turn_weight == 0 || angle <= most;
    goal->rotation = rotation_normalised(
        arrives ? wanted : glms_quat_nlerp(goal->rotation, wanted, most / angle));
}

/* One that has let go fades out from where it was beside the character. */
static void follow(const World *world, const Character *character, LimbTarget *reach, double dt) {
    ReachGoal *goal = &reach->goal;
    Pose seen;
    reach->has_target =
        reach->has_target && anchor_seen_by(world, &reach->target, character, &seen);
    if (reach->has_target) {
        reach->place = vec3_from_point(seen.position);
        if (reach->turns) turn_toward(goal, glms_quat_mul(seen.rotation, reach->rotation), dt);
    }
    float wanted = reach->has_target ? reach->wanted_fade : 0;
    reach->fade = fade_toward(reach->fade, wanted, reach->seconds, dt);
    reach->turn_fade = fade_toward(reach->turn_fade, reach->turns ? wanted : 0, reach->seconds, dt);
    reach->move_left = fade_toward(reach->move_left, 0, reach->seconds, dt);
    reach->planted =
        fade_toward(reach->planted, motor_grounded(&character->motor), DEFAULT_FADE, dt);

    float left = glm_smooth(reach->move_left);
    goal->weight = glm_smooth(reach->fade);
    goal->turn_weight = glm_smooth(reach->turn_fade);
    float lift = goal->turn_weight * LIFT * glms_vec3_norm(reach->gap) * 4 * left * (1 - left);
    goal->point = glms_vec3_add(vec3_add_scaled(reach->place, reach->gap, left),
                                rotate(goal->rotation, vec3_of(0, lift, 0)));
    if (reach->fade == 0 && !reach->has_target) *reach = (LimbTarget){0};
}

void reaches_follow(const World *world, Character *character, double dt) {
    for (int i = 0; i < LIMB_COUNT; i++)
        if (character->targets->reaches[i].active)
            follow(world, character, &character->targets->reaches[i], dt);
}
