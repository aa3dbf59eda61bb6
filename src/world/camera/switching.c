#include "world/camera/switching.h"

#include "world/camera/boom.h"
#include "world/camera/effects.h"
#include "world/scripts/selection.h"

/* Degrees. One more key on a keyboard is 45, and is a correction rather than a new direction. */
#define NEW_DIRECTION 60
#define SAME_YAW 1

static bool stick_heading(const Character *character, double *heading) {
    float x = actions_get(&character->actions, ACTION_HORIZONTAL);
    float y = actions_get(&character->actions, ACTION_FORWARD);
    *heading = yaw_of_input(x, y);
    return x != 0 || y != 0;
}

static void release(Character *character) {
    character->look_yaw = camera_yaw(character);
    character->camera->steering = (HeldSteering){0};
}

/* The new view starts from the yaw that the character steers by, so one that keeps the yaw that it
 * finds has nothing to hold. */
void camera_switch(World *world, Character *character, Instance *view, double time) {
    Camera *camera = character->camera;
    double yaw = character->look_yaw, stick;
    bool was_lent = camera->steering.is_lent;
    blend_begin(character);
    camera->blend.time = time;
    camera->blend.is_gentle = false;
    camera->follows_motion = false;
    camera->boom.eased = false;
    camera->boom.aim_lag = glms_vec3_zero();
    bool is_held = stick_heading(character, &stick);
    camera->steering = (HeldSteering){is_held, .is_lent = true, .stick = is_held ? stick : 0};
    selection_switch(world, character, KIND_VIEW, view);
    steering_take_back(character, yaw);
    if (was_lent) steering_lend(character);
    if (time == 0) camera->cut_count++;
}

void camera_set_yaw(Character *character, double yaw) {
    if (!character->camera->steering.is_lent) release(character);
    character->look_yaw = yaw_wrap(yaw);
}

void steering_update(Character *character) {
    const HeldSteering *steering = &character->camera->steering;
    double heading;
    if (steering->active && !(stick_heading(character, &heading) &&
                              fabs(yaw_delta(steering->stick, heading)) < NEW_DIRECTION))
        release(character);
}

double steering_lend(Character *character) {
    double yaw = character->look_yaw;
    character->look_yaw = camera_yaw(character);
    character->camera->steering.is_lent = true;
    return yaw;
}

void steering_take_back(Character *character, double yaw) {
    HeldSteering *steering = &character->camera->steering;
    steering->is_lent = false;
    if (!steering->active) return;
    steering->offset = yaw_delta(character->look_yaw, yaw);
    character->look_yaw = yaw_wrap(yaw);
}

void steering_release_if_same(Character *character) {
    if (fabs(character->camera->steering.offset) < SAME_YAW) release(character);
}
