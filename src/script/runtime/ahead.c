/* In a large crowd, a callback waits for memory more than it works. */
#include "script/runtime/ahead.h"

#include "script/values/handle.h"

/* About the size of a table, and of what Lua keeps before a userdata. These only aim prefetches. */
enum { TABLE_BYTES = 56, USERDATA_HEAD_BYTES = 72 };

static void send_for_tables(const Script *script) {
    if (!script->metatable) return;
    prefetch_bytes(script->identity, TABLE_BYTES);
    prefetch_bytes(script->metatable, TABLE_BYTES);
}

/* What abilities most often ask about, beyond what every tick reads. */
static void send_for_state(const Character *character) {
    const Motor *motor = &character->motor;
    prefetch_bytes(&motor->position, offsetof(Motor, ground) - offsetof(Motor, position));
    prefetch_bytes(&motor->params, sizeof motor->params);
    __builtin_prefetch(&character->own_gravity);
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
    send_for_tables(&further->movement);
    for (uint64_t rest = further->abilities.active; rest; rest &= rest - 1)
        send_for_tables(&further->abilities.items[__builtin_ctzll(rest)].script);
}
