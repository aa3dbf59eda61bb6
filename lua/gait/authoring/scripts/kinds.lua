-- The kinds of definition: where their files are, and what each may declare.
local core = require "gait.core"
local data = require "gait.base.data"
local schema = require "gait.base.schema"

---@class gait.Kind
---@field noun string
---@field folder? string under a scripts folder
---@field callbacks string[]
---@field settings table<string, gait.Declaration> the parameters that every script of the kind has
---@field plain? boolean its definition is only data, which is checked where it is used

--- Every script has a name too, which its definition declares.
local function settings_of(kind)
  local settings = data.merge({}, core.settings[kind])
  settings.name = nil
  return settings
end

local scene_settings = settings_of "scene"
scene_settings.demo = data.merge({}, scene_settings.demo, { type = "raw" }) -- it may have functions

local function plain(noun, folder)
  return { noun = noun, folder = folder, callbacks = {}, settings = {}, plain = true }
end

---@type table<string, gait.Kind>
return {
  movement = {
    noun = "movement type",
    folder = "movement",
    callbacks = { "intent", "yaw", "input", "max_turn_rate", "on_start", "on_stop", "check" },
    settings = settings_of "movement",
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
      "resume",
      "blocks",
      "stops",
      "links",
      "play_link",
      "prove_link",
      "check",
    },
    settings = settings_of "ability",
  },
  view = {
    noun = "view",
    folder = "views",
    callbacks = { "rotate", "place", "on_start", "on_stop", "check" },
    settings = settings_of "view",
  },
  scene = {
    noun = "scene",
    callbacks = { "setup", "spawn", "leave", "update", "player_help" },
    settings = scene_settings,
  },
  motor = { noun = "motor", callbacks = {}, settings = settings_of "motor" },
  character = plain("character", "characters"),
  animator = plain("animator", "animators"),
  mod = plain "mod",
  input_map = {
    noun = "input map",
    folder = "input",
    callbacks = {},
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
