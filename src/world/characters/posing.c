#include "world/characters/posing.h"

#include "animation/pose/pose.h"
#include "world/characters/posing_contact.h"
#include "world/characters/posing_legs.h"
#include "world/characters/posing_ragdoll.h"
#include "world/characters/posing_rider.h"
#include "world/characters/posing_targets.h"

#include <stdatomic.h>

/* With fewer poses than this for each, waking another thread costs more than it saves. */
#define POSES_PER_THREAD 64
#define POSES_PER_TASK 16

/* The stages that work in the model's frame, in order. */
static void warp_and_solve(const PoseFrame *frame) {
    pose_place_feet(frame);
    if (frame->character->motor.attached_character) pose_follow_mount(frame);
    pose_toward_targets(frame);
    pose_keep_contact(frame);
    if (frame->character->ragdoll) pose_follow_ragdoll(frame);
}

/* Every stage but the last, which is model_pose_finish. False when memory runs out. */
static bool run_stages(const World *world, const PoseTask *task, float lag, float world_lag,
                       bool is_drawn, ModelPose *pose) {
    Animation *animation = task->character->animation;
    const Animator *animator = animation->animator;
    const Playback *playback = &animation->playback;
    PoseTime time = {ragdoll_holds_animator(task->character->ragdoll) ? 0 : lag,
                     (float)character_dt(world, task->character)};
    PoseMotion motion, *wanted = is_drawn && animator->ik ? &motion : NULL;

    if (wanted) foot_ik_prefetch(&animation->foot_ik, animator);
    if (!playback_pose(playback, animator, time, &animation->offsets, task->joints)) return false;
    if (wanted) playback_motion(playback, animator, time, wanted);
    model_pose_begin(pose, &animator->rig->skeleton, task->joints);
    warp_and_solve(&(PoseFrame){world, task->character, animator, task->placement, lag, world_lag,
                                is_drawn, pose, wanted});
    return true;
}

/* A large rig's matrices would not fit on every thread's stack. */
typedef ARRAY(mat4s) Scratch;

static bool find_room(PoseTask *task, Scratch *scratch) {
    if (task->joints.first) return true;
    if (!array_reserve(scratch, character_skeleton(task->character)->count)) return false;
    task->joints = joint_matrices_of(scratch->items);
    return true;
}

/* `lag` is in the world's seconds. */
static bool run_drawn_stages(const World *world, const PoseTask *task, float lag, ModelPose *pose) {
    return run_stages(world, task, (float)character_lag(world, task->character, lag),
                      world->state.clock.stopped ? 0 : lag, true, pose);
}

/* A rider follows its mount's pose of the same frame, so that is found first, on one thread. A
 * frame that is posed twice is the same. False when memory runs out. */
static bool pose_mounts(const World *world, const PoseTask *tasks, size_t count, float lag) {
    Scratch scratch = {0};
    bool has_memory = true;
    for (const PoseTask *task = tasks; has_memory && task < tasks + count; task++) {
        Character *rider = task->character;
        Character *mount = rider->motor.attached_character ? rider_mount(world, rider) : NULL;
        if (!mount) continue;
        PoseTask own = {.character = mount,
                        .placement = rider_mount_placement(rider, mount, task->placement)};
        ModelPose pose;
        has_memory = find_room(&own, &scratch) && run_drawn_stages(world, &own, lag, &pose);
        if (has_memory) rider_note_mount(rider, mount, &pose);
    }
    if (scratch.items) memory_free(scratch.items);
    return has_memory;
}

typedef struct PoseJob {
    const World *world;
    const PoseBatch *batch;
    atomic_bool failed;
} PoseJob;

static void pose_range(void *context, int worker, size_t first, size_t end) {
    (void)worker;
    PoseJob *job = context;
    const PoseBatch *batch = job->batch;
    Scratch scratch = {0};
    for (size_t i = first; i < end; i++) {
        PoseTask task = batch->tasks[i];
        ModelPose pose;
        if (!find_room(&task, &scratch) ||
            !run_drawn_stages(job->world, &task, batch->lag, &pose)) {
            job->failed = true;
            break;
        }
        model_pose_finish(&pose);
        if (batch->receive) batch->receive(batch->context, i, task.joints);
    }
    if (scratch.items) memory_free(scratch.items);
}

GaitStatus characters_pose(World *world, const PoseBatch *batch) {
    if (!pose_mounts(world, batch->tasks, batch->count, batch->lag)) return GAIT_NO_MEMORY;
    PoseJob job = {world, batch, false};
    size_t useful = batch->count / POSES_PER_THREAD;
    int threads = useful < (size_t)world->crowd.threads ? (int)useful : world->crowd.threads;
    jobs_for_each(&world->crowd.jobs, threads, batch->count, POSES_PER_TASK, pose_range, &job);
    return job.failed ? GAIT_NO_MEMORY : GAIT_OK;
}

GaitStatus character_pose(World *world, Character *character, Point position, versors rotation,
                          float lag, mat4s *joints) {
    PoseTask task = {character, {position, rotation}, joint_matrices_of(joints)};
    return characters_pose(world, &(PoseBatch){.tasks = &task, .count = 1, .lag = lag});
}

GaitStatus pose_tasks_check(World *world, const PoseTask *tasks, size_t count) {
    size_t marked = 0;
    for (; marked < count && !tasks[marked].character->animation->is_listed; marked++)
        tasks[marked].character->animation->is_listed = true;
    for (size_t i = 0; i < marked; i++) tasks[i].character->animation->is_listed = false;
    return marked == count ? GAIT_OK
                           : world_fail(world, GAIT_BAD_VALUE, "a character is listed twice");
}

GaitStatus character_find_joint(World *world, const Character *character, const char *name,
                                int32_t *joint) {
    if (!character->animation)
        return world_fail(world, GAIT_BAD_VALUE, "this character has no rig");
    *joint = rig_find_joint(character->animation->animator->rig, name);
    if (*joint != NO_JOINT) return GAIT_OK;
    const Skeleton *skeleton = character_skeleton(character);
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < skeleton->count; i++)
        suggestion_consider(&suggestion, skeleton->items[i].name);
    return world_fail_unknown(world, "joint", &suggestion);
}

Pose joint_in_world(Pose placement, JointMatrices joints, int32_t joint) {
    mat4s matrix;
    memcpy(&matrix, joint_matrix_at(joints, (size_t)joint), sizeof matrix);
    Transform local = transform_from_matrix(matrix);
    return (Pose){pose_to_world(&placement, point_from_vec3(local.translation)),
                  glms_quat_mul(placement.rotation, local.rotation)};
}

GaitStatus character_pose_undrawn(const World *world, Character *character, float lag,
                                  mat4s *joints) {
    PoseTask task = {character, motor_pose(&character->motor), joint_matrices_of(joints)};
    ModelPose pose;
    if (!run_stages(world, &task, lag, lag, false, &pose)) return GAIT_NO_MEMORY;
    model_pose_finish(&pose);
    return GAIT_OK;
}

GaitStatus character_joint(World *world, Character *character, const char *name, bool is_drawn,
                           Pose *out) {
    int32_t joint = NO_JOINT;
    GaitStatus status = character_find_joint(world, character, name, &joint);
    if (status != GAIT_OK) return status;
    PoseTask task = {.character = character, .placement = motor_pose(&character->motor)};
    Scratch scratch = {0};
    ModelPose pose;
    bool is_posed = (!is_drawn || pose_mounts(world, &task, 1, 0)) && find_room(&task, &scratch) &&
                    run_stages(world, &task, 0, 0, is_drawn, &pose);
    if (is_posed) {
        model_pose_resolve(&pose, joint);
        *out = joint_in_world(task.placement, task.joints, joint);
    }
    memory_free(scratch.items);
    return is_posed ? GAIT_OK : GAIT_NO_MEMORY;
}
