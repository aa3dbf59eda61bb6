/* Events wait in one queue, which is empty between calls, and are delivered in the order sent. */
#pragma once

#include "world/state/world.h"

/* Whether anything listens for it, a host included. `name` may be NO_NAME. */
static inline bool event_has_listeners(const World *world, const Character *character, int name) {
    uint64_t listeners = character->listeners | world->listeners;
    return world->buffers_events || (name != NO_NAME && (listeners & event_bit(name)));
}

/* One of Gait's own, or an animator's. Its arguments have to last until it is delivered. */
void event_send(World *world, const Character *character, int name, Value first, Value second);

/* One of Gait's own, about a prop. It copies the arguments. */
void event_send_for_prop(World *world, BodyId prop, int name, const Value *arguments, size_t count);

/* One by any name. It copies the arguments. `payload` is as in an Event, and is then owned by it.
 */
GaitStatus event_emit(World *world, const Character *character, const char *name,
                      const Value *arguments, size_t count, int32_t payload);

const char *event_name(const World *world, const Event *event);

/* Returns how many there are. */
size_t event_arguments(const Event *event, const Value **arguments);

/* For the host, which can read it once the next tick has ended. */
void event_buffer_for_host(World *world, const Event *event);
void events_publish(World *world);

/* Drops those that have not been delivered. */
void events_clear(World *world);
