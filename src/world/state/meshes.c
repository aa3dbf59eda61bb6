#include "world/state/meshes.h"

#include <stdlib.h>

/* A mesh that nothing uses is kept for so many snapshots, which is a second's rollback. */
#define RECENT_SNAPSHOTS 64
/* But beyond those of the newest snapshot, such meshes take no more memory than this. */
#define MAX_SPARE_BYTES ((size_t)64 << 20)

static void destroy(MeshEntry *entry) {
    mesh_release(entry->mesh);
    value_free(&entry->source);
    memory_free(entry);
}

void meshes_free(MeshStore *store) {
    for (size_t i = 0; i < store->entries.count; i++) destroy(store->entries.items[i]);
    memory_free(store->entries.items);
    memory_free(store->spares.items);
    map_free(&store->by_hash);
}

MeshEntry *meshes_find(const MeshStore *store, uint64_t hash) {
    return map_get_pointer(&store->by_hash, hash);
}

static void mark_spare(MeshStore *store, MeshEntry *entry) {
    /* There is room for every entry. */
    if (!entry->is_spare) store->spares.items[store->spares.count++] = entry;
    entry->is_spare = true;
    /* One of an older snapshot counts toward the limit on memory, and so may push others out. */
    if (entry->last_snapshot && entry->last_snapshot != store->snapshots) store->kept_spares = 0;
}

/* NULL when memory runs out. */
static MeshEntry *insert(MeshStore *store, Mesh *mesh) {
    size_t count = store->entries.count + 1;
    MeshEntry *entry = memory_alloc(sizeof *entry);
    if (!entry || !array_reserve(&store->entries, count) || !array_reserve(&store->spares, count) ||
        !map_set(&store->by_hash, mesh_hash(mesh), (uintptr_t)entry)) {
        memory_free(entry);
        return NULL;
    }
    *entry = (MeshEntry){.mesh = mesh_retain(mesh), .index = store->entries.count};
    store->entries.items[store->entries.count++] = entry;
    store->is_sorted = false;
    mark_spare(store, entry);
    return entry;
}

static void drop(MeshStore *store, MeshEntry *entry) {
    MeshEntry *last = store->entries.items[--store->entries.count];
    store->entries.items[entry->index] = last;
    last->index = entry->index;
    store->is_sorted = false;
    map_set(&store->by_hash, mesh_hash(entry->mesh), 0);
    destroy(entry);
}

GaitStatus meshes_adopt(MeshStore *store, Mesh **mesh, const Value *source) {
    MeshEntry *entry = meshes_find(store, mesh_hash(*mesh));
    if (!entry) entry = insert(store, *mesh);
    mesh_release(*mesh);
    *mesh = entry ? entry->mesh : NULL;
    if (!entry) return GAIT_NO_MEMORY;
    return value_is_nil(source) ? GAIT_OK
                                : value_put(&entry->source, &(const char *){NULL}, source);
}

void meshes_retain(MeshStore *store, const Mesh *mesh, bool is_saved) {
    if (!mesh) return;
    MeshEntry *entry = meshes_find(store, mesh_hash(mesh));
    entry->users++;
    entry->saved_users += is_saved;
}

void meshes_release(MeshStore *store, const Mesh *mesh, bool is_saved) {
    if (!mesh) return;
    MeshEntry *entry = meshes_find(store, mesh_hash(mesh));
    entry->saved_users -= is_saved;
    if (--entry->users == 0) mark_spare(store, entry);
}

static int compare_entries(const void *a, const void *b) {
    uint64_t first = mesh_hash((*(MeshEntry *const *)a)->mesh),
             second = mesh_hash((*(MeshEntry *const *)b)->mesh);
    return (first > second) - (first < second);
}

void meshes_sort(MeshStore *store) {
    if (store->is_sorted || !store->entries.count) return;
    qsort(store->entries.items, store->entries.count, sizeof(MeshEntry *), compare_entries);
    for (size_t i = 0; i < store->entries.count; i++) store->entries.items[i]->index = i;
    store->is_sorted = true;
}

void meshes_note_snapshot(MeshStore *store) {
    store->snapshots++;
    store->kept_spares = 0;
    for (size_t i = 0; i < store->entries.count; i++) {
        MeshEntry *entry = store->entries.items[i];
        if (entry->saved_users) entry->last_snapshot = store->snapshots;
    }
}

/* How many of the newest snapshots can keep their meshes. */
static uint64_t snapshots_kept(const MeshStore *store) {
    size_t bytes[RECENT_SNAPSHOTS] = {0}, total = 0;
    for (size_t i = store->kept_spares; i < store->spares.count; i++) {
        const MeshEntry *entry = store->spares.items[i];
        uint64_t age = store->snapshots - entry->last_snapshot;
        if (!entry->users && entry->last_snapshot && age < RECENT_SNAPSHOTS)
            bytes[age] += mesh_bytes(entry->mesh);
    }
    uint64_t count = 1;
    while (count < RECENT_SNAPSHOTS && (total += bytes[count]) <= MAX_SPARE_BYTES) count++;
    return count;
}

void meshes_collect(MeshStore *store) {
    if (!meshes_need_collecting(store)) return;
    uint64_t recent = snapshots_kept(store);
    for (size_t i = store->kept_spares; i < store->spares.count; i++) {
        MeshEntry *entry = store->spares.items[i];
        if (entry->users)
            entry->is_spare = false;
        else if (entry->last_snapshot && store->snapshots - entry->last_snapshot < recent)
            store->spares.items[store->kept_spares++] = entry;
        else
            drop(store, entry);
    }
    store->spares.count = store->kept_spares;
}
