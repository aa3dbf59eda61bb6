#pragma once

#include "api/call.h"

static inline GaitCameraState api_camera_state(Eye eye) {
    GaitCameraState state = {.pivot = eye.focus, .field_of_view = eye.fov, .near_plane = eye.near};
    api_give_pose(eye.pose, &state.position, &state.rotation);
    return state;
}
