#include "base/map.h"

#include "platform/memory.h"

#include <string.h>

enum { FIRST_CAPACITY = 16 };

/* Fibonacci hashing, since a key may be an address. */
static size_t ideal_slot(const Map *map, uint64_t key) {
    return (size_t)(key * 0x9E3779B97F4A7C15u >> 32) & (map->capacity - 1);
}

static size_t after(const Map *map, size_t place) { return (place + 1) & (map->capacity - 1); }

/* Where the key is, or else the free slot that it would take. */
static size_t find_slot(const Map *map, uint64_t key) {
    size_t place = ideal_slot(map, key);
    while (map->slots[place].value && map->slots[place].key != key) place = after(map, place);
    return place;
}

uint64_t map_get(const Map *map, uint64_t key) {
    return map->count ? map->slots[find_slot(map, key)].value : 0;
}

void *map_get_pointer(const Map *map, uint64_t key) {
    uintptr_t address = (uintptr_t)map_get(map, key);
    void *pointer;
    memcpy(&pointer, &address, sizeof pointer);
    return pointer;
}

static bool grow(Map *map) {
    Map grown = {.count = map->count, .capacity = map->slots ? 2 * map->capacity : FIRST_CAPACITY};
    grown.slots = memory_calloc(grown.capacity, sizeof(MapSlot));
    if (!grown.slots) return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].value) grown.slots[find_slot(&grown, map->slots[i].key)] = map->slots[i];
    map_free(map);
    *map = grown;
    return true;
}

/* Those that follow in its run are put in again, as the gap would hide them. */
static void remove_slot(Map *map, size_t place) {
    map->slots[place].value = 0;
    map->count--;
    for (place = after(map, place); map->slots[place].value; place = after(map, place)) {
        MapSlot moved = map->slots[place];
        map->slots[place].value = 0;
        map->slots[find_slot(map, moved.key)] = moved;
    }
}

bool map_set(Map *map, uint64_t key, uint64_t value) {
    bool is_new = !map_get(map, key);
    if (!value) {
        if (!is_new) remove_slot(map, find_slot(map, key));
        return true;
    }
    if (is_new && 2 * map->count == map->capacity && !grow(map)) return false;
    map->slots[find_slot(map, key)] = (MapSlot){key, value};
    map->count += is_new;
    return true;
}

void map_clear(Map *map) {
    if (map->count) memset(map->slots, 0, map->capacity * sizeof(MapSlot));
    map->count = 0;
}

void map_free(Map *map) {
    memory_free(map->slots);
    *map = (Map){0};
}
