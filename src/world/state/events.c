#include "world/state/events.h"

void event_send(World *world, const Character *character, int name, Value first, Value second) {
    if (!event_has_listeners(world, character, name)) return;
    Event event = {character->motor.id, name, .given = {first, second}};
    if (!array_push(&world->events, event)) world_defer_failure(world, GAIT_NO_MEMORY);
}

static GaitStatus copy_into(Event *event, const char *name, const Value *arguments, size_t count) {
    Value text = gait_string(name);
    event->emitted = memory_calloc(1 + count, sizeof(Value));
    if (!event->emitted) return GAIT_NO_MEMORY;
    event->emitted_count = 1 + count;
    GaitStatus status = value_copy(&text, event->emitted);
    for (size_t i = 0; !status && i < count; i++)
        status = value_copy(&arguments[i], &event->emitted[1 + i]);
    return status;
}

void event_send_for_prop(World *world, BodyId prop, int name, const Value *arguments,
                         size_t count) {
    uint64_t listeners = world->listeners | world->observed_on_props;
    if (world->isolated || !(world->buffers_events || listeners & event_bit(name))) return;
    Event event = {.name = name, .prop = prop};
    if (!copy_into(&event, standard_events[name], arguments, count) &&
        array_push(&world->events, event))
        return;
    event_free(&event);
    world_defer_failure(world, GAIT_NO_MEMORY);
}

GaitStatus event_emit(World *world, const Character *character, const char *name,
                      const Value *arguments, size_t count, int32_t payload) {
    Event event = {character->motor.id, names_find_cached(&world->names.events, name),
                   .payload = payload};
    bool needs_copy = world->buffers_events || !payload;
    GaitStatus status = needs_copy ? copy_into(&event, name, arguments, count) : GAIT_OK;
    if (!status && array_push(&world->events, event)) return GAIT_OK;
    event_free(&event);
    world_release(world, &event.payload);
    return status ? status : GAIT_NO_MEMORY;
}

const char *event_name(const World *world, const Event *event) {
    return event->emitted ? event->emitted->string.text
                          : names_text(&world->names.events, event->name);
}

size_t event_arguments(const Event *event, const Value **arguments) {
    *arguments = event->emitted ? event->emitted + 1 : event->given;
    if (event->emitted) return event->emitted_count - 1;
    return value_is_nil(&event->given[0]) ? 0 : 2 - value_is_nil(&event->given[1]);
}

void event_buffer_for_host(World *world, const Event *event) {
    EventBuffer *kept = &world->kept;
    const Value *given;
    size_t count = event_arguments(event, &given), wanted = kept->list.count + 1;
    Event copy = {0};
    if (copy_into(&copy, event_name(world, event), given, count) ||
        !array_reserve(&kept->list, wanted) || !array_reserve(&kept->blocks, wanted)) {
        event_free(&copy);
        world_defer_failure(world, GAIT_NO_MEMORY);
        return;
    }
    const Value *arguments = copy.emitted + 1;
    GaitEvent shown = {.name = copy.emitted->string.text,
                       .character = event->character,
                       .body = event->prop,
                       .tick = world->state.tick,
                       .arguments = arguments,
                       .argument_count = count};
    Names *names = event->name == NO_NAME ? &world->buffered_names : &world->names.events;
    int name = event->name == NO_NAME ? names_add(names, shown.name) : event->name;
    if (name != NO_NAME) shown.name = names_text(names, name);
    if (count && !event->emitted) {
        shown.body = arguments->type == GAIT_TYPE_BODY ? arguments->handle.id : 0;
        shown.is = arguments[count - 1].type == GAIT_TYPE_BOOLEAN && arguments[count - 1].boolean;
        if (event->name == EVENT_ABILITY_ACTIVE || event->name == EVENT_ABILITY_PHASE)
            shown.ability = value_text(given);
    }
    kept->list.items[kept->list.count++] = shown;
    kept->blocks.items[kept->blocks.count++] = copy.emitted;
}

void events_publish(World *world) {
    event_buffer_clear(&world->published);
    EventBuffer spare = world->published;
    world->published = world->kept;
    world->kept = spare;
}

void events_clear(World *world) {
    bool are_kept = world_is_client(world) && world->replication->is_stepping;
    for (size_t i = 0; i < world->events.count; i++) {
        if (are_kept && array_push(&world->replication->events, world->events.items[i])) continue;
        world_release(world, &world->events.items[i].payload);
        if (world->events.items[i].emitted) event_free(&world->events.items[i]);
    }
    world->events.count = 0;
}
