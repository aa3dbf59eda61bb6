/* gait/snapshot.h. */
#include "api/world.h"
#include "world/objects/meshes.h"
#include "world/snapshot/restore.h"
#include "world/snapshot/save.h"

void gait_snapshot_free(GaitSnapshot *snapshot) {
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
    if (!character) meshes_note_snapshot(world);
    *out = (GaitSnapshot){writer.bytes.items, writer.bytes.count, 0};
    memcpy(&out->hash, writer.bytes.items + out->size - sizeof out->hash, sizeof out->hash);
    return GAIT_OK;
}

static GaitStatus restore(World *world, Character *character, const void *bytes, size_t size) {
    Opened opened;
    GaitStatus status = snapshot_open(world, bytes, size, &opened);
    if (!status && opened.has_scripts) status = api_need_scripts(world);
    if (status) return status;
    RETURN_ENTERED(world, character ? restore_character(world, character, &opened)
                                    : restore_world(world, &opened));
}

GaitStatus gait_world_snapshot(GaitWorld *world, GaitSnapshot *out) {
    RETURN_ENTERED(world, save(world, NULL, out));
}

GaitStatus gait_world_restore(GaitWorld *world, const void *bytes, size_t size) {
    API_CALL(world);
    return restore(world, NULL, bytes, size);
}

GaitStatus gait_character_snapshot(GaitWorld *world, GaitCharacterId character, GaitSnapshot *out) {
    CHARACTER_CALL(found, world, character);
    RETURN_ENTERED(world, save(world, found, out));
}

GaitStatus gait_character_restore(GaitWorld *world, GaitCharacterId character, const void *bytes,
                                  size_t size) {
    CHARACTER_CALL(found, world, character);
    return restore(world, found, bytes, size);
}
