#include "world/characters/triggers.h"

#include "world/state/events.h"

#include <stdlib.h>

bool triggers_begin_move(Character *character) {
    if (!character->overlaps) character->overlaps = memory_calloc(1, sizeof(TriggerOverlaps));
    if (character->overlaps) character->overlaps->moved_from = character->motor.position;
    return character->overlaps != NULL;
}

static int by_body(const void *a, const void *b) {
    BodyId first = ((const TriggerTouch *)a)->body, second = ((const TriggerTouch *)b)->body;
    return (first > second) - (first < second);
}

static bool add_touches(World *world, const Character *character, Capsule capsule) {
    for (;;) {
        size_t used = world->touches.count, room = world->touches.capacity - used;
        size_t found = space_touch_triggers(world->space, character->overlaps->moved_from,
                                            character->motor.position, capsule,
                                            room ? world->touches.items + used : NULL, room);
        if (found <= room) {
            world->touches.count += found;
            return true;
        }
        if (!array_reserve(&world->touches, used + found)) return false;
    }
}

/* Fills world->touches with one for each trigger that any of its capsules met, in order of id. */
static bool gather_touches(World *world, const Character *character) {
    const Motor *motor = &character->motor;
    world->touches.count = 0;
    for (int i = 0; i < motor->shape.count; i++) {
        Capsule part = motor->shape.capsules[i];
        Capsule turned = {axes_apply(&motor->axes, part.a), axes_apply(&motor->axes, part.b),
                          part.radius};
        if (!add_touches(world, character, turned)) return false;
    }
    if (motor->shape.count == 1 || world->touches.count == 0) return true;
    TriggerTouch *touches = world->touches.items;
    qsort(touches, world->touches.count, sizeof *touches, by_body);
    size_t last = 0;
    for (size_t i = 1; i < world->touches.count; i++) {
        if (touches[i].body == touches[last].body)
            touches[last].inside |= touches[i].inside;
        else
            touches[++last] = touches[i];
    }
    world->touches.count = last + 1;
    return true;
}

static void send(World *world, const Character *character, int name, BodyId body) {
    event_send(world, character, name, gait_body(body), NIL);
}

/* Walks the two sorted lists together. */
static void send_changes(World *world, const Character *character) {
    const TriggerOverlaps *overlaps = character->overlaps;
    size_t known = 0;
    const BodyId *inside = overlaps->inside.items;
    for (size_t i = 0; i < world->touches.count; i++) {
        TriggerTouch touch = world->touches.items[i];
        while (known < overlaps->inside.count && inside[known] < touch.body)
            send(world, character, EVENT_TRIGGER_EXIT, inside[known++]);
        if (known < overlaps->inside.count && inside[known] == touch.body)
            known++;
        else
            send(world, character, EVENT_TRIGGER_ENTER, touch.body);
        if (!touch.inside) send(world, character, EVENT_TRIGGER_EXIT, touch.body);
    }
    while (known < overlaps->inside.count)
        send(world, character, EVENT_TRIGGER_EXIT, inside[known++]);
}

bool triggers_update(World *world, Character *character) {
    TriggerOverlaps *overlaps = character->overlaps;
    if (!overlaps || !gather_touches(world, character) ||
        !array_reserve(&overlaps->inside, world->touches.count)) {
        world_defer_failure(world, GAIT_NO_MEMORY);
        return true;
    }
    send_changes(world, character);
    overlaps->inside.count = 0;
    character->inside_layers = 0;
    for (size_t i = 0; i < world->touches.count; i++) {
        TriggerTouch touch = world->touches.items[i];
        if (!touch.inside) continue;
        overlaps->inside.items[overlaps->inside.count++] = touch.body;
        character->inside_layers |= touch.layer;
    }
    return overlaps->inside.count > 0;
}
