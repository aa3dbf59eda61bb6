#include "world/interpolation.h"

#include "math/rotation.h"
#include "world/camera/boom.h"
#include "world/camera/look.h"
#include "world/camera/sight.h"
#include "world/render_offsets.h"

#include <stdlib.h>

/* A body that went this many metres further in a tick than its velocity explains was put there. */
#define TELEPORT_DISTANCE 2.0f

/* A PreviousPose and a PreviousEye each begin with their id. */
static int compare_id(const void *id, const void *item) {
    uint32_t wanted = *(const uint32_t *)id, found = *(const uint32_t *)item;
    return (wanted > found) - (wanted < found);
}

#define FIND_BY_ID(list, id)                                                                       \
    ((list).count ? bsearch(&(id), (list).items, (list).count, sizeof *(list).items, compare_id)   \
                  : NULL)

/* Orbits the eye by the pending look, stopping short of anything that it meets on the way. */
static Eye preview(const RenderView *view, Eye eye) {
    const Character *viewer = view->viewer;
    if (view->pending.yaw == 0 && view->pending.pitch == 0 && view->back == 0) return eye;
    versors turn =
        glms_quat_mul(character_camera_rotation(viewer, view->pending.yaw, view->pending.pitch),
                      glms_quat_conjugate(character_camera_rotation(viewer, 0, 0)));
    vec3s back = rotate(eye.pose.rotation, vec3_of(0, 0, view->back));
    vec3s arm = rotate(turn, glms_vec3_add(point_offset(eye.focus, eye.pose.position), back));
    Point turned = point_add(eye.focus, arm);
    eye.pose = (Pose){sight_advance(view->world, viewer, eye.pose.position, turned),
                      glms_quat_mul(turn, eye.pose.rotation)};
    return eye;
}

Eye camera_eye(const Character *viewer) {
    return (Eye){.pose = {viewer->camera->position, character_camera_rotation(viewer, 0, 0)},
                 .focus = viewer->camera->pivot,
                 .fov = viewer->camera->field_of_view,
                 .near = viewer->camera->near};
}

static Eye drawn_eye(const World *world, const Character *viewer) {
    return render_offset_eye(world, viewer->motor.id, camera_eye(viewer));
}

static Pose drawn_character(const World *world, const Character *character) {
    const Motor *motor = &character->motor;
    return render_offset_pose(world, GAIT_TYPE_CHARACTER, motor->id, motor_pose(motor));
}

bool previous_tick_capture(PreviousTick *previous, World *world) {
    previous->bodies.count = previous->characters.count = previous->eyes.count = 0;
    for (size_t i = 0; i < world->viewers.count; i++) {
        const Character *viewer = world->viewers.items[i];
        RenderView now = {.world = world, .viewer = viewer};
        /* The pending look is on show already, so the tick that takes it must not ease it in. */
        camera_pending_look(viewer, &now.pending.yaw, &now.pending.pitch);
        PreviousEye eye = {viewer->motor.id, viewer->camera->cut_count,
                           preview(&now, drawn_eye(world, viewer))};
        if (!array_push(&previous->eyes, eye)) return false;
    }
    /* A body that has been given a new pose since the last tick makes that move on the next. */
    for (size_t i = 0; i < space_body_count(world->space); i++) {
        const Body *body = space_body_at(world->space, i);
        if (!body->moving) continue;
        Pose pose = render_offset_pose(world, GAIT_TYPE_BODY, body->id, body->settled);
        if (!array_push(&previous->bodies, (PreviousPose){body->id, 0, pose})) return false;
    }
    for (size_t i = 0; i < world_character_count(world); i++) {
        const Character *character = world_character_at(world, i);
        PreviousPose pose = {character->motor.id, character->teleport_count,
                             drawn_character(world, character)};
        if (!array_push(&previous->characters, pose)) return false;
    }
    return true;
}

void previous_tick_free(PreviousTick *previous) {
    memory_free(previous->bodies.items);
    memory_free(previous->characters.items);
    memory_free(previous->eyes.items);
    *previous = (PreviousTick){0};
}

bool body_was_teleported(const World *world, const Body *body, Point from, Point to) {
    return glms_vec3_norm(point_offset(from, to)) >
           TELEPORT_DISTANCE + glms_vec3_norm(body->velocity) * world->dt;
}

Pose interpolate_body(const PreviousTick *previous, const RenderView *view, const Body *body) {
    const PreviousPose *before = body->moving ? FIND_BY_ID(previous->bodies, body->id) : NULL;
    Pose pose = render_offset_pose(view->world, GAIT_TYPE_BODY, body->id, body->pose);
    if (!before || view->world->state.clock.stopped ||
        body_was_teleported(view->world, body, before->pose.position, pose.position))
        return pose;
    return pose_blend(&before->pose, &pose, view->alpha);
}

/* NULL if it is new, or has been teleported since. */
static const PreviousPose *previous_of(const PreviousTick *previous, const Character *character) {
    const PreviousPose *before = FIND_BY_ID(previous->characters, character->motor.id);
    return before && before->teleport_count == character->teleport_count ? before : NULL;
}

Pose interpolate_character(const PreviousTick *previous, const RenderView *view,
                           const Character *character) {
    const PreviousPose *before = previous_of(previous, character);
    Pose pose = drawn_character(view->world, character);
    return before ? pose_blend(&before->pose, &pose, view->alpha) : pose;
}

Eye interpolate_eye(const PreviousTick *previous, const RenderView *view) {
    const Character *viewer = view->viewer;
    Eye eye = drawn_eye(view->world, viewer);
    const PreviousEye *before = FIND_BY_ID(previous->eyes, viewer->motor.id);
    if (before && before->cut_count == viewer->camera->cut_count && previous_of(previous, viewer)) {
        Point placed = eye.pose.position;
        eye.pose = pose_blend(&before->eye.pose, &eye.pose, view->alpha);
        if (viewer->camera->avoidance.jumped) eye.pose.position = placed;
        eye.focus = point_lerp(before->eye.focus, eye.focus, view->alpha);
        eye.fov = glm_lerp(before->eye.fov, eye.fov, view->alpha);
    }
    return preview(view, eye);
}
