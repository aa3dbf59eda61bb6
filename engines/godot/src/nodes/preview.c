#include "nodes/preview.h"

#include "character/simulation.h"

enum { POLL_MILLISECONDS = 500 };

typedef struct Preview {
    Simulation simulation;
    Var users; /* an Array of nodes */
    int64_t last_poll;
} Preview;

/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): there is one editor */
static Preview preview;

Simulation *preview_simulation(void) {
    return preview.simulation.gait ? &preview.simulation : NULL;
}

Simulation *preview_acquire(Var node) {
    if (is_null(preview.users)) keep(&preview.users, make(ARRAY));
    append(preview.users, node);
    if (!preview.simulation.gait) simulation_open(&preview.simulation, node, 1, NIL);
    return preview_simulation();
}

void preview_release(Var node) {
    call(preview.users, "erase", node);
    if (size_of(preview.users)) return;
    keep(&preview.users, NIL);
    simulation_close(&preview.simulation);
}

void preview_refresh(Var node) {
    if (!is_editor()) return;
    call(node, "notify_property_list_changed");
    call(node, "update_configuration_warnings");
}

void preview_poll(void) {
    int64_t now = to_int(call(singleton("Time"), "get_ticks_msec"));
    if (!preview.simulation.gait || now - preview.last_poll < POLL_MILLISECONDS) return;
    preview.last_poll = now;
    const char *error;
    bool had_error = !is_null(preview.simulation.last_reload_error);
    bool has_changed = simulation_reload(&preview.simulation, &error);
    if (has_changed || error || (had_error && is_null(preview.simulation.last_reload_error)))
        FOR_EACH(node, preview.users) preview_refresh(node);
}
