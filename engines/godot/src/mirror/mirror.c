#include "mirror/mirror.h"

#include "mirror/rigid.h"

#include <stdlib.h>

/* Godot does not say when a static node moves, or when a shape is disabled, so nodes are compared
 * with their mirror. These bound a tick's share of that work: in a larger level, they take turns.
 */
enum { PLACES_PER_TICK = 1024, FINGERPRINTS_PER_TICK = 32, CELLS_PER_TICK = 1024 };

void mirror_open(Mirror *mirror, GaitWorld *gait, Handles *handles, Var on_edit, Var problems) {
    *mirror = (Mirror){.scenery = {.gait = gait, .handles = handles}};
    keep(&mirror->scenery.layers.bits, make(DICTIONARY));
    keep(&mirror->scenery.edits, make(DICTIONARY));
    keep(&mirror->scenery.on_edit, on_edit);
    keep(&mirror->scenery.problems, problems);
    keep(&mirror->indices, make(DICTIONARY));
    keep(&mirror->rigid_bodies, make(DICTIONARY));
}

void mirror_close(Mirror *mirror) {
    for (size_t i = 0; i < mirror->sources.count; i++) free(mirror->sources.items[i].parts.items);
    free(mirror->sources.items);
    Scenery *scenery = &mirror->scenery;
    Var *kept[] = {&scenery->layers.bits, &scenery->edits,  &scenery->on_edit,
                   &scenery->problems,    &mirror->indices, &mirror->rigid_bodies};
    for (size_t i = 0; i < COUNT_OF(kept); i++) keep(kept[i], NIL);
    *mirror = (Mirror){0};
}

void mirror_add(Mirror *mirror, Var node, ColliderKind kind) {
    Source source = {to_object(node), to_id(node), kind,
                     .moves = kind == COLLIDER_KINEMATIC || kind == COLLIDER_RIGID, .is_due = true};
    put(mirror->indices, v_int((int64_t)source.id), v_int((int64_t)mirror->sources.count));
    list_push(&mirror->sources, source);
    if (kind == COLLIDER_RIGID) put(mirror->rigid_bodies, call(node, "get_rid"), v_bool(true));
}

Source *mirror_find(const Mirror *mirror, ObjectId node) {
    Var index = at(mirror->indices, v_int((int64_t)node));
    return is_null(index) ? NULL : &mirror->sources.items[to_int(index)];
}

void mirror_remove(Mirror *mirror, Source *source) {
    ObjectId removed = source->id;
    if (source->kind == COLLIDER_RIGID)
        call(mirror->rigid_bodies, "erase", call(v_object(source->object), "get_rid"));
    source_clear(&mirror->scenery, source);
    *source = mirror->sources.items[--mirror->sources.count];
    put(mirror->indices, v_int((int64_t)source->id), v_int(source - mirror->sources.items));
    call(mirror->indices, "erase", v_int((int64_t)removed));
}

void mirror_note_edit(Mirror *mirror, Var shape_id) {
    Var edits = mirror->scenery.edits;
    put(edits, shape_id, v_int(to_int(at(edits, shape_id)) + 1));
    mirror->all_are_due = true;
}

/* The ticks in which `count` things get a turn each. It is a power of two, to spare a division. */
static uint64_t period_of(size_t count, size_t per_tick) {
    uint64_t period = 1;
    while (period * per_tick < count) period *= 2;
    return period;
}

void mirror_update(Mirror *mirror) {
    size_t count = mirror->sources.count;
    uint64_t places = period_of(count, PLACES_PER_TICK) - 1;
    uint64_t fingerprints = period_of(count, FINGERPRINTS_PER_TICK) - 1;
    mirror->ticks++;
    for (size_t i = 0; i < count; i++) {
        Source *source = &mirror->sources.items[i];
        uint64_t turn = mirror->ticks + i,
                 cells = period_of(source->parts.count, CELLS_PER_TICK) - 1;
        bool is_due = source->is_due || mirror->all_are_due;
        if (is_due || !(turn & (fingerprints | cells))) source_refresh(&mirror->scenery, source);
        if (is_due || source->moves || !(turn & places)) source_follow(&mirror->scenery, source);
        if (source->kind == COLLIDER_RIGID) rigid_give_motion(&mirror->scenery, source);
    }
    mirror->all_are_due = false;
}

void mirror_push_rigid_bodies(Mirror *mirror) {
    const Scenery *scenery = &mirror->scenery;
    size_t count = gait_world_impulses(scenery->gait, NULL, 0);
    if (!count) return;
    TEMPORARIES;
    GaitImpulse *impulses = temporary_memory(count * sizeof *impulses);
    gait_world_impulses(scenery->gait, impulses, count);
    for (size_t i = 0; i < count; i++) {
        Var node = value_to_godot(scenery->handles, gait_body(impulses[i].body));
        Source *source = mirror_find(mirror, to_id(node));
        if (source) rigid_take_impulse(scenery, source, &impulses[i]);
    }
}
