#include "world/definitions/settings.h"

#include <float.h>

const char *const kind_names[] = {"motor", "movement", "ability", "view", "scene", NULL};

const char *const activation_names[] = {"automatic",  "manual", "press", "hold", "double_press",
                                        "long_press", "tap",    "axis",  NULL};

static const char *const stop_names[] = {"automatic",  "manual", "release", "press",
                                         "long_press", "axis",   NULL};
static const Activation stop_activations[] = {ACTIVATION_AUTOMATIC,  ACTIVATION_MANUAL,
                                              ACTIVATION_RELEASE,    ACTIVATION_PRESS,
                                              ACTIVATION_LONG_PRESS, ACTIVATION_AXIS};

static const char *const condition_names[CONDITION_COUNT + 1] = {
    "grounded",      "airborne", "moving", "still",       "rising",  "falling",   "sliding",
    "touching_wall", "crushed",  "dead",   "speeding_up", "slowing", "reversing", "pushing"};

static const Field common[] = {
    {.name = "name", .type = FIELD_STRING, .fixed = true, .help = "What it is called."}};

static const Field size[] = {
    FIELD(MotorSettings, radius, FIELD_FLOAT, .min = MIN_RADIUS, .max = MAX_RADIUS, .unit = "m",
          .help = "The radius of the capsule."),
    FIELD(MotorSettings, height, FIELD_FLOAT, .min = 2 * MIN_RADIUS, .max = MAX_HEIGHT, .unit = "m",
          .help = "The height of the capsule, at least twice its radius. It grows only where there "
                  "is room."),
};

static const Field movement[] = {
    FIELD(MovementSettings, independent_look, FIELD_BOOL,
          .help = "Abilities never turn the character to its look direction."),
};

#define ABILITY(member, type, text, ...)                                                           \
    FIELD(AbilitySettings, member, type, .help = (text), __VA_ARGS__)
#define SECONDS(member, text) ABILITY(member, FIELD_DOUBLE, text, .max = 1e6, .unit = "s")
#define FLAG(member, text) ABILITY(member, FIELD_BOOL, text, )

static const Field ability[] = {
    FLAG(enabled, "Whether it may run."),
    FLAG(concurrent, "Runs together with other abilities, whatever their priority."),
    FLAG(restarts, "Starting it while it is active restarts it."),
    FLAG(stays_on_death, "Keeps running, and may start, while the character is dead."),
    FLAG(allow_positional_input, "If false, movement input is zero while it is active."),
    FLAG(allow_rotational_input,
         "If false, the movement type does not turn the character while it is active."),
    FLAG(face_look, "Turns the character to its look direction while it is active."),
    ABILITY(index, FIELD_INT, "The animator's ability_index; 0 for none.", .max = 1e6),
    SECONDS(buffer, "How long a press is buffered if the ability cannot start yet."),
    SECONDS(double_press_time, "The maximum time between the presses of a double press."),
    SECONDS(long_press_time, "How long a long press is held."),
    SECONDS(tap_time, "The longest press that is a tap."),
    SECONDS(timeout, "It is stopped by force after this long; 0 for never."),
    SECONDS(cooldown, "How long after stopping it cannot start."),
    SECONDS(
        delay,
        "How long an automatic start waits, once its conditions are met and nothing blocks it."),
    ABILITY(max_input_count, FIELD_INT,
            "The length of the input history, which records the input that this ability sees.",
            .max = MAX_HISTORY, .unit = "1/60 s"),
    ABILITY(start, FIELD_CHOICE,
            "What starts the ability. With an action, the default is \"press\".",
            .choices = activation_names),
    NAMED_FIELD("stop", AbilitySettings, stop_choice, FIELD_CHOICE, .choices = stop_names,
                .help = "What stops the ability. The default is \"release\" after \"hold\", and "
                        "\"axis\" after \"axis\"."),
    ABILITY(action, FIELD_ACTION, "The button or axis that starts and stops the ability.",
            .optional = true),
    ABILITY(when, FIELD_FLAGS, "Conditions that must all be true for the ability to start.",
            .choices = condition_names),
    ABILITY(inside, FIELD_LAYERS, "The ability starts only inside a trigger on these layers.",
            .optional = true),
    ABILITY(blocks, FIELD_NAMES, "Abilities that cannot start while this one is active.", ),
    ABILITY(stops, FIELD_NAMES, "Abilities that this one stops when it starts.", ),
    ABILITY(motor, FIELD_TABLE,
            "Motor parameters that are overridden while the ability is active.", ),
    ABILITY(animator, FIELD_TABLE,
            "Animator parameters that are set while the ability is active.", ),
    ABILITY(sets_state, FIELD_STRING, "A state that is on while the ability is active.",
            .optional = true),
};

#define VIEW(member, type, text, ...) FIELD(ViewSettings, member, type, .help = (text), __VA_ARGS__)
#define PITCH(member, text) VIEW(member, FIELD_DOUBLE, text, .min = -90, .max = 90, .unit = "°")

static const Field view[] = {
    PITCH(min_pitch, "How far down the camera can look."),
    PITCH(max_pitch, "How far up the camera can look."),
    VIEW(field_of_view, FIELD_DOUBLE, "The vertical field of view.", .min = CAMERA_MIN_FOV,
         .max = CAMERA_MAX_FOV, .unit = "°"),
    VIEW(near, FIELD_DOUBLE, "The maximum distance from the camera to the near plane.",
         .min = CAMERA_MIN_NEAR, .max = CAMERA_MAX_NEAR, .unit = "m"),
    VIEW(blend_time, FIELD_DOUBLE, "How long a switch to this view takes.", .max = 60, .unit = "s"),
    VIEW(collides, FIELD_BOOL, "Keeps the camera out of walls, and the character in sight.", ),
    VIEW(sees_through, FIELD_LAYERS,
         "The layers that the camera passes right through, such as foliage.", .optional = true),
    VIEW(first_person, FIELD_BOOL,
         "Makes this a first-person view, in which the character is not drawn.", ),
    VIEW(stays_level, FIELD_BOOL,
         "Keeps the horizon level with gravity when the character tilts on a slope.", ),
    VIEW(turns_with_platform, FIELD_BOOL,
         "Turns the camera with whatever carries the character.", ),
    VIEW(lock_on_time, FIELD_DOUBLE, "The smoothing time of turning to a target.", .max = DBL_MAX,
         .unit = "s"),
    PITCH(lock_on_tilt, "An angle added to the pitch toward a target, to see past the character."),
    VIEW(lock_on_button, FIELD_BOOL, "Lets the player pick, switch and release targets.", ),
    VIEW(lock_on_range, FIELD_DOUBLE, "How far from the character a target may be picked.",
         .max = 1e4, .unit = "m"),
    VIEW(lock_on_angle, FIELD_DOUBLE, "How far to either side of the picture's middle it may be.",
         .max = 180, .unit = "°"),
    VIEW(lock_on_memory, FIELD_DOUBLE, "How long a target is kept while it is out of sight.",
         .max = 1e6, .unit = "s"),
    VIEW(lock_on_layers, FIELD_LAYERS, "The layers of bodies that are targets, as characters are.",
         .optional = true),
    VIEW(recenters, FIELD_BOOL, "Turns back behind the character when there is no look input.", ),
    VIEW(recenter_wait, FIELD_DOUBLE, "How long after the last look input it starts to recentre.",
         .max = 1e6, .unit = "s"),
    VIEW(recenter_time, FIELD_DOUBLE, "The smoothing time of recentring.", .max = 60, .unit = "s"),
    PITCH(recenter_pitch, "The pitch that it recentres to."),
    VIEW(look_ahead, FIELD_DOUBLE, "How much of the character's travel the pivot leads it by.",
         .max = 10, .unit = "s"),
    VIEW(look_ahead_smoothing, FIELD_DOUBLE, "The smoothing time of that lead.", .max = 60,
         .unit = "s"),
    VIEW(jump_hold, FIELD_DOUBLE, "How high the character can jump before the camera rises too.",
         .max = 100, .unit = "m"),
    VIEW(pointer, FIELD_BOOL, "Leaves the mouse pointer free.", ),
    VIEW(suits, FIELD_NAMES, "The movement types that the view is meant for.", ),
};

static const Field scene[] = {
    FIELD(SceneSettings, help, FIELD_NAMES, .help = "Lines to show in the window."),
    {.name = "demo",
     .type = FIELD_ANY,
     .fixed = true,
     .help = "The input that plays when no one is at the controls."},
};

void kind_fields(Kind kind, FieldTable tables[KIND_TABLES]) {
    static const FieldTable own[KIND_COUNT] = {FIELD_TABLE(size), FIELD_TABLE(movement),
                                               FIELD_TABLE(ability), FIELD_TABLE(view),
                                               FIELD_TABLE(scene)};
    tables[0] = kind == KIND_MOTOR ? motor_param_fields : (FieldTable){0};
    tables[1] = own[kind];
    tables[2] = (FieldTable)FIELD_TABLE(common);
}

const Field *kind_field(Kind kind, const char *name) {
    FieldTable tables[KIND_TABLES];
    kind_fields(kind, tables);
    const Field *field = NULL;
    for (int i = 0; !field && i < KIND_TABLES; i++) field = fields_find(tables[i], name);
    return field;
}

Settings settings_default(Kind kind) {
    Value none = gait_table((GaitTable){0});
    switch (kind) {
    case KIND_MOTOR:
        return (Settings){.motor = {motor_default_params(), DEFAULT_RADIUS, DEFAULT_HEIGHT}};
    case KIND_ABILITY:
        return (Settings){.ability = {.start = -1,
                                      .stop_choice = -1,
                                      .action = NO_NAME,
                                      .enabled = true,
                                      .allow_positional_input = true,
                                      .allow_rotational_input = true,
                                      .double_press_time = 0.3,
                                      .long_press_time = 0.5,
                                      .tap_time = 0.2,
                                      .blocks = none,
                                      .stops = none,
                                      .motor = none,
                                      .animator = none,
                                      .sets_state = gait_boolean(false)}};
    case KIND_VIEW:
        return (Settings){.view = {.min_pitch = -70,
                                   .max_pitch = 70,
                                   .field_of_view = 60,
                                   .near = 0.1,
                                   .blend_time = 0.4,
                                   .lock_on_time = 0.15,
                                   .lock_on_button = true,
                                   .lock_on_range = 20,
                                   .lock_on_angle = 50,
                                   .lock_on_memory = 1.5,
                                   .recenter_wait = 1,
                                   .recenter_time = 0.6,
                                   .recenter_pitch = -10,
                                   .look_ahead_smoothing = 0.5,
                                   .collides = true,
                                   .suits = none}};
    case KIND_SCENE: return (Settings){.scene = {none}};
    default: return (Settings){.movement = {false}};
    }
}

void settings_complete(Kind kind, Settings *settings) {
    if (kind != KIND_ABILITY) return;
    AbilitySettings *own = &settings->ability;
    if (own->start < 0)
        own->start = own->action == NO_NAME ? ACTIVATION_AUTOMATIC : ACTIVATION_PRESS;
    Activation implied = own->start == ACTIVATION_HOLD   ? ACTIVATION_RELEASE
                         : own->start == ACTIVATION_AXIS ? ACTIVATION_AXIS
                                                         : ACTIVATION_MANUAL;
    for (int32_t i = 0; own->stop_choice < 0 && stop_names[i]; i++)
        if (stop_activations[i] == implied) own->stop_choice = i;
    own->stop = stop_activations[own->stop_choice];
    own->has_effects = !value_is_empty(&own->motor) || !value_is_empty(&own->animator) ||
                       value_is_true(&own->sets_state);
    own->has_conflicts = !value_is_empty(&own->blocks) || !value_is_empty(&own->stops);
}

/* The number that was written in the source: 0.15, where the float is 0.150000006. */
static double as_written(double number) {
    const double MILLION = 1e6;
    return round(number * MILLION) / MILLION;
}

Value settings_default_value(Kind kind, const Field *field) {
    if (field->fixed) return gait_boolean(false);
    Settings settings = settings_default(kind);
    settings_complete(kind, &settings);
    Value value = field_load(field, &settings);
    return field->type == FIELD_FLOAT ? gait_number(as_written(value.number)) : value;
}
