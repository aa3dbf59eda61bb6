#include "proxies/show_pose.h"

#include "world/objects/props.h"
#include "world/targets/anchor.h"

/* A part has no size here, but a snapshot of it has to be valid. */
#define PART_RADIUS 0.1f

static float weight_between(int32_t from, int32_t to, float fraction) {
    return glm_clamp_zo(detail_between(from, to, fraction));
}

/* The rest of a goal means nothing at a weight of zero. */
static float fraction_for(int32_t from_weight, int32_t to_weight, float fraction) {
    return !from_weight ? 1 : !to_weight ? 0 : fraction;
}

static vec3s goal_point(const int32_t *from, const int32_t *to, float fraction) {
    return prop_limited(detail_point_between(from, to, fraction), MAX_REACH_DISTANCE);
}

static AimGoal aim_between(const GoalSample *from, const GoalSample *to, float fraction) {
    float rest = fraction_for(from->aim_weight, to->aim_weight, fraction);
    double pitch = angle_between(from->aim_angles[1], to->aim_angles[1], YAW_BITS, rest);
    return (AimGoal){weight_between(from->aim_weight, to->aim_weight, fraction),
                     (float)angle_between(from->aim_angles[0], to->aim_angles[0], YAW_BITS, rest),
                     glm_clamp((float)pitch, -90, 90),
                     glm_clamp(detail_between(from->aim_side, to->aim_side, rest), -1, 1)};
}

static ReachGoal reach_between(const ReachSample *from, const ReachSample *to, float fraction) {
    float rest = fraction_for(from->weight, to->weight, fraction);
    return (ReachGoal){weight_between(from->weight, to->weight, fraction),
                       goal_point(from->point, to->point, rest),
                       weight_between(from->turn_weight, to->turn_weight, rest),
                       turn_between(&from->rotation, &to->rotation, DETAIL_STEPS,
                                    fraction_for(from->turn_weight, to->turn_weight, rest)),
                       weight_between(from->pull, to->pull, rest)};
}

static bool has_goals(const GoalSample *goals) {
    static const GoalSample none;
    return memcmp(goals, &none, sizeof none) != 0;
}

/* No part is `active`, and so a snapshot leaves them out. */
void show_goals(World *world, const SampleSpan *span, Character *character) {
    const GoalSample *from = &span->from->character.rare.goals,
                     *to = &span->to->character.rare.goals;
    if (!has_goals(from) && !has_goals(to)) {
        memory_free(character->targets);
        character->targets = NULL;
        return;
    }
    Targets *targets = character_targets(world, character);
    if (!targets) return;
    *targets = (Targets){.has_before = true, .before = targets_goals(targets)};
    float fraction = span->fraction;
    targets->aim.goal = aim_between(from, to, fraction);
    targets->look.goal =
        (LookGoal){weight_between(from->look_weight, to->look_weight, fraction),
                   goal_point(from->look_point, to->look_point,
                              fraction_for(from->look_weight, to->look_weight, fraction))};
    for (int i = 0; i < LIMB_COUNT; i++)
        targets->reaches[i].goal = reach_between(&from->reaches[i], &to->reaches[i], fraction);
    targets->reaches[0].planted = weight_between(from->planted, to->planted, fraction);
}

static void set_parts(Ragdoll *ragdoll, const RagdollSample *from, const RagdollSample *to,
                      float fraction) {
    vec3s hips = prop_limited(detail_point_between(from->hips, to->hips, fraction), MAX_HEIGHT);
    ragdoll->count = 0;
    for (int bone = 0; bone < RAGDOLL_BONES; bone++) {
        if (bone != BONE_HIPS && !(to->bones >> bone & 1)) continue;
        ragdoll->parts[ragdoll->count] = (RagdollPart){
            .bone = (RagdollBone)bone,
            .parent = to->parents[bone] < ragdoll->count ? to->parents[bone] : 0,
            .center = hips,
            .rotation = turn_between(&from->turns[bone], &to->turns[bone], DETAIL_STEPS, fraction),
            .upright = ROTATION_NONE,
            .radius = PART_RADIUS,
            .share = 1.0f / RAGDOLL_BONES};
        ragdoll->count++;
    }
}

static bool are_alike(const RagdollSample *a, const RagdollSample *b) {
    return a->stage && b->stage &&
           (a->stage == RAGDOLL_GETTING_UP) == (b->stage == RAGDOLL_GETTING_UP);
}

void show_ragdoll(World *world, const SampleSpan *span, const Sample *nearer, bool is_cut,
                  Character *character) {
    const RagdollSample *from = &span->from->character.rare.ragdoll,
                        *to = &span->to->character.rare.ragdoll;
    if (!are_alike(from, to)) from = to = &nearer->character.rare.ragdoll;
    Ragdoll *ragdoll = character->ragdoll;
    if (to->stage == RAGDOLL_NONE) {
        memory_free(ragdoll);
        character->ragdoll = NULL;
        return;
    }
    Ragdoll made = {.getting_up = to->stage == RAGDOLL_GETTING_UP,
                    .time = glm_clamp(detail_between(from->time, to->time, span->fraction), 0,
                                      RAGDOLL_MAX_FADE),
                    .fade = glm_clamp(detail_of(to->fade), 0, RAGDOLL_MAX_FADE),
                    .fade_from = glm_clamp_zo(detail_of(to->fade_from)),
                    .rest_time = to->stage == RAGDOLL_RESTING ? RAGDOLL_REST_TIME : 0,
                    .has_before = ragdoll && !is_cut};
    if (ragdoll) made.before = ragdoll_pose(ragdoll, motor_pose(&character->motor).rotation);
    set_parts(&made, from, to, span->fraction);
    if (!ragdoll) character->ragdoll = memory_alloc(sizeof made);
    if (world_defer_failure(world, character->ragdoll ? GAIT_OK : GAIT_NO_MEMORY))
        *character->ragdoll = made;
}
