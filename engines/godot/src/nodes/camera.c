/* GaitCamera3D: a Camera3D that one of Gait's views moves. */
#include "character/character.h"
#include "nodes/classes.h"
#include "nodes/preview.h"

enum { PHYSICS_INTERPOLATION_MODE_OFF = 2, MOUSE_MODE_VISIBLE = 0, MOUSE_MODE_CAPTURED = 2 };
enum { PROCESS_PRIORITY = 100 }; /* after scripts, which may have moved its character */

typedef struct Camera {
    Instance instance;
    /* The character that it has given a camera to. A new spawn has a new id, and none. */
    ObjectId followed;
    GaitCharacterId followed_id;
    Var error; /* of its view; or nil */
    Var character, view, parameters, captures_mouse;
} Camera;

static Character *chosen_character(const Camera *camera) {
    Var self = camera->instance.self;
    if (to_bool(call(camera->character, "is_empty"))) return class_ancestor(&CHARACTER_CLASS, self);
    return class_cast(&CHARACTER_CLASS, call(self, "get_node_or_null", camera->character));
}

/* NULL unless the character has this camera. */
static Character *followed_character(const Camera *camera) {
    Character *character = instance_of(v_object_with(camera->followed));
    bool has_it =
        character && character->id && character->id == camera->followed_id &&
        !gait_camera_state(character->simulation->gait, character->id, &(GaitCameraState){0});
    return has_it ? character : NULL;
}

static Parameters parameters_of(Camera *camera) {
    return (Parameters){followed_character(camera), &camera->parameters, true};
}

static void let_go(Camera *camera) {
    const Character *character = followed_character(camera);
    if (character && !character->simulation->is_client)
        gait_world_remove_camera(character->simulation->gait, character->id);
    camera->followed = camera->followed_id = 0;
}

/* After the view has been set, with the status of that. */
static void finish_view(Camera *camera, const Character *character, GaitStatus status) {
    Var self = camera->instance.self;
    Var error = status ? v_string(gait_world_error(character->simulation->gait)) : NIL;
    bool is_news = !are_equal(error, camera->error);
    keep(&camera->error, error);
    if (status && is_news && !is_editor()) report_warning(self, to_text(error));
    if (!status || is_news) preview_refresh(self);
    FOR_EACH(refusal, parameters_apply(parameters_of(camera)))
    report_warning(self, to_text(refusal));
}

/* Its character may come later than it does, or be spawned again. */
static Character *follow(Camera *camera) {
    Character *character = followed_character(camera);
    if (character) return character;
    character =
        to_bool(call(camera->instance.self, "is_inside_tree")) ? chosen_character(camera) : NULL;
    if (!character || !character->id) return NULL;
    character_follow_node(character);
    camera->followed = to_id(character->instance.self), camera->followed_id = character->id;
    /* A client's character has the camera that the server has given it, or none. */
    if (character->simulation->is_client) return followed_character(camera);
    finish_view(camera, character,
                gait_world_add_camera(character->simulation->gait, character->id,
                                      gait_string(to_text(camera->view))));
    return followed_character(camera);
}

static void place(Camera *camera) {
    const Character *character = follow(camera);
    const World *world = character ? class_ancestor(&WORLD_CLASS, character->instance.self) : NULL;
    GaitCameraState state;
    if (!world || !world->simulation.gait ||
        gait_camera_interpolate(world->simulation.gait, character->id, world_frame_alpha(world),
                                &state))
        return;
    Var self = camera->instance.self;
    call(self, "set_as_top_level", v_bool(true));
    node_set_transform(camera->instance.object, transform_of(state.position, state.rotation));
    call(self, "set_fov", v_float(state.field_of_view));
    call(self, "set_near", v_float(state.near_plane));
}

static void notify(void *self, int what) {
    Camera *camera = self;
    switch (what) {
    case NOTIFICATION_POST_ENTER_TREE:
        call(camera->instance.self, "set_process", v_bool(true));
        call(camera->instance.self, "set_physics_process", v_bool(true));
        follow(camera);
        break;
    case NOTIFICATION_PHYSICS_PROCESS: follow(camera); break;
    case NOTIFICATION_PROCESS: place(camera); break;
    case NOTIFICATION_EXIT_TREE: let_go(camera); break;
    default: break;
    }
}

static void character_changed(void *self) {
    let_go(self);
    follow(self);
    preview_refresh(((Instance *)self)->self);
}

static void view_changed(void *self) {
    Camera *camera = self;
    const Character *character = followed_character(camera);
    if (character && !character->simulation->is_client)
        finish_view(camera, character,
                    gait_camera_set_view(character->simulation->gait, character->id,
                                         gait_string(to_text(camera->view))));
}

/* A click takes the mouse, and Escape gives it back. */
static Var unhandled_input(void *self, const Var *arguments) {
    Camera *camera = self;
    Var event = arguments[0], input = singleton("Input");
    const Character *character = followed_character(camera);
    if (!character || character->reads_input == INPUT_SCRIPT || !to_bool(camera->captures_mouse) ||
        !to_bool(call(camera->instance.self, "is_current")) || !to_bool(call(event, "is_pressed")))
        return NIL;
    if (is_class(event, "InputEventMouseButton"))
        call(input, "set_mouse_mode", v_int(MOUSE_MODE_CAPTURED));
    else if (to_bool(call(event, "is_action", v_name("ui_cancel"))))
        call(input, "set_mouse_mode", v_int(MOUSE_MODE_VISIBLE));
    return NIL;
}

static Var play_effect(Camera *camera, __typeof__(gait_camera_shake) *effect,
                       const Var *arguments) {
    const Character *character = follow(camera);
    if (character)
        character_succeeded(character, effect(character->simulation->gait, character->id,
                                              to_float(arguments[0]), to_float(arguments[1])));
    return NIL;
}

static Var shake(void *self, const Var *arguments) {
    return play_effect(self, gait_camera_shake, arguments);
}
static Var kick(void *self, const Var *arguments) {
    return play_effect(self, gait_camera_kick, arguments);
}

static Var lock_on(void *self, const Var *arguments) {
    const Character *character = follow(self);
    GaitValue target;
    if (character && value_to_gait(&character->simulation->handles, ((Instance *)self)->self,
                                   arguments[0], &target))
        character_succeeded(
            character, gait_camera_lock_on(character->simulation->gait, character->id, target));
    return NIL;
}

static Var get_target(void *self, const Var *arguments) {
    const Character *character = follow(self);
    GaitValue target;
    (void)arguments;
    if (!character ||
        gait_camera_get(character->simulation->gait, character->id, "target", &target))
        return NIL;
    return value_to_godot(&character->simulation->handles, target);
}

static Var get_targets(void *self, const Var *arguments) {
    const Character *character = follow(self);
    GaitValue targets[GAIT_MAX_TARGETS];
    size_t count = 0;
    (void)arguments;
    if (character)
        gait_camera_targets(character->simulation->gait, character->id, targets, GAIT_MAX_TARGETS,
                            &count);
    Var nodes = make(ARRAY);
    for (size_t i = 0; i < count; i++)
        append(nodes, value_to_godot(&character->simulation->handles, targets[i]));
    return nodes;
}

static Var switch_target(void *self, const Var *arguments) {
    const Character *character = follow(self);
    double direction = to_float(arguments[0]);
    if (character)
        character_succeeded(character,
                            gait_camera_switch_target(character->simulation->gait, character->id,
                                                      (direction > 0) - (direction < 0)));
    return get_target(self, arguments);
}

static Var recenter(void *self, const Var *arguments) {
    const Character *character = follow(self);
    (void)arguments;
    if (character)
        character_succeeded(character,
                            gait_camera_recenter(character->simulation->gait, character->id));
    return NIL;
}

static Var get_parameter_help(void *self, const Var *arguments) {
    return parameters_help(parameters_of(self), to_text(arguments[0]));
}

static Var get_warnings(void *self, const Var *arguments) {
    const Camera *camera = self;
    (void)arguments;
    Var warnings = make(ARRAY);
    if (!chosen_character(camera))
        append(warnings, v_string("put it under a GaitCharacter3D, or set `character` to one"));
    else if (!is_null(camera->error))
        append(warnings, v_string(message_show(to_text(camera->error))));
    return make(PACKED_STRING_ARRAY, warnings);
}

static Var list_parameters(void *self) { return parameters_list(parameters_of(self)); }

static bool read_parameter(void *self, const char *name, Var *value) {
    return parameters_read(parameters_of(self), name, value);
}

static bool write_parameter(void *self, const char *name, Var value) {
    return parameters_write(parameters_of(self), name, value);
}

static bool revert_parameter(void *self, const char *name, Var *value) {
    return parameters_revert_value(parameters_of(self), name, value);
}

static void replace_parameters(void *self, Var given) {
    parameters_replace(parameters_of(self), ((Instance *)self)->self, given);
}

/* It is placed on every frame, so Godot must not interpolate it too. */
static void create(void *self) {
    Camera *camera = self;
    keep(&camera->view, v_string("adventure"));
    camera->captures_mouse = v_bool(true);
    set(camera->instance.self, "physics_interpolation_mode", v_int(PHYSICS_INTERPOLATION_MODE_OFF));
    set(camera->instance.self, "process_priority", v_int(PROCESS_PRIORITY));
}

static void destroy(void *self) { keep(&((Camera *)self)->error, NIL); }

static const Method METHODS[] = {
    {"shake", shake, NOTHING, {VALUE("degrees", TYPE(FLOAT)), VALUE("seconds", TYPE(FLOAT))}},
    {"kick", kick, NOTHING, {VALUE("degrees", TYPE(FLOAT)), VALUE("seconds", TYPE(FLOAT))}},
    {"lock_on", lock_on, NOTHING, {VALUE("target", ANY)}},
    {"get_target", get_target, RESULT(ANY), {NOTHING}},
    {"get_targets", get_targets, RESULT(TYPE(ARRAY)), {NOTHING}},
    {"switch_target", switch_target, RESULT(ANY), {VALUE("direction", TYPE(FLOAT))}},
    {"recenter", recenter, NOTHING, {NOTHING}},
    {"get_parameter_help", get_parameter_help, RESULT(TYPE(STRING)), {TEXT("property")}},
    {"get_warnings", get_warnings, RESULT(TYPE(PACKED_STRING_ARRAY)), {NOTHING}},
    {0},
};

static const Method VIRTUALS[] = {
    {"_get_configuration_warnings", get_warnings, RESULT(TYPE(PACKED_STRING_ARRAY)), {NOTHING}},
    {"_unhandled_input", unhandled_input, NOTHING, {VALUE("event", TYPE(OBJECT))}},
    {0},
};

static const Property PROPERTIES[] = {
    {"character", TYPE(NODE_PATH), .field = offsetof(Camera, character),
     .changed = character_changed, .hint = HINT_NODE_PATH_VALID_TYPES,
     .hint_text = "GaitCharacter3D"},
    {"view", TYPE(STRING), .field = offsetof(Camera, view), .changed = view_changed,
     NAMES_A_SCRIPT_IN("views")},
    {"captures_mouse", TYPE(BOOL), .field = offsetof(Camera, captures_mouse)},
    {"parameters", TYPE(DICTIONARY), .field = offsetof(Camera, parameters),
     .write = replace_parameters},
    {0},
};

static const DynamicProperties PARAMETERS = {list_parameters, read_parameter, write_parameter,
                                             revert_parameter};

const Class CAMERA_CLASS = {"GaitCamera3D",        "Camera3D",           sizeof(Camera),
                            .create = create,      .destroy = destroy,   .notify = notify,
                            .methods = METHODS,    .virtuals = VIRTUALS, .properties = PROPERTIES,
                            .dynamic = &PARAMETERS};
