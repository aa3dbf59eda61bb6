#include "world/camera/views.h"

#include "world/camera/avoidance.h"
#include "world/camera/boom.h"
#include "world/camera/effects.h"
#include "world/camera/lock_on.h"
#include "world/camera/look.h"
#include "world/camera/swing.h"
#include "world/camera/switching.h"
#include "world/camera/zones.h"
#include "world/scripts/archetypes.h"
#include "world/scripts/assignment.h"
#include "world/scripts/selection.h"

/* Metres behind the head, for a view that has no `place`, or has failed. */
#define FALLBACK_DISTANCE 4

/* Of the first whose id is above this one. */
static size_t viewer_after(const World *world, CharacterId id) {
    return LOWER_BOUND(i, world->viewers.count, world->viewers.items[i]->motor.id <= id);
}

void viewers_sync(World *world, Character *character) {
    Characters *list = &world->viewers;
    size_t index = viewer_after(world, character->motor.id);
    bool is_listed = index > 0 && list->items[index - 1] == character;
    if (is_listed == (character->camera && !character->removed)) return;
    if (is_listed) {
        characters_remove(list, character);
    } else if (world_defer_failure(world, array_push(list, character) ? GAIT_OK : GAIT_NO_MEMORY)) {
        memmove(list->items + index + 1, list->items + index,
                (list->count - 1 - index) * sizeof(Character *));
        list->items[index] = character;
    }
}

/* A script may give a character a camera meanwhile, so each is found from the one before. */
static void for_each_viewer(World *world, void (*run)(World *, Character *, double dt)) {
    for (size_t index = 0; index < world->viewers.count;) {
        Character *character = world->viewers.items[index];
        if (world_is_stepped(world, character)) run(world, character, world->tick_length);
        index = viewer_after(world, character->motor.id);
    }
}

static const char *perspective_name(bool first_person) { return first_person ? "first" : "third"; }

static void remember(World *world, Camera *camera, const char *part, const char *text) {
    const char *name = perspective_name(camera_settings(camera)->first_person);
    Value key = text ? gait_string(text) : gait_boolean(false);
    if (!value_equal(&key, value_get(value_get(&camera->attributes, name), part)))
        world_defer_failure(world, value_put(&camera->attributes, PATH(name, part), &key));
}

/* On each tick, so that a pair that is changed one half at a time is never remembered half changed.
 */
static void remember_perspective(World *world, Character *character) {
    const Instance *movement = character->movement.current;
    remember(world, character->camera, "view", camera_home_view(character->camera));
    remember(world, character->camera, "movement",
             movement ? instance_script(movement)->key : NULL);
}

static void camera_rotate(World *world, Character *character, double dt) {
    Camera *camera = character->camera;
    Instance *view = camera->view.current;
    camera->follows_motion = false;
    remember_perspective(world, character);
    lock_on_update(world, character, dt);
    steering_update(character);
    double steering = steering_lend(character);
    camera->pass = (CameraPass){.own_yaw = character->look_yaw, .own_pitch = character->look_pitch};
    if (view->suspended) camera_look(world, character, dt);
    instance_call(world, character, view, CALLBACK_ROTATE, &dt);
    camera_limit_pitch(character);
    if (!camera->follows_motion) camera->recentering.asked = false;
    steering_take_back(character, steering + camera->pass.look_turn);
}

/* Each frame starts from the view's settings, so a field of view that was set on the camera since
 * the last one has to become the view's. */
static bool assign_if_changed(World *world, Character *character, const char *name, float now,
                              float shown) {
    Value value = gait_number(now);
    return shown != 0 && now != shown &&
           !instance_assign(world, character, character->camera->view.current, name, &value);
}

void camera_place(World *world, Character *character, double dt) {
    Camera *camera = character->camera;
    if (dt > 0) {
        camera_follow_zones(world, character);
        camera_follow_platform(world, character, camera_settings(camera)->turns_with_platform);
    } else {
        /* It is new, or has been reset. */
        camera->avoidance.continues = false;
        camera->steering = (HeldSteering){0};
        camera->recentering = (Recentering){0};
    }
    Instance *view = camera->view.current;
    Point last = camera->position;
    bool is_new = camera->blend.stage == BLEND_FROM;
    double steering = steering_lend(character);
    avoidance_undo(camera);
    camera->pass.dt = dt;
    if (assign_if_changed(world, character, "field_of_view", camera->field_of_view,
                          camera->shown.field_of_view))
        camera->smoothed_fov = 0;
    assign_if_changed(world, character, "near", camera->near, camera->shown.near);
    const ViewSettings *settings = camera_settings(camera);
    camera_begin(world, character,
                 (float)(blend_field_of_view(camera, dt) + camera_impulses_advance(camera, dt)),
                 (float)settings->near, settings->collides ? ~settings->sees_through : 0);
    if (settings->stays_level) camera_level(character);
    instance_call(world, character, view, CALLBACK_PLACE, &dt);
    if (!instance_has(view, CALLBACK_PLACE))
        camera_orbit(character, (BoomShape){character_head_height(character), 0, FALLBACK_DISTANCE},
                     1);
    camera_swing(world, character);
    blend_apply(character, dt);
    avoidance_apply(world, character, last);
    /* Offsets that are each in range, as a restore leaves them, can add up to a place that is not.
     */
    if (!point_within(camera->position, 2 * GAIT_MAX_COORDINATE)) {
        camera->position = camera->pivot = character_head(character);
        camera->avoidance = (Avoidance){0};
    }
    camera->pass = (CameraPass){.own_yaw = character->look_yaw, .own_pitch = character->look_pitch};
    steering_take_back(character, steering);
    if (is_new) steering_release_if_same(character);
    camera->shown.field_of_view = camera->field_of_view;
    camera->shown.near = camera->near;
    camera_impulses_shake(camera, (double)character->tick * world->tick_length);
}

void cameras_rotate(World *world) { for_each_viewer(world, camera_rotate); }
void cameras_place(World *world) { for_each_viewer(world, camera_place); }

GaitStatus camera_set_view(World *world, Character *character, const char *key,
                           const Value *values) {
    Instance *view;
    GaitStatus status = selection_prepare(world, character, KIND_VIEW, key, values, &view);
    if (!status && view != character->camera->view.current)
        camera_switch(world, character, view, view->settings->view.blend_time);
    return status;
}

/* `pair` is { view, movement }, as remember_perspective stores it. */
static GaitStatus switch_perspective(World *world, Character *character, const Value *pair) {
    const char *view_key = value_text(value_get(pair, "view"));
    const char *movement_key = value_text(value_get(pair, "movement"));
    /* Both are loaded before either is used, so that a broken file changes nothing. */
    const Preset *loaded;
    Instance *view = NULL, *movement;
    GaitStatus status =
        archetype_load_mode(world, character->archetype, KIND_VIEW, view_key, &loaded);
    if (!status)
        status = selection_prepare(world, character, KIND_MOVEMENT, movement_key, &NIL, &movement);
    if (!status) status = selection_get_or_create(world, character, KIND_VIEW, view_key, &view);
    if (status) return status;
    remember_perspective(world, character);
    selection_switch(world, character, KIND_MOVEMENT, movement);
    if (view != character->camera->view.current)
        camera_switch(world, character, view, view->settings->view.blend_time);
    return GAIT_OK;
}

GaitStatus camera_set_perspective(World *world, Character *character, bool first_person) {
    if (first_person == camera_settings(character->camera)->first_person) return GAIT_OK;
    Value name = gait_string(perspective_name(first_person));
    const Value *pair = value_get(&character->camera->attributes, name.string.text);
    if (value_text(value_get(pair, "view"))) return switch_perspective(world, character, pair);
    Value default_pair = NIL;
    GaitStatus status = world_request(world, "default_perspective", &name, 1, &default_pair);
    if (!status) status = switch_perspective(world, character, &default_pair);
    value_free(&default_pair);
    return status;
}
