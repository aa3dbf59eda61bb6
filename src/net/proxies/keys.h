/* How both ends name ticks, objects and records. */
#pragma once

#include "world/state/world.h"

/* Of the server. At 60 Hz it lasts for two years. */
typedef uint32_t Tick;

/* An id, doubled, and plus one for a body. Zero means none. */
typedef uint64_t ObjectKey;

#define MAX_KEY (2 * (uint64_t)UINT32_MAX + 1)

static inline ObjectKey character_key(CharacterId id) { return 2 * (ObjectKey)id; }
static inline ObjectKey body_key(BodyId id) { return 2 * (ObjectKey)id + 1; }
static inline bool key_is_body(ObjectKey key) { return key & 1; }
static inline uint32_t key_id(ObjectKey key) { return (uint32_t)(key >> 1); }

/* The host's own bodies are not replicated. */
static inline bool key_is_valid(ObjectKey key) {
    return key <= MAX_KEY && key_id(key) && !(key_is_body(key) && body_is_external(key_id(key)));
}

/* What is sent of an object reliably, and only when it changes. */
typedef enum RecordKind {
    RECORD_OBJECT, /* what it is, or that it has been removed */
    RECORD_STATUS, /* a character's shared fields, states, items, phases and beams */
    RECORD_KINDS
} RecordKind;

#define UPDATES_PER_SECOND 20

/* The ticks from one section to the next. */
static inline Tick proxy_interval(const World *world) {
    return (Tick)fmax(1, floor(world->state.tick_rate / UPDATES_PER_SECOND));
}

/* An object that is sent less often is shown further in the past: by the sections that it skips,
 * and as much again so that one of its updates can be lost. */
enum { MAX_SKIPPED_SECTIONS = 7 };

static inline double extra_delay(const World *world, uint32_t skipped_sections) {
    return 2.0 * skipped_sections * proxy_interval(world);
}

/* Of the pose of a body or a character in a world. False if there is none. */
static inline bool object_pose(const World *world, ObjectKey key, Pose *out) {
    const Body *body = key_is_body(key) ? space_find(world->space, key_id(key)) : NULL;
    const Character *character = key_is_body(key) ? NULL : world_find_character(world, key_id(key));
    if (body || character) *out = body ? body->pose : motor_pose(&character->motor);
    return body || character;
}
