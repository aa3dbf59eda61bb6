/* GaitCharacter3D: its properties, and its coming and going. */
#include "character/character.h"
#include "character/proxy.h"
#include "character/signals.h"
#include "character/visuals.h"
#include "nodes/character_methods.h"
#include "nodes/classes.h"
#include "nodes/preview.h"

static void enter_tree(Character *character) {
    Var self = character->instance.self;
    World *world = class_ancestor(&WORLD_CLASS, self);
    Simulation *simulation = world ? &world->simulation : NULL;
    if (is_editor()) {
        preview_acquire(self);
        simulation = preview_simulation();
        call(self, "set_process_internal", v_bool(true));
    } else if (!world) {
        report_warning(self, "it moves only while it is under a GaitWorld3D");
    }
    character_join(character, simulation && simulation->gait ? simulation : NULL);
}

static void exit_tree(Character *character) {
    character_exit_tree(character);
    if (!is_editor()) return;
    character_leave(character);
    preview_release(character->instance.self);
}

static void process_in_editor(Character *character) {
    if (!is_editor()) return;
    preview_poll();
    if (!character->simulation && preview_simulation()) {
        character_join(character, preview_simulation());
        preview_refresh(character->instance.self);
    }
    if (character->id && character->visuals.are_stale) visuals_bind(character);
}

static void notify(void *self, int what) {
    Character *character = self;
    switch (what) {
    case NOTIFICATION_ENTER_TREE: enter_tree(character); break;
    case NOTIFICATION_EXIT_TREE: exit_tree(character); break;
    case NOTIFICATION_CHILD_ORDER_CHANGED: character->visuals.are_stale = true; break;
    case NOTIFICATION_INTERNAL_PROCESS: process_in_editor(character); break;
    default: break;
    }
}

static void description_changed(void *self) {
    character_respawn(self);
    preview_refresh(((Instance *)self)->self);
}

static void replace_parameters(void *self, Var given) {
    parameters_replace(character_parameters(self), ((Instance *)self)->self, given);
    call(((Instance *)self)->self, "update_configuration_warnings");
}

static void input_changed(void *self) {
    character_apply_input_source(self);
    call(((Instance *)self)->self, "update_configuration_warnings");
}

static void proxy_changed(void *self) { proxy_reset(self); }
static void mask_changed(void *self) { character_apply_collision_mask(self); }

static void visuals_changed(void *self) {
    Character *character = self;
    character->visuals.are_stale = true;
    preview_refresh(character->instance.self);
}

static GaitCharacterState state_of(const Character *character) {
    GaitCharacterState state = {0};
    if (character->id)
        gait_character_state(character->simulation->gait, character->id, &state);
    else
        state.velocity = to_vec(at(character->waiting_fields, v_string("velocity")));
    return state;
}

static Var read_velocity(void *self) { return v_vec(state_of(self).velocity); }
static Var read_grounded(void *self) { return v_bool(state_of(self).grounded); }
static Var read_look_yaw(void *self) {
    return v_float(to_float(character_get_field(self, "look_yaw")));
}
static Var read_look_pitch(void *self) {
    return v_float(to_float(character_get_field(self, "look_pitch")));
}
/* Before it is in a world, it has only what it has been given. */
static Var read_time_scale(void *self) {
    Var given = character_get_field(self, "time_scale");
    return v_float(is_null(given) ? 1 : to_float(given));
}
static Var read_hit_stop(void *self) {
    return v_float(to_float(character_get_field(self, "hit_stop")));
}
static Var read_ground_normal(void *self) {
    return v_vec(to_vec(character_get_field(self, "ground_normal")));
}
static Var read_ground_body(void *self) { return character_get_field(self, "ground_body"); }

static void write_velocity(void *self, Var value) { character_set_field(self, "velocity", value); }
static void write_time_scale(void *self, Var value) {
    character_set_field(self, "time_scale", value);
}
static void write_hit_stop(void *self, Var value) { character_set_field(self, "hit_stop", value); }
static void write_look_yaw(void *self, Var value) { character_set_field(self, "look_yaw", value); }
static void write_look_pitch(void *self, Var value) {
    character_set_field(self, "look_pitch", value);
}

#define STORED(name, type, on_change)                                                              \
#name, TYPE(type), .field = offsetof(Character, name), .changed = on_change

static const Property PROPERTIES[] = {
    {STORED(character_file, STRING, description_changed), NAMES_A_SCRIPT_IN("characters")},
    {STORED(parameters, DICTIONARY, NULL), .write = replace_parameters},
    {STORED(input_source, INT, input_changed), .hint = HINT_ENUM,
     .hint_text = "Script,Gait Input Map,Godot Actions", .group = "Controls"},
    {STORED(input_map, STRING, input_changed), NAMES_A_SCRIPT_IN("input")},
    {STORED(action_prefix, STRING, input_changed)},
    {STORED(mouse_sensitivity, FLOAT, NULL), .hint = HINT_RANGE,
     .hint_text = "0,1,0.001,or_greater,suffix:°/px"},
    {STORED(physics_proxy, BOOL, proxy_changed), .group = "Physics"},
    {STORED(collision_layer, INT, proxy_changed), .hint = HINT_LAYERS_3D_PHYSICS},
    {STORED(collision_mask, INT, mask_changed), .hint = HINT_LAYERS_3D_PHYSICS},
    {STORED(draw_rig, BOOL, visuals_changed), .group = "Visuals"},
    {STORED(skeleton, NODE_PATH, visuals_changed), .hint = HINT_NODE_PATH_VALID_TYPES,
     .hint_text = "Skeleton3D"},
    {STORED(animation_tree, NODE_PATH, visuals_changed), .hint = HINT_NODE_PATH_VALID_TYPES,
     .hint_text = "AnimationTree"},
    {"velocity", TYPE(VECTOR3), .read = read_velocity, .write = write_velocity},
    {"look_yaw", TYPE(FLOAT), .read = read_look_yaw, .write = write_look_yaw},
    {"look_pitch", TYPE(FLOAT), .read = read_look_pitch, .write = write_look_pitch},
    {"time_scale", TYPE(FLOAT), .read = read_time_scale, .write = write_time_scale},
    {"hit_stop", TYPE(FLOAT), .read = read_hit_stop, .write = write_hit_stop},
    {"grounded", TYPE(BOOL), .read = read_grounded},
    {"ground_normal", TYPE(VECTOR3), .read = read_ground_normal},
    {"ground_body", TYPE(OBJECT), .read = read_ground_body},
    {0},
};

static Var list_parameters(void *self) { return parameters_list(character_parameters(self)); }

static bool read_parameter(void *self, const char *name, Var *value) {
    return parameters_read(character_parameters(self), name, value);
}

static bool write_parameter(void *self, const char *name, Var value) {
    return parameters_write(character_parameters(self), name, value);
}

static bool revert_parameter(void *self, const char *name, Var *value) {
    return parameters_revert_value(character_parameters(self), name, value);
}

static void create(void *self) {
    Character *character = self;
    keep(&character->character_file, v_string("humanoid"));
    keep(&character->input_map, v_string("default"));
    character->mouse_sensitivity = v_float(0.1);
    character->physics_proxy = character->draw_rig = v_bool(true);
    character->collision_layer = character->collision_mask = v_int(1);
    keep(&character->waiting_actions, make(DICTIONARY));
    keep(&character->waiting_fields, make(DICTIONARY));
}

static void destroy(void *self) {
    Character *character = self;
    character_leave(character);
    keep(&character->waiting_actions, NIL);
    keep(&character->waiting_fields, NIL);
}

static const Method VIRTUALS[] = {
    {"_get_configuration_warnings",
     character_get_warnings,
     RESULT(TYPE(PACKED_STRING_ARRAY)),
     {NOTHING}},
    {0},
};

static const DynamicProperties PARAMETERS = {list_parameters, read_parameter, write_parameter,
                                             revert_parameter};

const Class CHARACTER_CLASS = {"GaitCharacter3D",
                               "Node3D",
                               sizeof(Character),
                               .create = create,
                               .destroy = destroy,
                               .notify = notify,
                               .methods = CHARACTER_METHODS,
                               .virtuals = VIRTUALS,
                               .properties = PROPERTIES,
                               .signals = CHARACTER_SIGNALS,
                               .dynamic = &PARAMETERS};
