-- The kinds of definition: where their files are, and what each may declare.
local core = require "gait.core"
local data = require "gait.data"
local schema = require "gait.schema"

---@class gait.Kind
---@field noun string
---@field folder? string under a scripts folder
---@field callbacks string[]
---@field native integer how many of the callbacks, from the first, the simulation calls itself
---@field settings table<string, gait.Declaration> the parameters that every script of the kind has
---@field plain? boolean its definition is only data, which is checked where it is used

-- stylua: ignore
local STARTS = {
  "automatic", "manual", "press", "hold", "double_press", "long_press", "tap", "axis",
}
local STOPS = { "automatic", "manual", "release", "press", "long_press", "axis" }

local ability_settings = data.merge(
  schema.declare_all(core.ability_settings),
  schema.declare_all {
    start = {
      "automatic",
      choices = STARTS,
      help = 'What starts the ability. With an action, the default is "press".',
    },
    stop = {
      "manual",
      choices = STOPS,
      help = 'What stops the ability. The default is "release" after "hold", and "axis" after "axis".',
    },
    action = {
      false,
      type = "action",
      help = "The button or axis that starts and stops the ability.",
    },
    when = {
      {},
      type = "names",
      choices = core.sorted_keys(core.conditions),
      help = "Conditions that must all hold for the ability to start.",
    },
    inside = {
      false,
      type = "layers",
      help = "The ability starts only inside a trigger on these layers.",
    },
    blocks = { {}, type = "names", help = "Abilities that cannot start while this one is active." },
    stops = { {}, type = "names", help = "Abilities that this one stops as it starts." },
    motor = { {}, help = "Motor parameters that hold while the ability is active." },
    animator = { {}, help = "Animator parameters that hold while the ability is active." },
    sets_state = {
      false,
      type = "string",
      help = "A state that is on while the ability is active.",
    },
  }
)
ability_settings.index.type, ability_settings.max_input_count.type = "integer", "integer"

local motor_settings = schema.declare_all(core.motor_params)
motor_settings.radius = schema.declare(
  { 0.35, min = 0.01, max = 50, unit = "m", help = "The radius of the capsule." },
  "radius"
)
motor_settings.height = schema.declare({
  1.8,
  min = 0.02,
  max = 200,
  unit = "m",
  help = "The height of the capsule, at least twice its radius. It grows only where there is room.",
}, "height")

local function plain(noun, folder)
  return { noun = noun, folder = folder, callbacks = {}, native = 0, settings = {}, plain = true }
end

---@type table<string, gait.Kind>
return {
  movement = {
    noun = "movement type",
    folder = "movement",
    callbacks = { "intent", "yaw", "input", "max_turn_rate", "on_start", "on_stop", "check" },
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
      min_pitch = {
        -70,
        min = -90,
        max = 90,
        unit = "°",
        help = "How far down the camera can look.",
      },
      max_pitch = { 70, min = -90, max = 90, unit = "°", help = "How far up the camera can look." },
      field_of_view = {
        60,
        min = 1,
        max = 179,
        unit = "°",
        help = "The angle that the picture spans from top to bottom.",
      },
      near = {
        0.1,
        min = 0.001,
        max = 10,
        unit = "m",
        help = "The greatest distance from the eye to the near plane.",
      },
      blend_time = {
        0.4,
        min = 0,
        max = 60,
        unit = "s",
        help = "How long a switch to this view takes.",
      },
      collides = { true, help = "Keeps the eye out of walls, and the character in sight." },
      sees_through = {
        false,
        type = "layers",
        help = "The layers of thin things that the eye passes through, such as railings.",
      },
      first_person = {
        false,
        help = "Makes this a first-person view, in which the character is not drawn.",
      },
      stays_level = {
        false,
        help = "Keeps the horizon square to gravity as the character leans on a slope.",
      },
      turns_with_platform = {
        false,
        help = "Turns the camera with whatever carries the character.",
      },
      lock_on_time = {
        0.15,
        min = 0,
        unit = "s",
        help = "How slowly the camera comes round to a target.",
      },
      lock_on_tilt = {
        0,
        min = -90,
        max = 90,
        unit = "°",
        help = "An angle added to the pitch toward a target, to see past the character.",
      },
      pointer = { false, help = "Leaves the mouse pointer free." },
      suits = { {}, type = "names", help = "The movement types that the view is meant for." },
    },
  },
  scene = {
    noun = "scene",
    callbacks = { "setup", "update" },
    native = 0,
    settings = {
      help = schema.declare({ {}, type = "names", help = "Lines to show in the window." }, "help"),
      demo = {
        type = "raw",
        default = false,
        fixed = true,
        help = "The input that plays when no one is at the controls.",
      },
    },
  },
  motor = { noun = "motor", callbacks = {}, native = 0, settings = motor_settings },
  character = plain("character", "characters"),
  animator = plain("animator", "animators"),
  mod = plain "mod",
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
        help = "Which gamepad the player has. With 0, the nth player has the nth.",
      },
      keyboard = {
        true,
        help = "Whether the player has the keyboard and mouse. By default, only the first with each map does.",
      },
    },
  },
}
