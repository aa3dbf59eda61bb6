/* The kinds of script, and the parameters that every script of a kind has. */
#pragma once

#include "motor/motor.h"

#define DEFAULT_RADIUS 0.35f
#define DEFAULT_HEIGHT 1.8f
#define MIN_RADIUS 0.01
#define MAX_RADIUS 50
#define MAX_HEIGHT 200
#define MAX_HISTORY 600 /* samples of input */

#define CAMERA_MIN_NEAR 0.001 /* metres */
#define CAMERA_MAX_NEAR 10
#define CAMERA_MIN_FOV 1 /* degrees */
#define CAMERA_MAX_FOV 179

/* The motor has parameters as a script does, and no code. */
typedef enum Kind {
    KIND_MOTOR,
    KIND_MOVEMENT,
    KIND_ABILITY,
    KIND_VIEW,
    KIND_SCENE,
    KIND_COUNT
} Kind;

extern const char *const kind_names[KIND_COUNT + 1];

typedef struct MotorSettings {
    MotorParams params;
    float radius, height;
} MotorSettings;

typedef struct MovementSettings {
    bool independent_look;
} MovementSettings;

/* What starts or stops an ability. They are stored: append only. */
typedef enum Activation {
    ACTIVATION_AUTOMATIC,
    ACTIVATION_MANUAL,
    ACTIVATION_PRESS,
    ACTIVATION_HOLD,
    ACTIVATION_DOUBLE_PRESS,
    ACTIVATION_LONG_PRESS,
    ACTIVATION_TAP,
    ACTIVATION_AXIS,
    ACTIVATION_RELEASE,
    ACTIVATION_COUNT
} Activation;

/* Those that can start one. */
extern const char *const activation_names[ACTIVATION_RELEASE + 1];

/* Facts about a character that an ability can declare as preconditions, so that its script is not
 * called until they hold. */
typedef enum Condition {
    CONDITION_GROUNDED,
    CONDITION_AIRBORNE,
    CONDITION_MOVING,
    CONDITION_STILL,
    CONDITION_RISING,
    CONDITION_FALLING,
    CONDITION_SLIDING,
    CONDITION_TOUCHING_WALL,
    CONDITION_CRUSHED,
    CONDITION_DEAD,
    CONDITION_SPEEDING_UP,
    CONDITION_SLOWING,
    CONDITION_REVERSING,
    CONDITION_PUSHING,
    CONDITION_COUNT
} Condition;

typedef struct AbilitySettings {
    int32_t start;           /* a Activation; below zero until it is given or implied */
    int32_t stop_choice;     /* likewise, among the names that `stop` may have */
    Activation stop;         /* follows from that */
    uint32_t when;           /* a mask of conditions, all needed to start */
    uint32_t inside;         /* if not zero: trigger layers, one of which it must be in to start */
    int32_t action;          /* or NO_NAME */
    int32_t index;           /* for the animator; 0 is none */
    int32_t max_input_count; /* how many samples of input it has the character remember */
    bool enabled, concurrent, restarts, stays_on_death;
    bool allow_positional_input, allow_rotational_input, face_look;
    bool has_effects;   /* follows from `motor`, `animator` and `sets_state` */
    bool has_phases;    /* follows from its script */
    bool has_conflicts; /* follows from `blocks` and `stops` */
    double buffer, double_press_time, long_press_time, tap_time, timeout, cooldown, delay; /* s */
    Value blocks, stops, motor, animator, sets_state;
} AbilitySettings;

typedef struct ViewSettings {
    double min_pitch, max_pitch, field_of_view, near, blend_time;
    double look_ahead, look_ahead_smoothing, jump_hold;
    double recenter_wait, recenter_time, recenter_pitch;
    double lock_on_time, lock_on_tilt, lock_on_range, lock_on_angle, lock_on_memory;
    uint32_t sees_through, lock_on_layers;
    bool collides, first_person, stays_level, turns_with_platform, pointer;
    bool recenters, lock_on_button;
    Value suits;
} ViewSettings;

typedef struct SceneSettings {
    Value help;
} SceneSettings;

typedef union Settings {
    MotorSettings motor;
    MovementSettings movement;
    AbilitySettings ability;
    ViewSettings view;
    SceneSettings scene;
} Settings;

enum { KIND_TABLES = 3 };

/* Offsets are into Settings, but a field that is `fixed` has no place there. */
void kind_fields(Kind kind, FieldTable tables[KIND_TABLES]);

/* NULL if there is none. */
const Field *kind_field(Kind kind, const char *name);

/* As they are before any is given, and so not yet complete. */
Settings settings_default(Kind kind);

/* Once all that are given have been stored: fills in what follows from them. */
void settings_complete(Kind kind, Settings *settings);

/* The value of one that nothing has given. */
Value settings_default_value(Kind kind, const Field *field);
