/* gait/snapshot.h. */
#include "api/request.h"
#include "world/isolated_step.h"
#include "world/snapshot/restore.h"
#include "world/snapshot/save.h"

#include <limits.h>

void gait_snapshot_free(GaitSnapshot *snapshot) {
    if (!snapshot) return;
    memory_free(snapshot->bytes);
    *snapshot = (GaitSnapshot){0};
}

/* Of the world, where `character` is NULL. */
static GaitStatus save(World *world, Character *character, GaitSnapshot *out) {
    Writer writer = {0};
    GaitStatus status = character ? snapshot_character(world, character, false, &writer)
                                  : snapshot_world(world, false, &writer);
    if (status) {
        memory_free(writer.bytes.items);
        return status;
    }
    if (!character) meshes_note_snapshot(&world->meshes);
    *out = (GaitSnapshot){writer.bytes.items, writer.bytes.count, 0};
    memcpy(&out->hash, writer.bytes.items + out->size - sizeof out->hash, sizeof out->hash);
    return GAIT_OK;
}

static GaitStatus restore(World *world, Character *character, const void *bytes, size_t size) {
    OpenSnapshot opened;
    if (size) REQUIRE(bytes);
    TRY(snapshot_open(world, bytes, size, &opened));
    if (opened.needs_scripts) TRY(api_need_scripts(world));
    RETURN_ENTERED(character ? restore_character(world, character, &opened)
                             : restore_world(world, &opened));
}

GaitStatus gait_world_snapshot(GaitWorld *world, GaitSnapshot *out) {
    API_CALL;
    REQUIRE(out);
    RETURN_ENTERED(save(world, NULL, out));
}

GaitStatus gait_world_restore(GaitWorld *world, const void *bytes, size_t size) {
    API_CALL;
    TRY(restore(world, NULL, bytes, size));
    previous_tick_free(&world->embedding->previous);
    return GAIT_OK;
}

GaitStatus gait_world_hash(GaitWorld *world, uint64_t *out) {
    API_CALL;
    REQUIRE(out);
    RETURN_ENTERED(world_hash(world, out));
}

GaitStatus gait_character_snapshot(GaitWorld *world, GaitCharacterId character, GaitSnapshot *out) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(out);
    RETURN_ENTERED(save(world, found, out));
}

GaitStatus gait_character_restore(GaitWorld *world, GaitCharacterId character, const void *bytes,
                                  size_t size) {
    API_CALL;
    FIND_CHARACTER(found, character);
    return restore(world, found, bytes, size);
}

GaitStatus gait_character_step(GaitWorld *world, GaitCharacterId character, int ticks,
                               const GaitValue *with, size_t count) {
    API_CALL;
    FIND_CHARACTER(found, character);
    if (count) REQUIRE(with);
    TRY(api_check_number(world, "ticks", ticks, 0, INT_MAX));
    RETURN_ENTERED(isolated_step_run(world, found, ticks, with, count));
}
