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

static GaitStatus add_rig(World *world, Character *character, Pose pose, float alpha,
                          GaitDrawnCharacter *out) {
    Embedding *embedding = world->embedding;
    size_t count = character_skeleton(character)->count;
    if (!array_reserve(&embedding->joints, count)) return GAIT_NO_MEMORY;
    mat4s matrices[count];
    api_pose(world, character, pose, (1 - alpha) * world->dt, matrices, embedding->joints.items,
             count);
    TRY(models_skin(character_model(character), matrices, &embedding->skin));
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
