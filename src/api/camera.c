/* gait/camera.h. */
#include "api/camera.h"

#include "api/request.h"
#include "world/camera/boom.h"
#include "world/camera/effects.h"
#include "world/camera/lock_on.h"
#include "world/camera/look.h"
#include "world/objects/changes.h"

GaitStatus gait_world_add_camera(GaitWorld *world, GaitCharacterId character, GaitValue view) {
    API_CALL;
    FIND_CHARACTER(found, character);
    ACCEPT(view);
    GaitEntry options[] = {gait_entry("character", gait_character(character)),
                           gait_entry("view", view)};
    return api_invoke(world, gait_world(), "camera", gait_map(options, COUNT_OF(options)));
}

GaitStatus gait_world_remove_camera(GaitWorld *world, GaitCharacterId character) {
    API_CALL;
    FIND_CAMERA(found, character);
    RETURN_ENTERED(change_remove(world, gait_camera(character)));
}

GaitStatus gait_camera_state(const GaitWorld *world, GaitCharacterId character,
                             GaitCameraState *out) {
    READ_CALL;
    FIND_CAMERA(found, character);
    REQUIRE(out);
    *out = api_camera_state(camera_eye(found));
    return GAIT_OK;
}

GaitStatus gait_camera_set_view(GaitWorld *world, GaitCharacterId character, GaitValue view) {
    API_CALL;
    FIND_CAMERA(found, character);
    ACCEPT(view);
    return api_invoke(world, gait_camera(character), "set_view", view);
}

GaitStatus gait_camera_cut(GaitWorld *world, GaitCharacterId character) {
    API_CALL;
    FIND_CAMERA(found, character);
    found->camera->cut_count++;
    return GAIT_OK;
}

static GaitStatus add_impulse(World *world, GaitCharacterId character, bool is_kick, double degrees,
                              double seconds) {
    API_CALL;
    FIND_CAMERA(found, character);
    return api_result(world, camera_impulse_add(world, found->camera, is_kick, gait_number(degrees),
                                                gait_number(seconds)));
}

GaitStatus gait_camera_shake(GaitWorld *world, GaitCharacterId character, double degrees,
                             double seconds) {
    return add_impulse(world, character, false, degrees, seconds);
}

GaitStatus gait_camera_kick(GaitWorld *world, GaitCharacterId character, double degrees,
                            double seconds) {
    return add_impulse(world, character, true, degrees, seconds);
}

GaitStatus gait_camera_lock_on(GaitWorld *world, GaitCharacterId character, GaitValue target) {
    API_CALL;
    FIND_CAMERA(found, character);
    ACCEPT(target);
    return api_result(world, camera_lock_on(world, found, &target));
}

GaitStatus gait_camera_targets(GaitWorld *world, GaitCharacterId character, GaitValue *targets,
                               size_t capacity, size_t *count) {
    API_CALL;
    FIND_CAMERA(found, character);
    REQUIRE_LIST(targets, capacity, count);
    Value best[GAIT_MAX_TARGETS];
    for (size_t i = 0, total = camera_targets(world, found, best); i < total; i++)
        LIST_ITEM(targets, capacity, *count, best[i]);
    return GAIT_OK;
}

GaitStatus gait_camera_switch_target(GaitWorld *world, GaitCharacterId character, int direction) {
    API_CALL;
    FIND_CAMERA(found, character);
    return api_result(world, camera_switch_target(world, found, direction));
}

GaitStatus gait_camera_recenter(GaitWorld *world, GaitCharacterId character) {
    API_CALL;
    FIND_CAMERA(found, character);
    camera_recenter(found);
    return GAIT_OK;
}

GaitStatus gait_camera_pending_look(const GaitWorld *world, GaitCharacterId character, double *yaw,
                                    double *pitch) {
    READ_CALL;
    FIND_CAMERA(found, character);
    REQUIRE(yaw);
    REQUIRE(pitch);
    camera_pending_look(found, yaw, pitch);
    return GAIT_OK;
}

GaitStatus gait_camera_pick(GaitWorld *world, GaitCharacterId character, double x, double y,
                            GaitVec3 *out) {
    API_CALL;
    FIND_CAMERA(found, character);
    REQUIRE(out);
    TRY(api_check_number(world, "x", x, -MAX_ACTION_VALUE, MAX_ACTION_VALUE));
    TRY(api_check_number(world, "y", y, -MAX_ACTION_VALUE, MAX_ACTION_VALUE));
    *out = point_from_vec3(camera_pick(found, (float)x, (float)y));
    return GAIT_OK;
}
