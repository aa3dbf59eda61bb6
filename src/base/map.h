/* A hash table from 64-bit keys to 64-bit values. All zero is an empty one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct MapSlot {
    uint64_t key, value; /* a value of 0 marks a free slot */
} MapSlot;

typedef struct Map {
    MapSlot *slots; /* a power of two of them, at most half in use */
    size_t count, capacity;
} Map;

/* 0 if the key is not there. */
uint64_t map_get(const Map *map, uint64_t key);

/* For a map whose values are addresses. */
void *map_get_pointer(const Map *map, uint64_t key);

/* A value of 0 takes the key out. False, with nothing changed, if a new key needs memory that
 * cannot be had. */
bool map_set(Map *map, uint64_t key, uint64_t value);

void map_clear(Map *map);
void map_free(Map *map);
