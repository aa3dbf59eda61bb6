#include "proxies/source.h"

#include "proxies/quantise.h"
#include "proxies/records.h"
#include "proxies/update.h"
#include "world/snapshot/body_record.h"
#include "world/tick.h"

#include <xxhash.h>

enum {
    /* The log keeps this many removals. A client that falls further behind is told of everything
     * again. */
    KEPT_REMOVALS = 16384,
    MIN_LOG_LIMIT = 1024,
    /* A character's status is looked at once in so many sections, as that calls into Lua;
     * and whenever a phase changes. */
    STATUS_SECTIONS = 2,
};

static bool log_change(ProxySource *source, Replica *replica, RecordKind kind) {
    replica->versions[kind] = ++source->version;
    return array_push(&source->log, (LogEntry){source->version, replica->key, kind, source->tick});
}

/* The record is in `scratch`. */
static bool note_record(ProxySource *source, Replica *replica, RecordKind kind) {
    uint64_t hash = XXH3_64bits(source->scratch.bytes.items, source->scratch.bytes.count);
    if (source->scratch.failed || hash == replica->hashes[kind]) return !source->scratch.failed;
    replica->hashes[kind] = hash;
    return log_change(source, replica, kind);
}

static void stop_moving(ProxySource *source, Replica *replica) {
    if (replica->slot == NO_SLOT) return;
    source->movers.items[replica->slot].replica = NULL;
    source->free_slots.items[source->free_slots.count++] = replica->slot;
    replica->slot = NO_SLOT;
    memory_free(replica->history.bytes);
    replica->history = (History){0};
}

static bool start_moving(ProxySource *source, Replica *replica) {
    if (source->free_slots.count) {
        replica->slot = source->free_slots.items[--source->free_slots.count];
    } else if (array_reserve(&source->free_slots, source->movers.count + 1) &&
               array_push(&source->movers, (Mover){0})) {
        replica->slot = (uint32_t)source->movers.count - 1;
    } else {
        return false;
    }
    Mover *mover = &source->movers.items[replica->slot];
    *mover = (Mover){.replica = replica, .serial = mover->serial + 1};
    return true;
}

/* A restore can give an id to another object. NULL when memory runs out. */
static Replica *replica_for(ProxySource *source, ObjectKey key, uint64_t generation) {
    Replica *replica = source_find(source, key);
    if (!replica) {
        replica = memory_calloc(1, sizeof *replica);
        if (!replica || !map_set(&source->replicas, key, (uintptr_t)replica)) {
            memory_free(replica);
            return NULL;
        }
        replica->key = key, replica->slot = NO_SLOT;
    }
    if (replica->removed || replica->generation != generation) {
        stop_moving(source, replica);
        replica->level_mesh = replica->saved_hash = 0;
        memset(replica->hashes, 0, sizeof replica->hashes);
    }
    replica->generation = generation;
    replica->removed = false;
    replica->seen_at = source->tick;
    return replica;
}

static const Sample *previous_sample(const Replica *replica) {
    return replica->history.count ? history_newest(&replica->history) : &ZERO_SAMPLE;
}

static bool note_sample(ProxySource *source, Replica *replica, const Sample *sample) {
    const Sample *previous = history_newest(&replica->history);
    if (!previous || samples_differ(replica->key, previous, sample)) {
        if (!previous)
            replica->moving_since = source->tick;
        else if (source->tick - replica->changed_at > proxy_interval(source->world))
            replica->moving_since = source->tick - 1;
        replica->changed_at = source->tick;
    } else if (key_is_body(replica->key) || previous->character.phase == sample->character.phase) {
        return true;
    }
    if ((replica->slot == NO_SLOT && !start_moving(source, replica)) ||
        !history_reserve(&replica->history, sample_size(replica->key), source->history_length)) {
        stop_moving(source, replica);
        return false;
    }
    history_push(&replica->history, sample);
    return true;
}

static bool capture_body(ProxySource *source, const BodyInfo *info) {
    Replica *replica = replica_for(source, body_key(info->id), info->identity.generation);
    if (!replica || replica->saved_hash == info->hash) return replica != NULL;
    replica->saved_hash = info->hash;
    writer_clear(&source->scratch);
    write_body_record(source->world, info, &source->scratch);
    const Body *body = space_find(source->world->space, info->id);
    Sample sample;
    if (body->moving)
        quantise_body(source->world, body, previous_sample(replica), source->tick, &sample);
    return note_record(source, replica, RECORD_OBJECT) &&
           (!body->moving || note_sample(source, replica, &sample));
}

static uint64_t hash_phases(const AbilityList *list) {
    uint64_t hash = 0;
    for (uint64_t rest = list->active; rest; rest &= rest - 1) {
        const Phase *phase = ability_phase(&list->items[__builtin_ctzll(rest)]);
        if (phase) hash = XXH3_64bits_withSeed(phase->name, strlen(phase->name), hash + rest);
    }
    return hash;
}

static GaitStatus capture_character(ProxySource *source, const Character *character) {
    World *world = source->world;
    CharacterId id = character->motor.id;
    Replica *replica = replica_for(source, character_key(id), character->identity.generation);
    if (!replica) return GAIT_NO_MEMORY;
    Sample sample;
    quantise_character(world, character, previous_sample(replica), source->tick,
                       replica->state_times, &sample);
    if (!note_sample(source, replica, &sample)) return GAIT_NO_MEMORY;
    uint64_t described = character->archetype->hash | 1;
    if (replica->hashes[RECORD_OBJECT] != described) {
        replica->hashes[RECORD_OBJECT] = described;
        replica->hashes[RECORD_STATUS] = 0;
        if (!log_change(source, replica, RECORD_OBJECT)) return GAIT_NO_MEMORY;
    }
    uint64_t phases = hash_phases(&character->abilities);
    if (replica->hashes[RECORD_STATUS] && phases == replica->phases &&
        (source->tick + id) % (STATUS_SECTIONS * proxy_interval(world)))
        return GAIT_OK;
    replica->phases = phases;
    writer_clear(&source->scratch);
    GaitStatus status = write_status_record(world, character, &source->scratch);
    return status || note_record(source, replica, RECORD_STATUS) ? status : GAIT_NO_MEMORY;
}

/* In the order of the log, and so alike on every run. */
static bool note_removals(ProxySource *source) {
    for (size_t i = 0, count = source->log.count; i < count; i++) {
        Replica *replica = source_find(source, source->log.items[i].key);
        if (!replica || replica->removed || replica->seen_at == source->tick) continue;
        replica->removed = true;
        replica->versions[RECORD_STATUS] = 0;
        stop_moving(source, replica);
        if (!log_change(source, replica, RECORD_OBJECT)) return false;
    }
    return true;
}

/* Drops the entries that later ones have overtaken, and the oldest removals. Those of the level's
 * bodies stay, as any client that joins has to be told of them. */
static void compact_log(ProxySource *source) {
    LogEntry *entries = source->log.items;
    size_t first = source->log.count, removals = 0;
    for (size_t i = source->log.count; i-- > 0;) {
        Replica *replica = source_find(source, entries[i].key);
        if (!replica || replica->versions[entries[i].kind] != entries[i].version) continue;
        if (!replica->removed || replica->in_level || ++removals <= KEPT_REMOVALS) {
            entries[--first] = entries[i];
            continue;
        }
        if (entries[i].version > source->forgotten_version)
            source->forgotten_version = entries[i].version;
        map_set(&source->replicas, replica->key, 0);
        memory_free(replica);
    }
    memmove(entries, entries + first, (source->log.count -= first) * sizeof *entries);
    source->log_limit = 2 * source->log.count + MIN_LOG_LIMIT;
}

/* A fixed level is looked through only on a tick that has added, removed or changed something. */
static GaitStatus capture_bodies(ProxySource *source, bool looks_at_all) {
    World *world = source->world;
    size_t count =
        looks_at_all ? world_body_index(world, FIRST_EXTERNAL_BODY) : world->dirty_bodies.count;
    BodyInfo *const *bodies = looks_at_all ? world->bodies.items : world->dirty_bodies.items;
    for (size_t i = 0; i < count; i++)
        if (!capture_body(source, bodies[i])) return GAIT_NO_MEMORY;
    source->revision = world->revision;
    source->clean_bodies_hash = world->clean_bodies_hash;
    return GAIT_OK;
}

static GaitStatus capture_characters(ProxySource *source) {
    GaitStatus status = GAIT_OK;
    for (size_t i = 0; !status && i < world_character_count(source->world); i++)
        status = capture_character(source, world_character_at(source->world, i));
    return status;
}

GaitStatus proxy_source_capture(ProxySource *source) {
    World *world = source->world;
    source->tick++;
    writer_clear(&source->updates);
    GaitStatus status = bodies_save(world, true);
    bool is_revised = world->revision != source->revision;
    if (!status)
        status = capture_bodies(source, is_revised ||
                                            world->clean_bodies_hash != source->clean_bodies_hash);
    if (!status) status = capture_characters(source);
    if (!status && is_revised && !note_removals(source)) status = GAIT_NO_MEMORY;
    if (source->log.count > source->log_limit) compact_log(source);
    return status;
}

static void mark_level(ProxySource *source) {
    for (size_t i = 0; i < source->log.count; i++) {
        Replica *replica = source_find(source, source->log.items[i].key);
        const Mesh *mesh = space_find(source->world->space, key_id(replica->key))->mesh;
        replica->in_level = true;
        replica->level_mesh = mesh ? mesh_hash(mesh) : 0;
    }
    source->level_version = source->version;
}

ProxySource *proxy_source_create(World *world) {
    ProxySource *source = memory_calloc(1, sizeof *source);
    if (!source) return NULL;
    source->world = world;
    source->tick = source->level_tick = (Tick)(world->state.tick & INT32_MAX);
    source->history_length = (size_t)ceil(MAX_REWIND * world->state.tick_rate) + 2;
    ScriptFrame outer = world_enter(world);
    GaitStatus status = level_hash(world, &source->level);
    if (!status) status = capture_bodies(source, true);
    if (!status) mark_level(source);
    if (!world_leave(world, outer, status)) return source;
    proxy_source_destroy(source);
    return NULL;
}

void proxy_source_destroy(ProxySource *source) {
    if (!source) return;
    for (size_t i = 0; i < source->replicas.capacity; i++) {
        MapSlot slot = source->replicas.slots[i];
        Replica *replica = slot.value ? source_find(source, slot.key) : NULL;
        if (replica) memory_free(replica->history.bytes);
        memory_free(replica);
    }
    map_free(&source->replicas);
    void *blocks[] = {source->movers.items,        source->free_slots.items,    source->log.items,
                      source->scratch.bytes.items, source->updates.bytes.items, source};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) memory_free(blocks[i]);
}
