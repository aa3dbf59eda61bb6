#include "sim/events.h"

#include "sim/world.h"

/* A chain is endless once it has sent this many events, and this many more for each first cause. */
enum { CHAIN_ALLOWANCE = 10000, CHAIN_ALLOWANCE_PER_CAUSE = 64 };

const char *const standard_events[] = {"grounded",     "ability_active", "trigger_enter",
                                       "trigger_exit", "crushed",        "dead"};

bool event_names_init(Names *names) {
    return names_init(names, MAX_EVENT_NAMES, standard_events, FIRST_OWN_EVENT);
}

bool events_send(World *world, const Character *character, Event event) {
    bool heard = (character->listeners | world->listeners) & event_bit(event.name);
    if (!heard && !world->keeps_events) return false;
    event.character = character->motor.id;
    if (array_push(&world->events, event)) return true;
    world->failure = GAIT_NO_MEMORY;
    return false;
}

static void keep(World *world, const Event *event) {
    GaitEvent kept = {.name = names_text(&world->names.events, event->name),
                      .character = event->character,
                      .is = event->flag};
    if (event->name == EVENT_TRIGGER_ENTER || event->name == EVENT_TRIGGER_EXIT)
        kept.body = event->subject;
    if (event->name == EVENT_ABILITY_ACTIVE && !event->payload)
        kept.ability = names_text(&world->names.abilities, (int)event->subject);
    if (!array_push(&world->kept_events, kept)) world->failure = GAIT_NO_MEMORY;
}

void events_deliver(World *world) {
    size_t limit = CHAIN_ALLOWANCE + CHAIN_ALLOWANCE_PER_CAUSE * world->events.count;
    for (size_t i = 0; i < world->events.count; i++) {
        Event event = world->events.items[i];
        event.cut = i >= limit;
        if (world->keeps_events && !event.cut) keep(world, &event);
        if (world->hooks.event) world->hooks.event(world->hooks.context, &event);
        /* What a handler put off may send more, and belongs to the same chain. */
        if (i + 1 == world->events.count) world_run_stage(world, STAGE_SETTLE);
    }
    world->events.count = 0;
}
