#include "proxies/announce.h"

#include "world/state/events.h"

static void drop(World *world, size_t first, size_t end) {
    if (first == end) return;
    Event *events = world->events.items;
    for (size_t i = first; i < end; i++) {
        world_release(world, &events[i].payload);
        if (events[i].emitted) event_free(&events[i]);
    }
    memmove(events + first, events + end, (world->events.count - end) * sizeof *events);
    world->events.count -= end - first;
}

void events_drop_from(World *world, size_t first) { drop(world, first, world->events.count); }

/* What an observer emits stays in the queue. */
void announce_events(World *world, size_t first) {
    size_t end = world->events.count;
    for (size_t i = first; i < end; i++) {
        Event event = world->events.items[i];
        Character *about = world_find_character(world, event.character);
        if (!about || event.name == NO_NAME) continue;
        if (world->buffers_events) event_buffer_for_host(world, &event);
        if ((about->scripted.observed | world->observed) & event_bit(event.name))
            world->hooks->observe(world, about, &event);
    }
    drop(world, first, end);
}
