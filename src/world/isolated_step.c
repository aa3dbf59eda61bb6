#include "world/isolated_step.h"

#include "world/objects/bodies.h"
#include "world/objects/changes.h"
#include "world/objects/characters.h"
#include "world/parameters/effects.h"
#include "world/snapshot/restore.h"
#include "world/snapshot/save.h"
#include "world/snapshot/staging.h"
#include "world/tick.h"

#include <stdlib.h>

static uint64_t key_of(Value handle) { return (uint64_t)handle.type << 32 | handle.handle.id; }

/* Into an empty writer. */
static GaitStatus save(World *world, Value handle, Writer *writer) {
    if (handle.type == GAIT_TYPE_WORLD) return write_scene(world, true, writer);
    if (handle.type == GAIT_TYPE_BODY)
        return write_body(world, world_find_body(world, handle.handle.id), true, writer);
    return snapshot_character(world, world_find_character(world, handle.handle.id), true, writer);
}

static Value whole_of(Value handle) {
    return handle.type == GAIT_TYPE_CAMERA ? gait_character(handle.handle.id) : handle;
}

bool isolated_step_has_touched(const World *world, Value handle) {
    return map_get(&world->isolated->touched, key_of(whole_of(handle))) != 0;
}

void isolated_step_touch(World *world, Value handle) {
    IsolatedStep *isolated = world->isolated;
    handle = whole_of(handle);
    if (isolated_step_has_touched(world, handle) || !world_has(world, &handle)) return;
    writer_clear(&world->scratch);
    if (!world_defer_failure(world, map_set(&isolated->touched, key_of(handle), 1)
                                        ? save(world, handle, &world->scratch)
                                        : GAIT_NO_MEMORY))
        return;
    write_head(&isolated->undo, &handle);
    write_u32(&isolated->undo, (uint32_t)world->scratch.bytes.count);
    write_bytes(&isolated->undo, world->scratch.bytes.items, world->scratch.bytes.count);
}

static GaitStatus restore_object(World *world, Value handle, Reader saved) {
    if (handle.type == GAIT_TYPE_WORLD) {
        Value changes = read_value(&saved);
        scene_resume(world, changes, read_state(world, &saved));
        return GAIT_OK;
    }
    if (handle.type == GAIT_TYPE_BODY) {
        StagedBody staged;
        GaitStatus status = own_layouts(world)
                                ? read_body(world, world->own_layouts, &NIL, &saved, &staged)
                                : GAIT_NO_MEMORY;
        return status ? status : staged_body_commit(world, &staged);
    }
    OpenSnapshot snapshot;
    GaitStatus status = snapshot_open(world, saved.next, reader_left(&saved), &snapshot);
    return status
               ? status
               : restore_character(world, world_find_character(world, handle.handle.id), &snapshot);
}

/* Most have only been read, and are left as they are, caches and all. */
static void undo_changes(World *world, Reader undo) {
    while (reader_left(&undo)) {
        Value handle;
        read_head(&undo, &handle);
        Reader saved = read_section(&undo);
        if (!world_has(world, &handle)) continue;
        writer_clear(&world->scratch);
        if (!world_defer_failure(world, save(world, handle, &world->scratch))) continue;
        if (world->scratch.bytes.count != reader_left(&saved) ||
            memcmp(world->scratch.bytes.items, saved.next, reader_left(&saved)) != 0)
            world_defer_failure(world, restore_object(world, handle, saved));
    }
}

static void remove_newer(World *world, const WorldState *before) {
    for (CharacterId id = world->state.last_character; id > before->last_character; id--)
        character_discard(world, world_find_character(world, id));
    for (BodyId id = world->state.last_body; id > before->last_body; id--) body_remove(world, id);
    world_crowd(world);
}

static int by_motor_id(const void *a, const void *b) {
    return (*(Motor *const *)a)->id < (*(Motor *const *)b)->id ? -1 : 1;
}

static int by_body_id(const void *a, const void *b) {
    return *(const BodyId *)a < *(const BodyId *)b ? -1 : 1;
}

static GaitStatus add_to_step(World *world, IsolatedStep *isolated, Value handle) {
    if (handle.type != GAIT_TYPE_BODY && handle.type != GAIT_TYPE_CHARACTER)
        return world_fail(world, GAIT_BAD_VALUE, "'with' must be a list of characters and bodies");
    if (!world_has(world, &handle))
        return world_fail(world, GAIT_STALE, "one of 'with' has been removed");
    if (map_get(&isolated->touched, key_of(handle))) return GAIT_OK;
    uint32_t id = handle.handle.id;
    bool listed = handle.type == GAIT_TYPE_BODY
                      ? array_push(&isolated->bodies, id)
                      : array_push(&isolated->motors, &world_find_character(world, id)->motor);
    return listed && map_set(&isolated->touched, key_of(handle), 1) ? GAIT_OK : GAIT_NO_MEMORY;
}

static GaitStatus run(World *world, IsolatedStep *isolated, int64_t first_tick, int64_t ticks) {
    WorldState before = world->state;
    GaitStatus status = GAIT_OK;
    if (isolated->motors.count > 1)
        qsort(isolated->motors.items, isolated->motors.count, sizeof(Motor *), by_motor_id);
    if (isolated->bodies.count)
        qsort(isolated->bodies.items, isolated->bodies.count, sizeof(BodyId), by_body_id);
    world_crowd(world);
    world->isolated = isolated;
    world->state.tick = first_tick;
    for (; !status && ticks > 0; ticks--) status = world_tick(world);
    remove_newer(world, &before);
    undo_changes(world, reader_of(isolated->undo.bytes.items,
                                  isolated->undo.failed ? 0 : isolated->undo.bytes.count));
    /* A trigger that turned on one of their states may have gone. */
    for (size_t i = 0; i < isolated->motors.count; i++)
        if (world_stepped_at(world, i)->scripted.states)
            effects_refresh(world, world_stepped_at(world, i));
    world->isolated = NULL;
    world->state = before;
    world_apply_state(world);
    return status || !isolated->undo.failed ? status : GAIT_NO_MEMORY;
}

GaitStatus isolated_step_run(World *world, Character *character, int64_t ticks, const Value *with,
                             size_t count) {
    IsolatedStep isolated = {0};
    Value first = gait_character(character->motor.id);
    /* Any that are waiting are not its doing, and so are not to be undone. */
    changes_flush(world);
    GaitStatus status = add_to_step(world, &isolated, first);
    for (size_t i = 0; !status && i < count; i++) status = add_to_step(world, &isolated, with[i]);
    if (!status) status = run(world, &isolated, character->tick, ticks);
    memory_free(isolated.motors.items);
    memory_free(isolated.bodies.items);
    memory_free(isolated.undo.bytes.items);
    map_free(&isolated.touched);
    return status;
}
