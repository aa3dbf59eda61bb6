#include "character/simulation.h"

#include "bridge/files.h"
#include "bridge/project.h"
#include "character/character.h"
#include "character/replicas.h"
#include "character/signals.h"

#include <stdlib.h>

const char *simulation_open(Simulation *simulation, int threads, Var on_edit) {
    const char *error;
    GaitWorld *gait = project_open_world(threads, &error);
    if (!gait) return error;
    *simulation = (Simulation){.gait = gait, .is_preview = is_null(on_edit)};
    handles_open(&simulation->handles);
    mirror_open(&simulation->mirror, gait, &simulation->handles, on_edit, NIL);
    keep(&simulation->findings, make(DICTIONARY));
    keep(&simulation->models, make(DICTIONARY));
    return NULL;
}

void simulation_close(Simulation *simulation) {
    if (!simulation->gait) return;
    while (simulation->characters.count)
        character_leave(simulation->characters.items[simulation->characters.count - 1]);
    free(simulation->characters.items);
    mirror_close(&simulation->mirror);
    handles_close(&simulation->handles);
    keep(&simulation->last_reload_error, NIL);
    keep(&simulation->findings, NIL);
    keep(&simulation->models, NIL);
    gait_world_destroy(simulation->gait);
    *simulation = (Simulation){0};
}

static void for_each_spawned(Simulation *simulation, void (*visit)(Character *character)) {
    for (size_t i = 0; i < simulation->characters.count; i++)
        if (simulation->characters.items[i]->id) visit(simulation->characters.items[i]);
}

static void send_signals(const Simulation *simulation) {
    size_t count;
    const GaitEvent *events = gait_world_events(simulation->gait, &count);
    for (size_t i = 0; i < count; i++) {
        TEMPORARIES;
        Character *character =
            instance_of(value_to_godot(&simulation->handles, gait_character(events[i].character)));
        if (character) signals_send(character, &events[i]);
    }
}

const char *simulation_tick(Simulation *simulation, Var world, Var replica_scene) {
    for (size_t i = simulation->characters.count; i-- > 0;)
        if (simulation->characters.items[i]->is_absent)
            character_leave(simulation->characters.items[i]);
    mirror_update(&simulation->mirror);
    for_each_spawned(simulation, character_before_tick);
    simulation->mouse_motion = (GaitVec3){0};
    const char *error =
        gait_world_step(simulation->gait) ? format("%s", gait_world_error(simulation->gait)) : NULL;
    if (simulation->is_client) replicas_update(simulation, world, replica_scene);
    if (!simulation->gait) return error;
    mirror_push_rigid_bodies(&simulation->mirror);
    send_signals(simulation);
    for_each_spawned(simulation, character_after_tick);
    return error;
}

bool simulation_reload(Simulation *simulation, const char **error) {
    GaitStatus status = gait_world_reload(simulation->gait);
    *error = NULL;
    if (status == GAIT_BUSY) return false;
    Var failure = status ? v_string(gait_world_error(simulation->gait)) : NIL;
    bool is_news = !are_equal(failure, simulation->last_reload_error);
    keep(&simulation->last_reload_error, failure);
    if (status && is_news) *error = to_text(failure);

    int64_t reloads = simulation->reloads;
    gait_world_reload_count(simulation->gait, &simulation->reloads);
    bool has_changed = reloads != simulation->reloads;
    if (has_changed || is_news) call(simulation->findings, "clear");
    if (!has_changed) return false;
    call(simulation->models, "clear");
    for (size_t i = 0; i < simulation->characters.count; i++) {
        Character *character = simulation->characters.items[i];
        character->visuals.are_stale = true;
        if (!character->id) character_respawn(character);
    }
    return true;
}

static Var run_check(GaitWorld *gait, const char *path) {
    GaitValue found;
    if (gait_world_check(gait, path, &found))
        return array_of(v_string(message_show(gait_world_error(gait))));
    Var lines = make(ARRAY);
    for (size_t i = 0; i < found.table.length; i++) {
        GaitValue finding = found.table.items[i];
        append(lines, v_string(format("%s:%d: %s",
                                      path_to_godot(gait_value_field(finding, "file").string.text),
                                      (int)gait_value_number(gait_value_field(finding, "line")),
                                      gait_value_field(finding, "message").string.text)));
    }
    return lines;
}

bool simulation_expire_findings(Simulation *simulation) {
    uint64_t version = files_version_of_scripts(SCRIPTS_FOLDER);
    if (version == simulation->checked_version) return false;
    simulation->checked_version = version;
    call(simulation->findings, "clear");
    return true;
}

void simulation_check(Simulation *simulation, const char *path, Var warnings) {
    if (!simulation->is_preview) simulation_expire_findings(simulation);
    Var lines = at(simulation->findings, v_string(path));
    if (is_null(lines))
        put(simulation->findings, v_string(path), lines = run_check(simulation->gait, path));
    FOR_EACH(line, lines) {
        if (!to_bool(call(warnings, "has", line))) append(warnings, line);
    }
}
