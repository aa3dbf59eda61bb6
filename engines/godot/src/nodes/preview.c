#include "nodes/preview.h"

#include "character/simulation.h"

enum { POLL_MILLISECONDS = 500 };

typedef struct Preview {
    Simulation simulation;
    Var users; /* an Array of nodes */
    Var open_error;
    int64_t last_poll;
} Preview;

/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): there is one editor */
static Preview preview;

Simulation *preview_simulation(void) {
    return preview.simulation.gait ? &preview.simulation : NULL;
}

static Var current_error(void) {
    return preview.simulation.gait ? preview.simulation.last_reload_error : preview.open_error;
}

void preview_add_error(Var warnings) {
    if (is_null(current_error())) return;
    Var line = v_string(message_show(to_text(current_error())));
    if (!to_bool(call(warnings, "has", line))) append(warnings, line);
}

static void try_to_open(void) {
    const char *error = simulation_open(&preview.simulation, 1, NIL);
    keep(&preview.open_error, error ? v_string(error) : NIL);
    if (!error) simulation_expire_findings(&preview.simulation);
}

void preview_acquire(Var node) {
    if (is_null(preview.users)) {
        keep(&preview.users, make(ARRAY));
        try_to_open();
    }
    append(preview.users, node);
}

void preview_release(Var node) {
    call(preview.users, "erase", node);
    if (size_of(preview.users)) return;
    keep(&preview.users, NIL);
    keep(&preview.open_error, NIL);
    simulation_close(&preview.simulation);
}

void preview_refresh(Var node) {
    if (!is_editor()) return;
    call(node, "notify_property_list_changed");
    call(node, "update_configuration_warnings");
}

void preview_poll(void) {
    int64_t now = to_int(call(singleton("Time"), "get_ticks_msec"));
    if (now - preview.last_poll < POLL_MILLISECONDS) return;
    preview.last_poll = now;
    Var old_error = v_string(to_text(current_error()));
    bool has_changed = false;
    if (preview.simulation.gait) {
        has_changed = simulation_reload(&preview.simulation, &(const char *){NULL});
        has_changed |= simulation_expire_findings(&preview.simulation);
    } else {
        try_to_open();
    }
    if (has_changed || !are_equal(old_error, v_string(to_text(current_error()))))
        FOR_EACH(node, preview.users) preview_refresh(node);
}

const char *preview_script_names(const char *folder) {
    GaitValue names;
    Simulation *simulation = preview_simulation();
    if (!simulation || gait_world_script_names(simulation->gait, folder, &names)) return "";
    Var list = make(PACKED_STRING_ARRAY, value_to_godot(&simulation->handles, names));
    return to_text(call(v_string(","), "join", list));
}
