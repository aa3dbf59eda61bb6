#include "character/signals.h"

const Signal CHARACTER_SIGNALS[] = {
    {"event", {{"name", TYPE(STRING), NULL}, {"arguments", TYPE(ARRAY), NULL}}},
    {"grounded_changed", {{"grounded", TYPE(BOOL), NULL}}},
    {"crushed_changed", {{"crushed", TYPE(BOOL), NULL}}},
    {"dead_changed", {{"dead", TYPE(BOOL), NULL}}},
    {"ability_started", {{"ability", TYPE(STRING), NULL}}},
    {"ability_stopped", {{"ability", TYPE(STRING), NULL}}},
    {"equipped", {{"item", TYPE(STRING), NULL}, {"slot", TYPE(INT), NULL}}},
    {"animation_finished", {{"name", TYPE(STRING), NULL}, {"completed", TYPE(BOOL), NULL}}},
    {"footstep", {{"foot", TYPE(STRING), NULL}}},
    {"trigger_entered", {{"area", TYPE(OBJECT), "Area3D"}}},
    {"trigger_exited", {{"area", TYPE(OBJECT), "Area3D"}}},
    {0},
};

static bool is_heard(Var node, Var signal) {
    return to_bool(call(node, "has_connections", signal));
}

void signal_defer(Var node, const char *signal, const Var *arguments, size_t count) {
    Var all[2 + MAX_ARGUMENTS] = {NIL, v_name(signal)};
    if (!is_heard(node, all[1])) return;
    all[0] = v_name("emit_signal");
    memcpy(all + 2, arguments, count * sizeof *arguments);
    variant_call(node, NAME("call_deferred"), all, 2 + count);
}

static bool is_in(const Character *character, ObjectId area) {
    for (size_t i = 0; i < character->visits.count; i++)
        if (character->visits.items[i].area == area) return true;
    return false;
}

/* An area has a trigger for each of its shapes, and is entered and left once. */
static void enter(Character *character, GaitBodyId trigger) {
    Var area = value_to_godot(&character->simulation->handles, gait_body(trigger));
    if (is_null(area)) return;
    if (!is_in(character, to_id(area)))
        signal_defer(character->instance.self, "trigger_entered", ARGUMENTS(area));
    list_push(&character->visits, (Visit){trigger, to_id(area)});
}

static void leave(Character *character, GaitBodyId trigger) {
    for (size_t i = 0; i < character->visits.count; i++) {
        Visit visit = character->visits.items[i];
        if (visit.trigger != trigger) continue;
        character->visits.items[i] = character->visits.items[--character->visits.count];
        Var area = v_object_with(visit.area);
        if (!is_null(area) && !is_in(character, visit.area))
            signal_defer(character->instance.self, "trigger_exited", ARGUMENTS(area));
        return;
    }
}

/* The events whose arguments a signal passes on as they are. */
static const struct {
    const char *event, *signal;
    size_t count;
} PASSED_ON[] = {{"grounded", "grounded_changed", 1},
                 {"crushed", "crushed_changed", 1},
                 {"dead", "dead_changed", 1},
                 {"equipped", "equipped", 2},
                 {"animation_finished", "animation_finished", 2},
                 {"footstep", "footstep", 1}};

void signals_send(Character *character, const GaitEvent *event) {
    TEMPORARIES;
    Var self = character->instance.self;
    const Handles *handles = &character->simulation->handles;
    if (is_heard(self, wrap(TYPE(STRING_NAME), NAME("event")))) {
        Var all = value_to_godot(handles, gait_list(event->arguments, event->argument_count));
        signal_defer(self, "event", ARGUMENTS(v_string(event->name), all));
    }
    if (event->ability) {
        signal_defer(self, event->is ? "ability_started" : "ability_stopped",
                     ARGUMENTS(v_string(event->ability)));
    } else if (strcmp(event->name, "trigger_enter") == 0) {
        enter(character, event->body);
    } else if (strcmp(event->name, "trigger_exit") == 0) {
        leave(character, event->body);
    }
    for (size_t i = 0; i < COUNT_OF(PASSED_ON); i++) {
        size_t count = PASSED_ON[i].count;
        if (count != event->argument_count || strcmp(event->name, PASSED_ON[i].event) != 0)
            continue;
        Var arguments[MAX_ARGUMENTS];
        for (size_t j = 0; j < count; j++)
            arguments[j] = value_to_godot(handles, event->arguments[j]);
        signal_defer(self, PASSED_ON[i].signal, arguments, count);
    }
}
