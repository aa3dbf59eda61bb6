#include "world/definitions/controls.h"

// clang-format off
#define KEY(name) {"key:" name, CONTROL_BUTTON}
#define MOUSE(name) {"mouse:" name, CONTROL_BUTTON}
#define PAD(name) {"pad:" name, CONTROL_BUTTON}

/* Keys are named for their place on a US keyboard, whatever the layout in use. */
const Control controls[] = {
    KEY("a"), KEY("b"), KEY("c"), KEY("d"), KEY("e"), KEY("f"), KEY("g"), KEY("h"), KEY("i"),
    KEY("j"), KEY("k"), KEY("l"), KEY("m"), KEY("n"), KEY("o"), KEY("p"), KEY("q"), KEY("r"),
    KEY("s"), KEY("t"), KEY("u"), KEY("v"), KEY("w"), KEY("x"), KEY("y"), KEY("z"), KEY("0"),
    KEY("1"), KEY("2"), KEY("3"), KEY("4"), KEY("5"), KEY("6"), KEY("7"), KEY("8"), KEY("9"),
    KEY("-"), KEY("="), KEY("["), KEY("]"), KEY("\\"), KEY("#"), KEY(";"), KEY("'"), KEY("`"),
    KEY(","), KEY("."), KEY("/"), KEY("f1"), KEY("f2"), KEY("f3"), KEY("f4"), KEY("f5"), KEY("f6"),
    KEY("f7"), KEY("f8"), KEY("f9"), KEY("f10"), KEY("f11"), KEY("f12"), KEY("return"),
    KEY("escape"), KEY("backspace"), KEY("tab"), KEY("space"), KEY("capslock"), KEY("printscreen"),
    KEY("scrolllock"), KEY("pause"), KEY("insert"), KEY("home"), KEY("pageup"), KEY("delete"),
    KEY("end"), KEY("pagedown"), KEY("right"), KEY("left"), KEY("down"), KEY("up"), KEY("numlock"),
    KEY("keypad_0"), KEY("keypad_1"), KEY("keypad_2"), KEY("keypad_3"), KEY("keypad_4"),
    KEY("keypad_5"), KEY("keypad_6"), KEY("keypad_7"), KEY("keypad_8"), KEY("keypad_9"),
    KEY("keypad_/"), KEY("keypad_*"), KEY("keypad_-"), KEY("keypad_+"), KEY("keypad_."),
    KEY("keypad_enter"), KEY("application"), KEY("left_ctrl"), KEY("left_shift"), KEY("left_alt"),
    KEY("left_gui"), KEY("right_ctrl"), KEY("right_shift"), KEY("right_alt"), KEY("right_gui"),
    MOUSE("left"), MOUSE("middle"), MOUSE("right"), MOUSE("x1"), MOUSE("x2"),
    {"mouse:x", CONTROL_DELTA}, {"mouse:y", CONTROL_DELTA}, {"mouse:wheel", CONTROL_DELTA},
    {"mouse:cursor_x", CONTROL_POSITION}, {"mouse:cursor_y", CONTROL_POSITION},
    PAD("a"), PAD("b"), PAD("x"), PAD("y"), PAD("back"), PAD("guide"), PAD("start"),
    PAD("leftstick"), PAD("rightstick"), PAD("leftshoulder"), PAD("rightshoulder"), PAD("dpup"),
    PAD("dpdown"), PAD("dpleft"), PAD("dpright"), PAD("misc1"), PAD("paddle1"), PAD("paddle2"),
    PAD("paddle3"), PAD("paddle4"), PAD("touchpad"),
    {"pad:lefttrigger", CONTROL_TRIGGER}, {"pad:righttrigger", CONTROL_TRIGGER},
    {"pad:leftx", CONTROL_STICK_X}, {"pad:lefty", CONTROL_STICK_Y},
    {"pad:rightx", CONTROL_STICK_X}, {"pad:righty", CONTROL_STICK_Y},
    {NULL, CONTROL_BUTTON},
};
// clang-format on

static bool is_called(const Control *control, const char *name) {
    const char *own = control->name;
    for (; *own && *own == lower_case(*name); name++) own++;
    return !*own && !*name;
}

const Control *control_find(const char *name, Text *error) {
    for (const Control *control = controls; control->name; control++)
        if (is_called(control, name)) return control;
    Suggestion suggestion = {.word = name};
    for (const Control *control = controls; control->name; control++)
        suggestion_consider(&suggestion, control->name);
    text_add(error, "unknown control '%.300s'", name);
    text_add_suggestion(error, &suggestion);
    return NULL;
}
