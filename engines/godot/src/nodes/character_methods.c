#include "nodes/character_methods.h"

#include "character/actions.h"
#include "character/character.h"
#include "character/rig.h"
#include "character/simulation.h"
#include "character/visuals.h"
#include "nodes/classes.h"
#include "nodes/preview.h"

/* Starts a method that needs a spawned character, and declares `character`, `gait` and `id`. With
 * none it gives `otherwise`: why it is missing has been reported already. */
#define SPAWNED_OR(otherwise)                                                                      \
    Character *character = self;                                                                   \
    (void)arguments;                                                                               \
    if (!character->id) return otherwise;                                                          \
    GaitWorld *gait = character->simulation->gait;                                                 \
    GaitCharacterId id = character->id;                                                            \
    character_follow_node(character)

static Var to_godot(const Character *character, GaitStatus status, const GaitValue *value) {
    return character_succeeded(character, status)
               ? value_to_godot(&character->simulation->handles, *value)
               : NIL;
}

static bool to_gait(const Character *character, Var value, GaitValue *out) {
    return value_to_gait(&character->simulation->handles, character->instance.self, value, out);
}

Var character_get_field(Character *character, const char *name) {
    if (!character->id) return at(character->waiting_fields, v_string(name));
    GaitValue value;
    character_follow_node(character);
    return to_godot(character,
                    gait_character_get(character->simulation->gait, character->id, name, &value),
                    &value);
}

static Var get_field(void *self, const Var *arguments) {
    return character_get_field(self, to_text(arguments[0]));
}

static Var set_field(void *self, const Var *arguments) {
    character_set_field(self, to_text(arguments[0]), arguments[1]);
    return NIL;
}

static Var set_action(void *self, const Var *arguments) {
    character_set_action(self, arguments[0], arguments[1]);
    return NIL;
}

static Var get_action(void *self, const Var *arguments) {
    SPAWNED_OR(v_float(to_float(at(character->waiting_actions, arguments[0]))));
    GaitActionState state = {0};
    character_succeeded(character, gait_character_action(gait, id, to_text(arguments[0]), &state));
    return v_float(state.value);
}

static Var clear_actions(void *self, const Var *arguments) {
    SPAWNED_OR(call(character->waiting_actions, "clear"));
    gait_character_clear_actions(gait, id);
    return NIL;
}

/* That an ability may not start or stop now is an answer, and no error. */
static Var was_allowed(const Character *character, GaitStatus status) {
    return v_bool(status != GAIT_REFUSED && character_succeeded(character, status));
}

static Var start_ability(void *self, const Var *arguments) {
    SPAWNED_OR(v_bool(false));
    return was_allowed(character, gait_character_start(gait, id, to_text(arguments[0])));
}

static Var stop_ability(void *self, const Var *arguments) {
    SPAWNED_OR(v_bool(false));
    return was_allowed(character, gait_character_stop(gait, id, to_text(arguments[0])));
}

static Var is_ability_active(void *self, const Var *arguments) {
    SPAWNED_OR(v_bool(false));
    GaitAbilityState state = {0};
    character_succeeded(character, gait_character_ability(gait, id, to_text(arguments[0]), &state));
    return v_bool(state.active);
}

static GaitPhaseState phase_of(void *self, const Var *arguments) {
    GaitPhaseState phase = {0};
    SPAWNED_OR(phase);
    character_succeeded(character, gait_character_phase(gait, id, to_text(arguments[0]), &phase));
    return phase;
}

static Var get_phase(void *self, const Var *arguments) {
    const char *name = phase_of(self, arguments).name;
    return v_string(name ? name : "");
}

static Var get_phase_time(void *self, const Var *arguments) {
    return v_float(phase_of(self, arguments).seconds);
}

static Var set_phase(void *self, const Var *arguments) {
    SPAWNED_OR(v_bool(false));
    return was_allowed(character, gait_character_set_phase(gait, id, to_text(arguments[0]),
                                                           to_text(arguments[1])));
}

static Var why(void *self, const Var *arguments) {
    SPAWNED_OR(v_string("the character is not in a world"));
    const char *reason;
    bool is_known = !gait_character_why(gait, id, to_text(arguments[0]), &reason);
    return v_string(is_known ? reason : gait_world_error(gait));
}

static Var set_state(void *self, const Var *arguments) {
    SPAWNED_OR(NIL);
    character_succeeded(character, gait_character_set_state(gait, id, to_text(arguments[0]),
                                                            to_bool(arguments[1])));
    return NIL;
}

static Var is_in_state(void *self, const Var *arguments) {
    SPAWNED_OR(v_bool(false));
    bool is_on = false;
    character_succeeded(character,
                        gait_character_in_state(gait, id, to_text(arguments[0]), &is_on));
    return v_bool(is_on);
}

static Var set_movement(void *self, const Var *arguments) {
    SPAWNED_OR(NIL);
    GaitValue movement;
    if (to_gait(character, arguments[0], &movement))
        character_succeeded(character, gait_character_set_movement(gait, id, movement));
    return NIL;
}

static Var equip(void *self, const Var *arguments) {
    SPAWNED_OR(NIL);
    character_succeeded(character, gait_character_equip(gait, id, to_text(arguments[0])));
    return NIL;
}

static Var apply_impulse(void *self, const Var *arguments) {
    SPAWNED_OR(NIL);
    character_succeeded(character, gait_character_impulse(gait, id, to_vec(arguments[0])));
    return NIL;
}

static Var send_event(void *self, const Var *arguments) {
    SPAWNED_OR(NIL);
    GaitValue given;
    if (to_gait(character, arguments[1], &given))
        character_succeeded(character, gait_character_emit(gait, id, to_text(arguments[0]),
                                                           given.table.items, given.table.length));
    return NIL;
}

static Var get_animator_parameter(void *self, const Var *arguments) {
    SPAWNED_OR(v_float(0));
    GaitValue value;
    return to_godot(character, gait_animator_get(gait, id, to_text(arguments[0]), &value), &value);
}

static Var set_animator_parameter(void *self, const Var *arguments) {
    SPAWNED_OR(NIL);
    GaitValue value;
    if (to_gait(character, arguments[1], &value))
        character_succeeded(character, gait_animator_set(gait, id, to_text(arguments[0]), value));
    return NIL;
}

static double number_or(Var options, const char *key, double otherwise) {
    return to_float(call(options, "get", v_string(key), v_float(otherwise)));
}

static Var play_with(void *self, const Var *arguments) {
    static const char *const KEYS[] = {"layer", "fade", "fade_out", "rate",
                                       "phase", "loop", "hold",     "root_motion"};
    SPAWNED_OR(v_float(0));
    Var options = arguments[1], unknown = call(options, "duplicate");
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) call(unknown, "erase", v_string(KEYS[i]));
    FOR_EACH(key, call(unknown, "keys")) {
        report_error(character->instance.self,
                     format("unknown key '%s' in play's options", to_text(key)));
        return v_float(0);
    }
    GaitPlayDef def = gait_play_def_default();
    Var layer = at(options, v_string("layer"));
    def.layer = is_null(layer) ? NULL : to_text(layer);
    def.fade = number_or(options, "fade", def.fade);
    def.fade_out = number_or(options, "fade_out", def.fade_out);
    def.rate = number_or(options, "rate", def.rate);
    def.phase = number_or(options, "phase", def.phase);
    def.loop = number_or(options, "loop", def.loop) != 0;
    def.hold = number_or(options, "hold", def.hold) != 0;
    def.root_motion = number_or(options, "root_motion", def.root_motion) != 0;
    double seconds = 0;
    character_succeeded(character,
                        gait_character_play(gait, id, to_text(arguments[0]), &def, &seconds));
    return v_float(seconds);
}

static Var play(void *self, const Var *arguments) {
    return play_with(self, (const Var[]){arguments[0], make(DICTIONARY)});
}

static Var stop_playing(void *self, const Var *arguments) {
    SPAWNED_OR(NIL);
    const char *name = to_text(arguments[0]);
    character_succeeded(character, gait_character_stop_playing(gait, id, *name ? name : NULL));
    return NIL;
}

static Var reach(void *self, const Var *arguments) {
    SPAWNED_OR(NIL);
    GaitValue target, options;
    if (to_gait(character, arguments[1], &target) && to_gait(character, arguments[3], &options))
        character_succeeded(character, gait_character_reach(gait, id, to_text(arguments[0]), target,
                                                            to_float(arguments[2]), options));
    return NIL;
}

static Var get_reach_point(void *self, const Var *arguments) {
    SPAWNED_OR(NIL);
    GaitLimb limb = {0};
    character_succeeded(character, gait_character_limb(gait, id, to_text(arguments[0]), &limb));
    return limb.has_target ? v_vec(limb.point) : NIL;
}

static Var warp_motion(void *self, const Var *arguments) {
    SPAWNED_OR(NIL);
    GaitValue target, options;
    if (to_gait(character, arguments[0], &target) && to_gait(character, arguments[1], &options))
        character_succeeded(character, gait_character_warp_motion(gait, id, target, options));
    return NIL;
}

static Var path_with_costs(void *self, const Var *arguments) {
    SPAWNED_OR(points_to_godot(NULL, 0));
    GaitValue costs;
    GaitPathPoint *path = NULL;
    size_t count = 64, capacity = 0;
    GaitStatus status = to_gait(character, arguments[1], &costs) ? GAIT_OK : GAIT_REFUSED;
    while (!status && count > capacity) {
        capacity = count;
        path = temporary_memory(capacity * sizeof *path);
        status =
            gait_character_path_to(gait, id, to_vec(arguments[0]), costs, path, capacity, &count);
    }
    if (!to_bool(was_allowed(character, status)) || !path) return points_to_godot(NULL, 0);
    GaitVec3 *points = temporary_memory(count * sizeof *points);
    for (size_t i = 0; i < count; i++) points[i] = path[i].position;
    return points_to_godot(points, count);
}

static Var path_to(void *self, const Var *arguments) {
    return path_with_costs(self, (const Var[]){arguments[0], make(DICTIONARY)});
}

static Var why_no_path(void *self, const Var *arguments) {
    SPAWNED_OR(v_string("the character is not in a world"));
    size_t count;
    GaitStatus status =
        gait_character_path_to(gait, id, to_vec(arguments[0]), gait_nil(), NULL, 0, &count);
    return v_string(status ? gait_world_error(gait) : "");
}

static Var snapshot(void *self, const Var *arguments) {
    SPAWNED_OR(v_bytes(NULL, 0));
    GaitSnapshot saved = {0};
    character_succeeded(character, gait_character_snapshot(gait, id, &saved));
    Var bytes = v_bytes(saved.bytes, saved.size);
    gait_snapshot_free(&saved);
    return bytes;
}

static Var restore(void *self, const Var *arguments) {
    SPAWNED_OR(v_bool(false));
    size_t size;
    const void *bytes = to_bytes(arguments[0], &size);
    if (!character_succeeded(character, gait_character_restore(gait, id, bytes, size)))
        return v_bool(false);
    character_place_node(character);
    return v_bool(true);
}

static Var step(void *self, const Var *arguments) {
    SPAWNED_OR(NIL);
    int ticks = (int)fmax(-1, fmin(to_float(arguments[0]), INT32_MAX));
    character_succeeded(character, gait_character_step(gait, id, ticks, NULL, 0));
    character_place_node(character);
    return NIL;
}

static Var make_rig(void *self, const Var *arguments) {
    const Character *character = self;
    (void)arguments;
    return character->id ? rig_make(character) : NIL;
}

static Var get_parameter_help(void *self, const Var *arguments) {
    return parameters_help(character_parameters(self), to_text(arguments[0]));
}

static void warn(Var warnings, const char *text) {
    if (text && !to_bool(call(warnings, "has", v_string(text)))) append(warnings, v_string(text));
}

static void check_set_up(Character *character, Var warnings) {
    GaitWorld *gait = character->simulation->gait;
    if (character->visuals.are_stale) visuals_bind(character);
    warn(warnings, visuals_problem(character));
    if (character->reads_input == INPUT_GODOT_ACTIONS && !actions_exist(character))
        warn(warnings,
             "the project's input map has none of its actions, such as move_forward and jump");
    if (!character->simulation->is_preview) return;
    FOR_EACH(refusal, parameters_apply(character_parameters(character)))
    warn(warnings, to_text(refusal));
    if (character->reads_input == INPUT_GAIT_MAP &&
        gait_character_set_input_map(gait, character->id,
                                     gait_string(to_text(character->input_map))))
        warn(warnings, message_show(gait_world_error(gait)));
}

Var character_get_warnings(void *self, const Var *arguments) {
    Character *character = self;
    (void)arguments;
    Var node = character->instance.self, warnings = make(ARRAY);
    /* A scene of its own may yet be put under a world. */
    if (!class_ancestor(&WORLD_CLASS, node) && (!is_editor() || !is_null(get(node, "owner"))))
        warn(warnings, "it moves only while it is under a GaitWorld3D");
    if (!transform_has_basis(transform_stretch(to_transform(get(node, "transform"))), IDENTITY))
        warn(warnings, "its scale is ignored; set the motor's height and radius instead");
    Simulation *simulation = character->simulation;
    if (simulation) {
        const char *file = character_project_file(character);
        if (character->id)
            check_set_up(character, warnings);
        else
            warn(warnings, message_show(to_text(character->spawn_error)));
        if (file) simulation_check(simulation, file, warnings);
    }
    if (!simulation) preview_add_error(warnings);
    return make(PACKED_STRING_ARRAY, warnings);
}

#define NAMED(name) VALUE(name, TYPE(STRING_NAME))

const Method CHARACTER_METHODS[] = {
    {"set_action", set_action, NOTHING, {NAMED("name"), VALUE("value", ANY)}},
    {"get_action", get_action, RESULT(TYPE(FLOAT)), {NAMED("name")}},
    {"clear_actions", clear_actions, NOTHING, {NOTHING}},
    {"start_ability", start_ability, RESULT(TYPE(BOOL)), {NAMED("ability")}},
    {"stop_ability", stop_ability, RESULT(TYPE(BOOL)), {NAMED("ability")}},
    {"is_ability_active", is_ability_active, RESULT(TYPE(BOOL)), {NAMED("ability")}},
    {"get_phase", get_phase, RESULT(TYPE(STRING)), {NAMED("ability")}},
    {"get_phase_time", get_phase_time, RESULT(TYPE(FLOAT)), {NAMED("ability")}},
    {"set_phase", set_phase, RESULT(TYPE(BOOL)), {NAMED("ability"), NAMED("phase")}},
    {"why", why, RESULT(TYPE(STRING)), {NAMED("ability")}},
    {"set_state", set_state, NOTHING, {NAMED("state"), VALUE("on", TYPE(BOOL))}},
    {"is_in_state", is_in_state, RESULT(TYPE(BOOL)), {NAMED("state")}},
    {"set_movement", set_movement, NOTHING, {VALUE("movement", ANY)}},
    {"equip", equip, NOTHING, {NAMED("item")}},
    {"apply_impulse", apply_impulse, NOTHING, {VALUE("change", TYPE(VECTOR3))}},
    {"send_event", send_event, NOTHING, {NAMED("name"), VALUE("arguments", TYPE(ARRAY))}},
    {"get_field", get_field, RESULT(ANY), {NAMED("name")}},
    {"set_field", set_field, NOTHING, {NAMED("name"), VALUE("value", ANY)}},
    {"get_animator_parameter", get_animator_parameter, RESULT(ANY), {NAMED("name")}},
    {"set_animator_parameter",
     set_animator_parameter,
     NOTHING,
     {NAMED("name"), VALUE("value", ANY)}},
    {"play", play, RESULT(TYPE(FLOAT)), {NAMED("name")}},
    {"play_with",
     play_with,
     RESULT(TYPE(FLOAT)),
     {NAMED("name"), VALUE("options", TYPE(DICTIONARY))}},
    {"stop_playing", stop_playing, NOTHING, {NAMED("name")}},
    {"reach",
     reach,
     NOTHING,
     {NAMED("limb"), VALUE("target", ANY), VALUE("weight", TYPE(FLOAT)),
      VALUE("options", TYPE(DICTIONARY))}},
    {"get_reach_point", get_reach_point, RESULT(ANY), {NAMED("limb")}},
    {"warp_motion",
     warp_motion,
     NOTHING,
     {VALUE("target", ANY), VALUE("options", TYPE(DICTIONARY))}},
    {"path_to", path_to, RESULT(TYPE(PACKED_VECTOR3_ARRAY)), {VALUE("point", TYPE(VECTOR3))}},
    {"path_with_costs",
     path_with_costs,
     RESULT(TYPE(PACKED_VECTOR3_ARRAY)),
     {VALUE("point", TYPE(VECTOR3)), VALUE("costs", TYPE(DICTIONARY))}},
    {"why_no_path", why_no_path, RESULT(TYPE(STRING)), {VALUE("point", TYPE(VECTOR3))}},
    {"snapshot", snapshot, RESULT(TYPE(PACKED_BYTE_ARRAY)), {NOTHING}},
    {"restore", restore, RESULT(TYPE(BOOL)), {VALUE("snapshot", TYPE(PACKED_BYTE_ARRAY))}},
    {"step", step, NOTHING, {VALUE("ticks", TYPE(INT))}},
    {"make_rig", make_rig, {"", TYPE(OBJECT), "Skeleton3D"}, {NOTHING}},
    {"get_parameter_help", get_parameter_help, RESULT(TYPE(STRING)), {TEXT("property")}},
    {"get_warnings", character_get_warnings, RESULT(TYPE(PACKED_STRING_ARRAY)), {NOTHING}},
    {0},
};
