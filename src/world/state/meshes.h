/* A world's meshes, hulls and height fields, by the hash of their content. One stays while anything
 * uses it, or while a recent snapshot does. */
#pragma once

#include "base/map.h"
#include "base/value.h"
#include "collision/mesh/mesh.h"

typedef struct MeshEntry {
    Mesh *mesh;
    size_t users;           /* bodies, and whatever else holds it */
    size_t saved_users;     /* of those, the bodies that snapshots hold */
    uint64_t last_snapshot; /* the number of the last that was taken while it had any; or 0 */
    Value source;           /* how to load it again, if it came from a file */
    size_t index;           /* in `entries` */
    bool is_spare;          /* it is in `spares` */
} MeshEntry;

/* All zero is an empty one. */
typedef struct MeshStore {
    ARRAY(MeshEntry *) entries;
    bool is_sorted; /* by hash */
    Map by_hash;
    ARRAY(MeshEntry *) spares; /* all that have no users, and some that have been taken up again */
    size_t kept_spares;        /* how many at the start of those are known to be needed still */
    uint64_t snapshots;        /* how many have been taken */
} MeshStore;

void meshes_free(MeshStore *store);

/* NULL if it has none such. */
MeshEntry *meshes_find(const MeshStore *store, uint64_t hash);

/* Takes ownership of the caller's reference, and gives the store's own mesh of that content. With
 * no users, that lasts until the next collection. `source` may be nil. */
GaitStatus meshes_adopt(MeshStore *store, Mesh **mesh, const Value *source);

/* For a mesh that the store has, or NULL. `is_saved`: the user is a body that snapshots hold. */
void meshes_retain(MeshStore *store, const Mesh *mesh, bool is_saved);
void meshes_release(MeshStore *store, const Mesh *mesh, bool is_saved);

/* Puts `entries` in order of hash. */
void meshes_sort(MeshStore *store);

/* A snapshot has been taken, which may need any that bodies use. */
void meshes_note_snapshot(MeshStore *store);

static inline bool meshes_need_collecting(const MeshStore *store) {
    return store->kept_spares < store->spares.count;
}

/* Drops those that are no longer needed. */
void meshes_collect(MeshStore *store);
