#include "world/objects/name_lookup.h"

#include <xxhash.h>

/* Their ids, in order. */
typedef struct NameBucket {
    size_t count, capacity;
    uint32_t ids[];
} NameBucket;

static uint64_t key_of(GaitType type, const char *name) {
    return XXH3_64bits_withSeed(name, strlen(name), type);
}

/* Of the first whose id is not below this one. */
static size_t lower_bound_of(const NameBucket *bucket, uint32_t id) {
    return LOWER_BOUND(i, bucket->count, bucket->ids[i] < id);
}

/* With room for one more. NULL when memory runs out. */
static NameBucket *reserve_one(World *world, uint64_t key) {
    NameBucket *old = map_get_pointer(&world->named, key);
    size_t count = old ? old->count : 0, capacity = 2 * count + 1;
    if (old && count < old->capacity) return old;
    NameBucket *grown = memory_realloc(old, sizeof *grown + capacity * sizeof(uint32_t));
    if (!grown) return NULL;
    *grown = (NameBucket){count, capacity};
    if (map_set(&world->named, key, (uintptr_t)grown)) return grown;
    memory_free(grown);
    return NULL;
}

void name_lookup_add(World *world, Value object, const char *name) {
    if (!name) return;
    NameBucket *bucket = reserve_one(world, key_of(object.type, name));
    if (!bucket) {
        world_defer_failure(world, GAIT_NO_MEMORY);
        return;
    }
    size_t at = lower_bound_of(bucket, object.handle.id);
    uint32_t *place = bucket->ids + at;
    memmove(place + 1, place, (bucket->count++ - at) * sizeof *place);
    *place = object.handle.id;
}

void name_lookup_remove(World *world, Value object, const char *name) {
    if (!name) return;
    uint64_t key = key_of(object.type, name);
    NameBucket *bucket = map_get_pointer(&world->named, key);
    size_t at = bucket ? lower_bound_of(bucket, object.handle.id) : 0;
    if (!bucket || at == bucket->count || bucket->ids[at] != object.handle.id) return;
    uint32_t *place = bucket->ids + at;
    memmove(place, place + 1, (--bucket->count - at) * sizeof *place);
    if (bucket->count) return;
    map_set(&world->named, key, 0);
    memory_free(bucket);
}

uint32_t name_lookup_oldest(const World *world, GaitType type, const char *name) {
    const NameBucket *bucket = map_get_pointer(&world->named, key_of(type, name));
    return bucket ? bucket->ids[0] : 0;
}

Value world_find_named(const World *world, const char *name) {
    uint32_t character = name_lookup_oldest(world, GAIT_TYPE_CHARACTER, name);
    if (character) return gait_character(character);
    uint32_t body = name_lookup_oldest(world, GAIT_TYPE_BODY, name);
    return body ? gait_body(body) : NIL;
}
