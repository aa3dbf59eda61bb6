#include "character/character.h"

#include "bridge/files.h"
#include "character/actions.h"
#include "character/animation_tree.h"
#include "character/proxy.h"
#include "character/visuals.h"

#include <stdlib.h>

#define CHARACTERS_FOLDER SCRIPTS_FOLDER "/characters/"

/* A node that has moved by less has only had its transform computed again, as under a new parent.
 */
#define ROUNDING_METRES 1e-3
#define ROUNDING_DEGREES 1e-3

/* The name in "hero", "hero.lua" or "res://scripts/characters/hero.lua". */
static const char *file_name(const Character *character) {
    Var name = call(character->character_file, "strip_edges");
    name = call(name, "trim_prefix", v_string(path_to_godot(CHARACTERS_FOLDER)));
    return to_text(call(name, "trim_suffix", v_string(".lua")));
}

const char *character_project_file(const Character *character) {
    const char *path = format(CHARACTERS_FOLDER "%s.lua", file_name(character));
    return files_in_project().info(NULL, path).kind ? path : NULL;
}

/* The heading of the node's -Z. */
static double yaw_of(Transform transform) {
    GaitVec3 back = transform_axis(transform, 2);
    return atan2(-back.x, back.z) * DEGREES_PER_RADIAN;
}

void character_despawn(Character *character) {
    if (!character->id) return;
    proxy_remove(character);
    visuals_free(character);
    if (!character->simulation->is_client)
        gait_world_remove_character(character->simulation->gait, character->id);
    handles_remove(&character->simulation->handles, gait_character(character->id));
    character->id = 0;
    character->visits.count = 0;
    character->has_masked_layers = false;
}

/* Gives NULL, or why it has failed. */
static const char *add_to_world(Character *character) {
    GaitWorld *gait = character->simulation->gait;
    const char *file = file_name(character);
    if (strchr(file, '/'))
        return format("the character file %s has to be in %s", to_text(character->character_file),
                      path_to_godot(CHARACTERS_FOLDER));
    character->transform = node_transform(character->instance.object);
    GaitCharacterDef def = gait_character_def_default();
    def.file = *file ? file : NULL;
    def.name = to_text(get(character->instance.self, "name"));
    def.position = transform_origin(character->transform);
    def.yaw = yaw_of(character->transform);
    GaitStatus status = gait_world_add_character(gait, &def, &character->id);
    if (!character->id) return format("%s", gait_world_error(gait));
    character_succeeded(character, status); /* a script may have failed as it began */
    handles_add(&character->simulation->handles, gait_character(character->id),
                to_id(character->instance.self));
    return NULL;
}

static void apply_waiting(Character *character) {
    Var actions = character->waiting_actions, fields = character->waiting_fields;
    FOR_EACH(name, call(actions, "keys")) character_set_action(character, name, at(actions, name));
    FOR_EACH(name, call(fields, "keys"))
    character_set_field(character, to_text(name), at(fields, name));
    call(actions, "clear");
    call(fields, "clear");
}

static void spawn(Character *character) {
    if (character->simulation->is_client) return;
    Var self = character->instance.self;
    bool is_playing = !character->simulation->is_preview;
    const char *error = add_to_world(character);
    Var outcome = error ? v_string(error) : NIL;
    if (error && is_playing && !are_equal(outcome, character->spawn_error))
        report_warning(self, error);
    keep(&character->spawn_error, outcome);
    if (error) return;
    character->teleport_count = 0;
    character->visuals.are_stale = true;
    FOR_EACH(refusal, parameters_apply(character_parameters(character))) {
        if (is_playing) report_warning(self, to_text(refusal));
    }
    if (!is_playing) return;
    if (character->reads_input == INPUT_GAIT_MAP) character_apply_input_source(character);
    character_apply_collision_mask(character);
    apply_waiting(character);
    proxy_reset(character);
}

void character_adopt(Character *character, GaitCharacterId id) {
    character->id = id;
    handles_add(&character->simulation->handles, gait_character(id),
                to_id(character->instance.self));
    character->visuals.are_stale = true;
    character->transform = node_transform(character->instance.object);
    character_place_node(character);
    call(character->instance.self, "reset_physics_interpolation");
    proxy_reset(character);
}

/* A client's descriptions, parameters and places are all the server's. */
static bool is_simulated_here(const Character *character) {
    return character->id && !character->simulation->is_preview && !character->simulation->is_client;
}

void character_respawn(Character *character) {
    if (!character->simulation || character->simulation->is_client) return;
    TEMPORARIES;
    character_despawn(character);
    if (!character->is_absent) spawn(character);
}

void character_join(Character *character, Simulation *simulation) {
    character->is_absent = false;
    if (character->simulation == simulation && character->id) {
        proxy_reset(character);
        return;
    }
    character_leave(character);
    if (!simulation) return;
    character->simulation = simulation;
    list_push(&simulation->characters, character);
    spawn(character);
}

void character_exit_tree(Character *character) {
    character->is_absent = true;
    proxy_remove(character);
}

void character_leave(Character *character) {
    Simulation *simulation = character->simulation;
    if (!simulation) return;
    TEMPORARIES;
    character_despawn(character);
    /* Godot takes a branch out of the tree from its last node to its first. */
    size_t index = --simulation->characters.count;
    while (simulation->characters.items[index] != character) index--;
    simulation->characters.items[index] =
        simulation->characters.items[simulation->characters.count];
    character->simulation = NULL;
    keep(&character->spawn_error, NIL);
    keep(&character->replica_name, NIL);
    free(character->visits.items);
    memset(&character->visits, 0, sizeof character->visits);
}

void character_apply_input_source(Character *character) {
    character->reads_input = (InputSource)to_int(character->input_source);
    if (!is_simulated_here(character)) return;
    GaitWorld *gait = character->simulation->gait;
    bool has_map = character->reads_input == INPUT_GAIT_MAP;
    GaitValue map = has_map ? gait_string(to_text(character->input_map)) : gait_nil();
    gait_character_clear_actions(gait, character->id);
    if (gait_character_set_input_map(gait, character->id, map))
        report_warning(character->instance.self, gait_world_error(gait));
}

/* A mask that leaves nothing out leaves the character file's own solid_layers in force. */
void character_apply_collision_mask(Character *character) {
    if (!is_simulated_here(character)) return;
    TEMPORARIES;
    const Layers *layers = &character->simulation->mirror.scenery.layers;
    character->layers_revision = layers->revision;
    GaitEntry except =
        gait_entry("except", layers_outside(layers, (uint32_t)to_int(character->collision_mask)));
    bool masks = except.value.table.length;
    if (masks || character->has_masked_layers)
        character_succeeded(character, gait_script_set(character->simulation->gait, character->id,
                                                       "motor", "solid_layers",
                                                       masks ? gait_map(&except, 1) : gait_nil()));
    character->has_masked_layers = masks;
}

static void move_with_node(Character *character, Transform now) {
    TEMPORARIES;
    GaitWorld *gait = character->simulation->gait;
    Transform before = character->transform;
    character->transform = now;
    if (vec_length(vec_minus(transform_origin(now), transform_origin(before))) > ROUNDING_METRES)
        character_succeeded(character,
                            gait_character_teleport(gait, character->id, transform_origin(now)));
    if (fabs(yaw_of(now) - yaw_of(before)) > ROUNDING_DEGREES)
        character_succeeded(character, gait_character_set_yaw(gait, character->id, yaw_of(now)));
}

void character_follow_node(Character *character) {
    if (character->is_absent || character->simulation->is_client) return;
    Transform now = node_transform(character->instance.object);
    if (!transform_equals(&now, &character->transform)) move_with_node(character, now);
}

static void cut_at_teleport(Character *character) {
    GaitValue count;
    gait_character_get(character->simulation->gait, character->id, "teleport_count", &count);
    if (count.integer == character->teleport_count) return;
    character->teleport_count = count.integer;
    call(character->instance.self, "reset_physics_interpolation");
}

void character_place_node(Character *character) {
    GaitCharacterState state;
    if (character->is_absent ||
        gait_character_state(character->simulation->gait, character->id, &state))
        return;
    Transform place = transform_of(state.position, state.rotation);
    /* A correction is eased out of the picture, though not out of the state. */
    GaitDrawnCharacter drawn;
    if (character->simulation->is_client &&
        !gait_character_interpolate(character->simulation->gait, character->id, 1, &drawn))
        place = transform_of(drawn.position, drawn.rotation);
    if (!transform_equals(&place, &character->transform)) {
        node_set_transform(character->instance.object, place);
        character->transform = node_transform(character->instance.object);
    }
    if (character->id && character->simulation->interpolates) cut_at_teleport(character);
}

void character_before_tick(Character *character) {
    character_follow_node(character);
    if (character->layers_revision != character->simulation->mirror.scenery.layers.revision)
        character_apply_collision_mask(character);
    if (character->visuals.are_stale) visuals_bind(character);
    if (character->reads_input == INPUT_GODOT_ACTIONS) actions_read(character);
    if (character->visuals.motion_frame) animation_tree_take_root_motion(character);
}

void character_after_tick(Character *character) {
    character_place_node(character);
    proxy_follow(character);
    if (character->visuals.tree) animation_tree_give_parameters(character);
}

void character_set_action(Character *character, Var action, Var value) {
    Type type = type_of(value);
    if (type != TYPE(FLOAT) && type != TYPE(INT) && type != TYPE(BOOL))
        report_error(character->instance.self,
                     format("the action '%s' takes a number or a bool", to_text(action)));
    else if (!character->id)
        put(character->waiting_actions, action, value);
    else
        character_succeeded(character,
                            gait_character_set_action(character->simulation->gait, character->id,
                                                      to_text(action), to_float(value)));
}

void character_set_field(Character *character, const char *name, Var value) {
    if (!character->id) {
        put(character->waiting_fields, v_string(name), value);
        return;
    }
    GaitValue given;
    if (!value_to_gait(&character->simulation->handles, character->instance.self, value, &given))
        return;
    character_follow_node(character);
    GaitWorld *gait = character->simulation->gait;
    if (gait_character_set(gait, character->id, name, given))
        report_error(character->instance.self, format("%s: %s", name, gait_world_error(gait)));
}
