#include "world/objects/meshes.h"

/* A mesh that nothing uses is kept for so many snapshots, which is a second's rollback. */
#define RECENT_SNAPSHOTS 64
/* But beyond those of the newest snapshot, such meshes take no more memory than this. */
#define MAX_SPARE_BYTES ((size_t)64 << 20)

static size_t rank_of(const World *world, uint64_t hash) {
    return LOWER_BOUND(i, world->meshes.count, mesh_hash(world->meshes.items[i].mesh) < hash);
}

MeshEntry *meshes_find(const World *world, uint64_t hash) {
    size_t rank = rank_of(world, hash);
    bool found = rank < world->meshes.count && mesh_hash(world->meshes.items[rank].mesh) == hash;
    return found ? &world->meshes.items[rank] : NULL;
}

GaitStatus meshes_adopt(World *world, Mesh **mesh, const Value *source) {
    MeshEntry *held = meshes_find(world, mesh_hash(*mesh));
    if (held || !array_reserve(&world->meshes, world->meshes.count + 1)) {
        mesh_release(*mesh);
        *mesh = held ? held->mesh : NULL;
        if (!held) return GAIT_NO_MEMORY;
    } else {
        size_t rank = rank_of(world, mesh_hash(*mesh));
        held = &world->meshes.items[rank];
        memmove(held + 1, held, (world->meshes.count++ - rank) * sizeof *held);
        *held = (MeshEntry){.mesh = *mesh};
        world->has_unused_meshes = true;
    }
    return value_is_nil(source) ? GAIT_OK : value_put(&held->source, &(const char *){NULL}, source);
}

void meshes_retain(World *world, const Mesh *mesh, bool is_saved) {
    if (!mesh) return;
    MeshEntry *held = meshes_find(world, mesh_hash(mesh));
    held->users++;
    held->saved_users += is_saved;
}

void meshes_release(World *world, const Mesh *mesh, bool is_saved) {
    if (!mesh) return;
    MeshEntry *held = meshes_find(world, mesh_hash(mesh));
    held->saved_users -= is_saved;
    world->has_unused_meshes |= --held->users == 0;
}

void meshes_note_snapshot(World *world) {
    world->snapshots++;
    for (size_t i = 0; i < world->meshes.count; i++) {
        MeshEntry *held = &world->meshes.items[i];
        if (held->saved_users) held->last_snapshot = world->snapshots;
        world->has_unused_meshes |= !held->users;
    }
}

/* How many of the newest snapshots can keep their meshes. */
static uint64_t snapshots_kept(const World *world) {
    size_t bytes[RECENT_SNAPSHOTS] = {0}, total = 0;
    for (size_t i = 0; i < world->meshes.count; i++) {
        const MeshEntry *held = &world->meshes.items[i];
        uint64_t age = world->snapshots - held->last_snapshot;
        if (!held->users && held->last_snapshot && age < RECENT_SNAPSHOTS)
            bytes[age] += mesh_bytes(held->mesh);
    }
    uint64_t count = 1;
    while (count < RECENT_SNAPSHOTS && (total += bytes[count]) <= MAX_SPARE_BYTES) count++;
    return count;
}

void meshes_collect(World *world) {
    if (!world->has_unused_meshes) return;
    world->has_unused_meshes = false;
    uint64_t recent = snapshots_kept(world);
    size_t kept = 0;
    for (size_t i = 0; i < world->meshes.count; i++) {
        MeshEntry *held = &world->meshes.items[i];
        if (held->users ||
            (held->last_snapshot && world->snapshots - held->last_snapshot < recent)) {
            world->meshes.items[kept++] = *held;
        } else {
            mesh_release(held->mesh);
            value_free(&held->source);
        }
    }
    world->meshes.count = kept;
}
