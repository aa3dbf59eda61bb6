#include "world/objects/namesakes.h"

#include <xxhash.h>

/* Their ids, in order. */
typedef struct Namesakes {
    size_t count, capacity;
    uint32_t ids[];
} Namesakes;

static uint64_t key_of(GaitType type, const char *name) {
    return XXH3_64bits_withSeed(name, strlen(name), type);
}

/* Of the first whose id is not below this one. */
static size_t rank_of(const Namesakes *namesakes, uint32_t id) {
    size_t low = 0, high = namesakes->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (namesakes->ids[middle] < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* With room for one more. NULL when memory runs out. */
static Namesakes *make_room(World *world, uint64_t key) {
    Namesakes *old = map_get_pointer(&world->named, key);
    size_t count = old ? old->count : 0, capacity = 2 * count + 1;
    if (old && count < old->capacity) return old;
    Namesakes *grown = memory_realloc(old, sizeof *grown + capacity * sizeof(uint32_t));
    if (!grown) return NULL;
    *grown = (Namesakes){count, capacity};
    if (map_set(&world->named, key, (uintptr_t)grown)) return grown;
    memory_free(grown);
    return NULL;
}

void namesakes_join(World *world, Value object, const char *name) {
    if (!name) return;
    Namesakes *namesakes = make_room(world, key_of(object.type, name));
    if (!namesakes) {
        world_note(world, GAIT_NO_MEMORY);
        return;
    }
    size_t rank = rank_of(namesakes, object.handle.id);
    uint32_t *place = namesakes->ids + rank;
    memmove(place + 1, place, (namesakes->count++ - rank) * sizeof *place);
    *place = object.handle.id;
}

void namesakes_leave(World *world, Value object, const char *name) {
    if (!name) return;
    uint64_t key = key_of(object.type, name);
    Namesakes *namesakes = map_get_pointer(&world->named, key);
    size_t rank = namesakes ? rank_of(namesakes, object.handle.id) : 0;
    if (!namesakes || rank == namesakes->count || namesakes->ids[rank] != object.handle.id) return;
    uint32_t *place = namesakes->ids + rank;
    memmove(place, place + 1, (--namesakes->count - rank) * sizeof *place);
    if (namesakes->count) return;
    map_set(&world->named, key, 0);
    memory_free(namesakes);
}

uint32_t namesakes_oldest(const World *world, GaitType type, const char *name) {
    const Namesakes *namesakes = map_get_pointer(&world->named, key_of(type, name));
    return namesakes ? namesakes->ids[0] : 0;
}

Value world_find_named(const World *world, const char *name) {
    uint32_t character = namesakes_oldest(world, GAIT_TYPE_CHARACTER, name);
    if (character) return gait_character(character);
    uint32_t body = namesakes_oldest(world, GAIT_TYPE_BODY, name);
    return body ? gait_body(body) : NIL;
}
