-- The kinds of definition: where their files are, and what each may declare.
local core = require "gait.core"
local schema = require "gait.schema"

---@class gait.Kind
---@field noun string
---@field folder? string under a scripts folder
---@field callbacks string[]
---@field native integer how many of the callbacks, from the first, the simulation calls itself
---@field settings table<string, gait.Declaration> the parameters that every script of the kind has
---@field plain? boolean its definition is only data, which is checked where it is used

local ability_settings = schema.declare_all(core.ability_settings)
ability_settings.index.type, ability_settings.max_input_count.type = "integer", "integer"

for name, declaration in
  pairs(schema.declare_all {
    start = {
      "automatic",
      choices = {
        "automatic",
        "manual",
        "press",
        "hold",
        "double_press",
        "long_press",
        "tap",
        "axis",
      },
      help = 'What starts it. "press" if it has an action.',
    },
    stop = {
      "manual",
      choices = { "automatic", "manual", "release", "press", "long_press", "axis" },
      help = 'What stops it. "release" for a hold, and "axis" for an axis.',
    },
    action = { false, type = "action", help = "The button or axis that starts and stops it." },
    when = {
      {},
      type = "names",
      choices = core.sorted_keys(core.conditions),
      help = "Conditions that must all hold for it to start.",
    },
    inside = { false, type = "layers", help = "It starts only in a trigger on these layers." },
    blocks = { {}, type = "names", help = "Abilities that cannot start while it is active." },
    stops = { {}, type = "names", help = "Abilities that it stops as it starts." },
    motor = { {}, help = "Motor parameters that hold while it is active." },
    animator = { {}, help = "Animator parameters that hold while it is active." },
    sets_state = { false, type = "string", help = "A state that is on while it is active." },
  })
do
  ability_settings[name] = declaration
end

local motor_settings = schema.declare_all(core.motor_params)
motor_settings.radius =
  schema.declare({ 0.35, min = 0.01, max = 50, unit = "m", help = "Of the capsule." }, "radius")
motor_settings.height = schema.declare({
  1.8,
  min = 0.02,
  max = 200,
  unit = "m",
  help = "Of the capsule, and at least twice its radius. It grows only where there is room.",
}, "height")

---@type table<string, gait.Kind>
return {
  movement = {
    noun = "movement type",
    folder = "movement",
    callbacks = { "intent", "yaw", "input", "on_start", "on_stop", "check" },
    native = 3,
    settings = schema.declare_all {
      independent_look = {
        false,
        help = "Abilities never turn the character to its look direction.",
      },
    },
  },
  ability = {
    noun = "ability",
    folder = "abilities",
    callbacks = {
      "can_start",
      "can_stop",
      "on_start",
      "on_stop",
      "update",
      "watch",
      "blocks",
      "stops",
      "check",
    },
    native = 8,
    settings = ability_settings,
  },
  view = {
    noun = "view",
    folder = "views",
    callbacks = { "rotate", "place", "on_start", "on_stop", "check" },
    native = 0,
    settings = schema.declare_all {
      min_pitch = { -70, min = -90, max = 90, unit = "°", help = "How far down it can look." },
      max_pitch = { 70, min = -90, max = 90, unit = "°", help = "How far up it can look." },
      field_of_view = { 60, min = 1, max = 179, unit = "°", help = "From top to bottom." },
      near = {
        0.1,
        min = 0.001,
        max = 10,
        unit = "m",
        help = "From the eye to the near plane, at most.",
      },
      blend_time = { 0.4, min = 0, max = 60, unit = "s", help = "How long a switch to it takes." },
      collides = { true, help = "Keeps the eye out of walls, and the character in sight." },
      sees_through = {
        false,
        type = "layers",
        help = "Thin things that the eye passes, such as railings.",
      },
      first_person = {
        false,
        help = "It is the first-person view, in which the character is not drawn.",
      },
      stays_level = {
        false,
        help = "Keeps the horizon square to gravity as the character leans on a slope.",
      },
      turns_with_platform = { false, help = "Turns with whatever carries the character." },
      lock_on_time = { 0.15, min = 0, unit = "s", help = "How slowly it comes round to a target." },
      lock_on_tilt = {
        0,
        min = -90,
        max = 90,
        unit = "°",
        help = "Added to the pitch toward a target, to see past the character.",
      },
      pointer = { false, help = "Leaves the mouse pointer free." },
      suits = { {}, type = "names", help = "The movement types that it is meant for." },
    },
  },
  scene = {
    noun = "scene",
    callbacks = { "setup", "update" },
    native = 0,
    settings = {
      help = schema.declare({ {}, type = "names", help = "Lines to show in the window." }, "help"),
      demo = { type = "raw", default = false, fixed = true, help = "What plays with no one there." },
    },
  },
  motor = { noun = "motor", callbacks = {}, native = 0, settings = motor_settings },
  character = {
    noun = "character",
    folder = "characters",
    callbacks = {},
    native = 0,
    settings = {},
    plain = true,
  },
  animator = {
    noun = "animator",
    folder = "animators",
    callbacks = {},
    native = 0,
    settings = {},
    plain = true,
  },
  mod = { noun = "mod", callbacks = {}, native = 0, settings = {}, plain = true },
  input_map = {
    noun = "input map",
    folder = "input",
    callbacks = {},
    native = 0,
    plain = true,
    settings = schema.declare_all {
      pad = {
        0,
        type = "integer",
        min = 0,
        max = 64,
        help = "Which gamepad; 0 for the nth player's nth.",
      },
      keyboard = {
        true,
        help = "Whether it has the keyboard and mouse. If not given, only the first with its map does.",
      },
    },
  },
}
