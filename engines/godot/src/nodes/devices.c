/* A world's hidden child, which gives it the keyboard, the mouse and gamepads as Gait's controls.
 * It is a node of its own because a script on the world would replace the world's `_input`. */
#include "nodes/classes.h"

/* Godot's own numbers. */
enum { MOUSE_MODE_CAPTURED = 2, KEY_LOCATION_RIGHT = 2, KEY_SPECIAL = 1 << 22 };
enum { WHEEL_UP = 4, WHEEL_DOWN = 5 };

/* Each is in the order of Godot's numbers. */
static const char *const MOUSE_BUTTONS[] = {NULL, "left", "right", "middle", [8] = "x1", "x2"};
static const char *const PAD_AXES[] = {"leftx",  "lefty",       "rightx",
                                       "righty", "lefttrigger", "righttrigger"};
static const char *const PAD_BUTTONS[] = {"a",
                                          "b",
                                          "x",
                                          "y",
                                          "back",
                                          "guide",
                                          "start",
                                          "leftstick",
                                          "rightstick",
                                          "leftshoulder",
                                          "rightshoulder",
                                          "dpup",
                                          "dpdown",
                                          "dpleft",
                                          "dpright",
                                          "misc1",
                                          "paddle1",
                                          "paddle2",
                                          "paddle3",
                                          "paddle4",
                                          "touchpad"};

/* The keys whose name in Godot, in lower case and with underscores, is not Gait's. */
static const char *const KEY_NAMES[][2] = {{"enter", "return"},         {"print", "printscreen"},
                                           {"menu", "application"},     {"kp_divide", "keypad_/"},
                                           {"kp_multiply", "keypad_*"}, {"kp_subtract", "keypad_-"},
                                           {"kp_add", "keypad_+"},      {"kp_period", "keypad_."}};
static const char *const MODIFIERS[][2] = {{"shift", "shift"}, {"ctrl", "ctrl"}, {"alt", "alt"},
                                           {"option", "alt"},  {"meta", "gui"},  {"command", "gui"},
                                           {"windows", "gui"}};

static const char *key_name(Var event) {
    Var code = get(event, "physical_keycode");
    if (!to_int(code)) code = get(event, "keycode");
    if (to_int(code) > ' ' && to_int(code) < KEY_SPECIAL)
        return to_text(call(v_string(format("%c", (char)to_int(code))), "to_lower"));
    Var shown = call(call(singleton("OS"), "get_keycode_string", code), "to_lower");
    const char *name = to_text(call(shown, "replace", v_string(" "), v_string("_")));
    const char *side = to_int(get(event, "location")) == KEY_LOCATION_RIGHT ? "right" : "left";
    for (size_t i = 0; i < COUNT_OF(KEY_NAMES); i++)
        if (strcmp(name, KEY_NAMES[i][0]) == 0) return KEY_NAMES[i][1];
    for (size_t i = 0; i < COUNT_OF(MODIFIERS); i++)
        if (strcmp(name, MODIFIERS[i][0]) == 0) return format("%s_%s", side, MODIFIERS[i][1]);
    return strncmp(name, "kp_", 3) == 0 ? format("keypad_%s", name + 3) : name;
}

/* NULL once the world has left the tree. */
static Simulation *simulation_of(const Instance *devices) {
    World *world = class_ancestor(&WORLD_CLASS, devices->self);
    return world && world->simulation.gait ? &world->simulation : NULL;
}

/* A control that Gait has no name for is in no input map, so its refusal is no news. */
static void feed(const Simulation *simulation, const char *device, const char *name, double value,
                 int pad) {
    if (name) gait_world_feed(simulation->gait, format("%s:%s", device, name), value, pad);
}

#define NAME_AT(names, index)                                                                      \
    ((size_t)to_int(index) < COUNT_OF(names) ? (names)[to_int(index)] : NULL)

static int pad_of(Var event) { return (int)to_int(get(event, "device")) + 1; }

static void feed_button(const Simulation *simulation, Var event) {
    bool is_down = to_bool(call(event, "is_pressed"));
    Var index = get(event, "button_index");
    if (is_class(event, "InputEventKey"))
        feed(simulation, "key", key_name(event), is_down, 1);
    else if (is_class(event, "InputEventJoypadButton"))
        feed(simulation, "pad", NAME_AT(PAD_BUTTONS, index), is_down, pad_of(event));
    else if (to_int(index) == WHEEL_UP || to_int(index) == WHEEL_DOWN)
        feed(simulation, "mouse", "wheel", to_int(index) == WHEEL_UP ? is_down : -is_down, 1);
    else if (is_class(event, "InputEventMouseButton"))
        feed(simulation, "mouse", NAME_AT(MOUSE_BUTTONS, index), is_down, 1);
}

static GaitVec3 to_point(Var vector2) {
    return (GaitVec3){to_float(get(vector2, "x")), to_float(get(vector2, "y")), 0};
}

static void feed_mouse_motion(Simulation *simulation, Var node, Var event) {
    if (to_int(call(singleton("Input"), "get_mouse_mode")) == MOUSE_MODE_CAPTURED) {
        GaitVec3 moved = to_point(get(event, "screen_relative"));
        simulation->mouse_motion.x += moved.x, simulation->mouse_motion.y += moved.y;
        feed(simulation, "mouse", "x", moved.x, 1);
        feed(simulation, "mouse", "y", moved.y, 1);
        return;
    }
    GaitVec3 size = to_point(get(call(call(node, "get_viewport"), "get_visible_rect"), "size"));
    GaitVec3 from_center = vec_minus(to_point(get(event, "position")), vec_scaled(size, 0.5));
    feed(simulation, "mouse", "cursor_x", 2 * from_center.x / size.y, 1);
    feed(simulation, "mouse", "cursor_y", -2 * from_center.y / size.y, 1);
}

/* Motion and releases count even if a menu takes them, so that no control is left down. */
static Var input(void *self, const Var *arguments) {
    Simulation *simulation = simulation_of(self);
    Var event = arguments[0];
    if (!simulation) return NIL;
    if (is_class(event, "InputEventMouseMotion"))
        feed_mouse_motion(simulation, ((Instance *)self)->self, event);
    else if (is_class(event, "InputEventJoypadMotion"))
        feed(simulation, "pad", NAME_AT(PAD_AXES, get(event, "axis")),
             to_float(get(event, "axis_value")), pad_of(event));
    else if (!to_bool(call(event, "is_pressed")))
        feed_button(simulation, event);
    return NIL;
}

static Var unhandled_input(void *self, const Var *arguments) {
    const Simulation *simulation = simulation_of(self);
    Var event = arguments[0];
    if (simulation && to_bool(call(event, "is_pressed")) && !to_bool(call(event, "is_echo")))
        feed_button(simulation, event);
    return NIL;
}

/* It would not hear the releases. */
static void notify(void *self, int what) {
    if (what != NOTIFICATION_WM_WINDOW_FOCUS_OUT && what != NOTIFICATION_PAUSED) return;
    const Simulation *simulation = simulation_of(self);
    if (simulation) gait_world_release_controls(simulation->gait);
}

static const Method VIRTUALS[] = {
    {"_input", input, NOTHING, {VALUE("event", TYPE(OBJECT))}},
    {"_unhandled_input", unhandled_input, NOTHING, {VALUE("event", TYPE(OBJECT))}},
    {0},
};

const Class DEVICES_CLASS = {"GaitDevices",       "Node",           sizeof(Instance),
                             .is_internal = true, .notify = notify, .virtuals = VIRTUALS};
