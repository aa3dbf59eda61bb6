#include "net/announcer.h"

#include "world/state/events.h"

#include <stdlib.h>
#include <xxhash.h>

/* Seconds by which a correction may move an event, and it is still the same event. */
#define SAME_EVENT_TIME 0.25

static void announce(World *world, const Event *event) {
    if (world->buffers_events) event_buffer_for_host(world, event);
    Character *about = world_find_character(world, event->character);
    if (about && event->name != NO_NAME &&
        (about->scripted.observed | world->observed) & event_bit(event->name))
        world->hooks->observe(world, about, event);
}

/* What a script emits may have arguments that a correction changes, so only its name counts. */
static uint64_t key_of(const World *world, const Event *event) {
    const char *name = event->emitted || event->name != NO_NAME ? event_name(world, event) : "";
    uint64_t key = XXH3_64bits_withSeed(name, strlen(name), event->character);
    for (const Value *given = event->given; given < event->given + COUNT_OF(event->given);
         given++) {
        const char *text = value_text(given);
        key = text ? XXH3_64bits_withSeed(text, given->string.length, key)
                   : key * 31 + (value_is_handle(given) ? given->handle.id : value_is_true(given));
    }
    return key;
}

static size_t remembered_count(const Announcer *announcer) {
    return announcer->count < REMEMBERED_EVENTS ? announcer->count : REMEMBERED_EVENTS;
}

/* Takes it for the nearest in time of those that have been undone, or else remembers it. */
static bool is_new(Announcer *announcer, const World *world, uint64_t key, int64_t tick) {
    Announced *nearest = NULL;
    for (size_t i = 0; i < remembered_count(announcer); i++) {
        Announced *earlier = &announcer->recent[i];
        if (earlier->is_undone && earlier->key == key &&
            (!nearest || llabs(earlier->tick - tick) < llabs(nearest->tick - tick)))
            nearest = earlier;
    }
    bool is_same =
        nearest && (double)llabs(nearest->tick - tick) * world->tick_length <= SAME_EVENT_TIME;
    if (!is_same) nearest = &announcer->recent[announcer->count++ % REMEMBERED_EVENTS];
    *nearest = (Announced){key, .tick = tick};
    return !is_same;
}

static bool tells_state(const Event *event) {
    return !event->emitted && !event->payload &&
           (event->name == EVENT_GROUNDED || event->name == EVENT_DEAD ||
            event->name == EVENT_ABILITY_ACTIVE);
}

static bool is_replayed(const Announcer *announcer, CharacterId id) {
    for (int i = 0; i < announcer->told_count; i++)
        if (announcer->told[i].id == id) return true;
    return false;
}

void announcer_flush(Announcer *announcer, World *world, int64_t tick) {
    Replication *replication = world->replication;
    for (size_t i = 0; i < replication->events.count; i++) {
        Event *event = &replication->events.items[i];
        if (tells_state(event) ? !is_replayed(announcer, event->character)
                               : is_new(announcer, world, key_of(world, event), tick))
            announce(world, event);
        world_release(world, &event->payload);
        if (event->emitted) event_free(event);
    }
    replication->events.count = 0;
}

static Told state_of(const World *world, const Character *character) {
    Told told = {character->motor.id, character->was_grounded, .dead = character->dead};
    for (uint64_t rest = character->abilities.active; rest; rest &= rest - 1) {
        const char *name = ability_name(&character->abilities.items[__builtin_ctzll(rest)]);
        told.active[told.active_count] = names_find(&world->names.abilities, name);
        told.active_count += told.active[told.active_count] != NO_NAME;
    }
    return told;
}

void announcer_begin_replay(Announcer *announcer, World *world, const Group *group, int64_t tick,
                            bool follows_loss) {
    for (size_t i = 0; i < remembered_count(announcer); i++)
        announcer->recent[i].is_undone |= follows_loss || announcer->recent[i].tick > tick;
    for (int i = 0; i < group->count; i++) {
        const Character *character = world_find_character(world, group->ids[i]);
        if (character) announcer->told[announcer->told_count++] = state_of(world, character);
    }
}

/* Of the abilities that are active in one state, and not in the other. */
static void announce_abilities(World *world, const Told *state, const Told *other, bool is_active) {
    for (int i = 0; i < state->active_count; i++) {
        bool is_in_both = false;
        for (int k = 0; k < other->active_count; k++)
            is_in_both |= other->active[k] == state->active[i];
        Value name = gait_string(names_text(&world->names.abilities, state->active[i]));
        if (!is_in_both)
            announce(world, &(Event){state->id, EVENT_ABILITY_ACTIVE,
                                     .given = {name, gait_boolean(is_active)}});
    }
}

void announcer_end_replay(Announcer *announcer, World *world) {
    for (const Told *told = announcer->told; told < announcer->told + announcer->told_count;
         told++) {
        const Character *character = world_find_character(world, told->id);
        if (!character) continue;
        Told now = state_of(world, character);
        announce_abilities(world, told, &now, false);
        if (now.dead != told->dead)
            announce(world, &(Event){now.id, EVENT_DEAD, .given = {gait_boolean(now.dead)}});
        if (now.grounded != told->grounded)
            announce(world,
                     &(Event){now.id, EVENT_GROUNDED, .given = {gait_boolean(now.grounded)}});
        announce_abilities(world, &now, told, true);
    }
    announcer->told_count = 0;
}
