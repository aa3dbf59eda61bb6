#include "world/objects/changes.h"

#include "world/camera/views.h"
#include "world/characters/shape.h"
#include "world/objects/bodies.h"
#include "world/objects/characters.h"
#include "world/scripts/archetypes.h"
#include "world/scripts/assignment.h"

/* Changes that cause more changes are cut off after so many rounds. */
enum { MAX_ROUNDS = 100 };

static GaitStatus defer(World *world, Value subject, const char *key, const Value *value) {
    DeferredChange change = {subject, key, .call = world->calls};
    GaitStatus status = value_copy(value, &change.value);
    if (world->is_last_round && !value_is_nil(&subject))
        world_request(world, "note_last_change", NULL, 0, NULL);
    if (status || array_push(&world->changes, change)) return status;
    value_free(&change.value);
    return GAIT_NO_MEMORY;
}

/* A list that is given whole replaces the edits to one. */
static GaitStatus edited_archetype(World *world, Character *character, const Value *description,
                                   const char *key, const Value *value, Archetype **out) {
    Value edited;
    GaitStatus status = value_copy(description, &edited);
    if (!status) status = value_put(&edited, PATH(key), value);
    if (strcmp(key, "abilities") == 0) {
        value_put(&edited, PATH("add_abilities"), &NIL);
        value_put(&edited, PATH("remove_abilities"), &NIL);
    }
    if (!status)
        status =
            archetype_for(world, &edited, value_text(character_attribute(character, "name")), out);
    value_free(&edited);
    return status ? status : character_prepare(world, character, *out);
}

static GaitStatus edit(World *world, Character *character, const char *key, const Value *value,
                       bool waits) {
    Archetype *archetype;
    GaitStatus status = edited_archetype(world, character, &character->archetype->description, key,
                                         value, &archetype);
    if (status) return status;
    if (waits || (character->busy && !character_keeps_abilities(character, archetype)))
        return defer(world, gait_character(character->motor.id), key, value);
    character_apply_archetype(world, character, archetype);
    return GAIT_OK;
}

void change_remove_now(World *world, Value handle) {
    if (handle.type == GAIT_TYPE_CHARACTER) {
        character_remove(world, world_find_character(world, handle.handle.id));
        return;
    }
    bool had_state =
        value_is_true(value_get(&world_find_body(world, handle.handle.id)->attributes, "state"));
    body_remove_joints(world, handle.handle.id);
    body_remove(world, handle.handle.id);
    if (had_state) world_refresh_states(world);
}

GaitStatus change_remove_later(World *world, Value handle) {
    if (handle.type != GAIT_TYPE_CAMERA)
        return world->isolated ? GAIT_OK : defer(world, handle, NULL, &NIL);
    if (!world_is_stepped(world, world_find_character(world, handle.handle.id))) return GAIT_OK;
    return defer(world, gait_character(handle.handle.id), "view", &NIL);
}

GaitStatus change_remove(World *world, Value handle) {
    if (world->callbacks || world->isolated) return change_remove_later(world, handle);
    if (handle.type == GAIT_TYPE_CAMERA)
        return change_description(world, world_find_character(world, handle.handle.id), "view",
                                  &NIL);
    change_remove_now(world, handle);
    return GAIT_OK;
}

GaitStatus change_description(World *world, Character *character, const char *key,
                              const Value *value) {
    if (!world_is_stepped(world, character)) return GAIT_OK;
    return edit(world, character, key, value, world->callbacks > 0);
}

GaitStatus change_whole_description(World *world, Character *character, const Value *description) {
    Archetype *archetype;
    const Value *view = value_get(&character->archetype->description, "view");
    GaitStatus status =
        character->busy ? GAIT_BUSY
                        : edited_archetype(world, character, description, "view", view, &archetype);
    if (!status) character_apply_archetype(world, character, archetype);
    return status;
}

GaitStatus change_capsules(World *world, Character *character, const Value *capsules) {
    MotorShape shape;
    Value checked;
    GaitStatus status = value_copy(capsules, &checked);
    if (!status) status = shape_of_capsules(&checked, &shape, world_error(world));
    if (!status && !character_set_shape(world, character, &shape))
        status = world_fail(world, GAIT_BLOCKED, "%s", gait_status_text(GAIT_BLOCKED));
    if (!status) status = edit(world, character, "capsules", &checked, false);
    value_free(&checked);
    return status;
}

GaitStatus change_camera(World *world, Character *character, const Value *view, CameraStart start) {
    Archetype *archetype;
    Camera *camera = character->camera;
    bool resumes = camera && start.resumes;
    GaitStatus status = edited_archetype(world, character, &character->archetype->description,
                                         "view", view, &archetype);
    if (status) return status;
    if (character->busy && !character_keeps_abilities(character, archetype)) return GAIT_BUSY;
    if (!resumes && start.yaw) character->look_yaw = yaw_wrap(*start.yaw);
    if (!resumes && start.pitch) character->look_pitch = *start.pitch;
    if (!resumes && camera) {
        camera->view.planned = NULL;
        camera->shown.field_of_view = camera->shown.near = 0;
        camera->smoothed_fov = 0;
        camera->blend = (Blend){0};
        camera->impulses.count = 0;
        value_free(&camera->attributes);
    }
    character_apply_archetype(world, character, archetype);
    if (!resumes && character->camera) camera_place(world, character, 0);
    return character->camera ? GAIT_OK : GAIT_NO_MEMORY;
}

GaitStatus change_by_library(World *world) { return defer(world, NIL, NULL, &NIL); }

void changes_cancel(World *world) {
    size_t kept = 0;
    for (size_t i = 0; i < world->changes.count; i++) {
        DeferredChange *change = &world->changes.items[i];
        if (change->call == world->calls && !value_is_nil(&change->subject))
            value_free(&change->value);
        else
            world->changes.items[kept++] = *change;
    }
    world->changes.count = kept;
}

static void make(World *world, const DeferredChange *change) {
    if (value_is_nil(&change->subject))
        world_defer_failure(world, world_request(world, "make_changes", NULL, 0, NULL));
    else if (!world_has(world, &change->subject))
        return;
    else if (!change->key)
        change_remove_now(world, change->subject);
    else
        world_defer_failure(world,
                            edit(world, world_find_character(world, change->subject.handle.id),
                                 change->key, &change->value, false));
}

void changes_flush_all(World *world) {
    for (int round = 1; world->changes.count; round++) {
        __typeof__(world->changes) changes = world->changes;
        memset(&world->changes, 0, sizeof changes);
        world->is_last_round = round == MAX_ROUNDS;
        if (round > MAX_ROUNDS) world_request(world, "cut_off_changes", NULL, 0, NULL);
        for (size_t i = 0; i < changes.count; i++) {
            if (round <= MAX_ROUNDS) make(world, &changes.items[i]);
            value_free(&changes.items[i].value);
        }
        memory_free(changes.items);
    }
    world->is_last_round = false;
}
