/* A callback reaches its state and parameters by a chain of small allocations, and in a large crowd
 * waits for each in turn. So the chain is fetched a link at a time, over the three turns before. */
#include "bind/ahead.h"

#include "bind/handle.h"

#include <string.h>

/* Lua 5.4 has no call that gives these. They only aim prefetches, so another layout would cost
 * speed and nothing else. */
enum { TABLE_BYTES = 56, FIELDS_OFFSET = 24, FIELD_BYTES = 24, USERDATA_HEAD_BYTES = 72 };
enum { SELF_FIELDS = 4, METATABLE_FIELDS = 8 }; /* how many to fetch */

static inline const void *fields_of(const void *table) {
    const void *fields;
    memcpy(&fields, (const char *)table + FIELDS_OFFSET, sizeof fields);
    return fields;
}

static inline void send_for_tables(const Script *script) {
    if (!script->metatable) return;
    prefetch_bytes(script->identity, TABLE_BYTES);
    prefetch_bytes(script->metatable, TABLE_BYTES);
}

static inline void send_for_fields(const Script *script) {
    if (!script->metatable) return;
    prefetch_bytes(fields_of(script->identity), (size_t)SELF_FIELDS * FIELD_BYTES);
    prefetch_bytes(fields_of(script->metatable), (size_t)METATABLE_FIELDS * FIELD_BYTES);
}

/* What abilities most often ask about, beyond what every tick reads. */
static void send_for_state(const Character *character) {
    const Motor *motor = &character->motor;
    prefetch_bytes(&motor->position, offsetof(Motor, ground) - offsetof(Motor, position));
    prefetch_bytes(&motor->params, sizeof motor->params);
    __builtin_prefetch(&character->own_gravity);
}

/* Those that are called on every tick. */
static inline void each_running_script(const Character *character, void (*visit)(const Script *)) {
    visit(&character->movement);
    for (uint64_t rest = character->abilities.active; rest; rest &= rest - 1)
        visit(&character->abilities.items[__builtin_ctzll(rest)].script);
}

void bind_send_ahead(const World *world, size_t index) {
    if (index + 3 >= world->crowd.motors.count) return;
    const AbilityList *furthest = &world_character_at(world, index + 3)->abilities;
    for (uint64_t rest = furthest->active; rest; rest &= rest - 1)
        prefetch_bytes(&furthest->items[__builtin_ctzll(rest)], sizeof(Ability));
    const Character *further = world_character_at(world, index + 2);
    const char *handle = further->handle_memory;
    if (handle) prefetch_bytes(handle - USERDATA_HEAD_BYTES, USERDATA_HEAD_BYTES + sizeof(Handle));
    if (further->abilities.active) send_for_state(further);
    each_running_script(further, send_for_tables);
    each_running_script(world_character_at(world, index + 1), send_for_fields);
}
