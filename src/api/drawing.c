/* gait/drawing.h. */
#include "api/animation.h"
#include "api/camera.h"
#include "api/models.h"
#include "api/request.h"
#include "world/camera/look.h"
#include "world/characters/posing.h"

static GaitStatus render_view_at(World *world, double alpha, RenderView *out) {
    TRY(api_check_number(world, "alpha", alpha, 0, 1));
    world->embedding->interpolates = true;
    *out = (RenderView){.world = world, .alpha = (float)alpha};
    return GAIT_OK;
}

typedef struct DrawnRig {
    Embedding *embedding;
    const Character *character;
    GaitStatus status;
} DrawnRig;

static void keep_rig(void *context, size_t task, JointMatrices matrices) {
    (void)task;
    DrawnRig *rig = context;
    Embedding *embedding = rig->embedding;
    api_list_joints(rig->character, matrices, embedding->joints.items, embedding->joints.capacity);
    rig->status = models_skin(character_model(rig->character), matrices.first, &embedding->skin);
}

static GaitStatus add_rig(World *world, Character *character, Pose pose, float alpha,
                          GaitDrawnCharacter *out) {
    Embedding *embedding = world->embedding;
    size_t count = character_skeleton(character)->count;
    if (!array_reserve(&embedding->joints, count)) return GAIT_NO_MEMORY;
    DrawnRig rig = {embedding, character, GAIT_OK};
    PoseTask task = {.character = character, .placement = pose};
    TRY(characters_pose(world, &(PoseBatch){&task, 1, (1 - alpha) * world->dt, keep_rig, &rig}));
    TRY(rig.status);
    out->joints = embedding->joints.items;
    out->joint_count = count;
    out->skin = (const float(*)[16])embedding->skin.items;
    out->skin_count = embedding->skin.count;
    return GAIT_OK;
}

GaitStatus gait_character_interpolate(GaitWorld *world, GaitCharacterId character, double alpha,
                                      GaitDrawnCharacter *out) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(out);
    RenderView view = {0};
    TRY(render_view_at(world, alpha, &view));
    Pose pose = interpolate_character(&world->embedding->previous, &view, found);
    *out = (GaitDrawnCharacter){0};
    api_give_pose(pose, &out->position, &out->rotation);
    return found->animation ? api_result(world, add_rig(world, found, pose, view.alpha, out))
                            : GAIT_OK;
}

/* The tasks of the characters that have rigs, and which request each is for. */
typedef struct PoseRequests {
    PoseTask *tasks;
    GaitPoseRequest **requests;
    size_t count;
} PoseRequests;

static void answer_request(void *context, size_t task, JointMatrices matrices) {
    const PoseRequests *list = context;
    const GaitPoseRequest *request = list->requests[task];
    api_list_joints(list->tasks[task].character, matrices, request->joints, request->capacity);
}

static GaitStatus pose_requests(World *world, const RenderView *view, GaitPoseRequest *requests,
                                size_t count, PoseRequests *list) {
    for (GaitPoseRequest *request = requests; request < requests + count; request++) {
        FIND_CHARACTER(found, request->character);
        if (request->capacity) REQUIRE(request->joints);
        static const PreviousTick none = {0};
        Pose pose = interpolate_character(view->alpha < 1 ? &world->embedding->previous : &none,
                                          view, found);
        api_give_pose(pose, &request->position, &request->rotation);
        request->joint_count = found->animation ? character_skeleton(found)->count : 0;
        if (!found->animation) continue;
        list->tasks[list->count] = api_pose_task(found, pose, request->joints, request->capacity);
        list->requests[list->count++] = request;
    }
    TRY(pose_tasks_check(world, list->tasks, list->count));
    float lag = (1 - view->alpha) * (float)world->dt;
    return characters_pose(world,
                           &(PoseBatch){list->tasks, list->count, lag, answer_request, list});
}

GaitStatus gait_world_pose(GaitWorld *world, double alpha, GaitPoseRequest *requests,
                           size_t count) {
    API_CALL;
    RenderView view = {.world = world, .alpha = 1};
    if (alpha != 1) TRY(render_view_at(world, alpha, &view));
    if (count == 0) return GAIT_OK;
    REQUIRE(requests);
    PoseRequests list = {
        memory_realloc_array(NULL, count, sizeof(PoseTask)),
        (GaitPoseRequest **)memory_realloc_array(NULL, count, sizeof(GaitPoseRequest *)), 0};
    GaitStatus status = list.tasks && list.requests
                            ? pose_requests(world, &view, requests, count, &list)
                            : GAIT_NO_MEMORY;
    memory_free(list.tasks);
    memory_free((void *)list.requests);
    return status == GAIT_NO_MEMORY ? api_result(world, status) : status;
}

GaitStatus gait_body_interpolate(GaitWorld *world, GaitBodyId body, double alpha,
                                 GaitVec3 *position, GaitQuat *rotation) {
    API_CALL;
    FIND_BODY(found, body);
    RenderView view = {0};
    TRY(render_view_at(world, alpha, &view));
    api_give_pose(interpolate_body(&world->embedding->previous, &view, found), position, rotation);
    return GAIT_OK;
}

GaitStatus gait_camera_interpolate(GaitWorld *world, GaitCharacterId character, double alpha,
                                   GaitCameraState *out) {
    API_CALL;
    FIND_CAMERA(found, character);
    REQUIRE(out);
    RenderView view = {0};
    TRY(render_view_at(world, alpha, &view));
    view.viewer = found;
    camera_pending_look(found, &view.pending.yaw, &view.pending.pitch);
    *out = api_camera_state(interpolate_eye(&world->embedding->previous, &view));
    return GAIT_OK;
}

GaitStatus gait_world_labels(GaitWorld *world, GaitValue *out) {
    API_CALL;
    REQUIRE(out);
    return api_give_answer(world, "labels", out);
}
