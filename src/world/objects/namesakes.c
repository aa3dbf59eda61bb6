#include "world/objects/namesakes.h"

#include <xxhash.h>

typedef struct Namesakes {
    uint32_t oldest, count;
} Namesakes;

static uint64_t key_of(GaitType type, const char *name) {
    return XXH3_64bits_withSeed(name, strlen(name), type);
}

static Namesakes namesakes_at(const World *world, uint64_t key) {
    uint64_t packed = map_get(&world->named, key);
    return (Namesakes){(uint32_t)packed, (uint32_t)(packed >> 32)};
}

static void keep(World *world, uint64_t key, Namesakes namesakes) {
    uint64_t count = namesakes.count, packed = count ? count << 32 | namesakes.oldest : 0;
    if (!map_set(&world->named, key, packed)) world_note(world, GAIT_NO_MEMORY);
}

void namesakes_join(World *world, Value object, const char *name) {
    if (!name) return;
    uint64_t key = key_of(object.type, name);
    Namesakes namesakes = namesakes_at(world, key);
    if (!namesakes.count++ || object.handle.id < namesakes.oldest)
        namesakes.oldest = object.handle.id;
    keep(world, key, namesakes);
}

/* The oldest of that name after `object`; 0 if there is none. */
static uint32_t next_namesake(const World *world, Value object, const char *name) {
    uint32_t id = object.handle.id;
    if (object.type == GAIT_TYPE_BODY) {
        for (size_t i = world_body_index(world, id) + 1; i < world->bodies.count; i++)
            if (value_is_text(value_get(&world->bodies.items[i]->traits, "name"), name))
                return world->bodies.items[i]->id;
        return 0;
    }
    for (size_t i = crowd_index(&world->crowd, id) + 1; i < world->crowd.motors.count; i++) {
        const Character *other = world_character_at(world, i);
        if (!other->removed && value_is_text(character_trait(other, "name"), name))
            return other->motor.id;
    }
    return 0;
}

void namesakes_leave(World *world, Value object, const char *name) {
    if (!name) return;
    uint64_t key = key_of(object.type, name);
    Namesakes namesakes = namesakes_at(world, key);
    if (!namesakes.count) return;
    if (--namesakes.count && namesakes.oldest == object.handle.id)
        namesakes.oldest = next_namesake(world, object, name);
    keep(world, key, namesakes);
}

uint32_t namesakes_oldest(const World *world, GaitType type, const char *name) {
    return namesakes_at(world, key_of(type, name)).oldest;
}

Value world_find_named(const World *world, const char *name) {
    uint32_t character = namesakes_oldest(world, GAIT_TYPE_CHARACTER, name);
    if (character) return gait_character(character);
    uint32_t body = namesakes_oldest(world, GAIT_TYPE_BODY, name);
    return body ? gait_body(body) : NIL;
}
