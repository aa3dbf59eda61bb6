-- A small project for the workbench's specs: a runner on a floor, with a wall 12 m ahead.
local gait = require "gait"
local recording = require "gait.time.recording"
local scratch = require "gait.spec.folder"

local yard = {}

yard.SCENE = [[return require("gait").scene {
  setup = function(world)
    world:box { center = { 0, -0.5, 0 }, size = { 400, 1, 400 } }
    world:box { name = "wall", center = { 0, 2, -12.5 }, size = { 20, 4, 1 } }
    world:camera { character = world:character { "runner", input_map = "default" } }
  end,
}]]

yard.RUNNER = [[return require("gait").character {
  movement = "adventure",
  abilities = { "extra", { "jump", height = 1 }, "fall" },
}]]

--- An ability that never starts by itself, with these further fields.
function yard.extra(fields)
  local text = 'local gait = require "gait"\nreturn gait.ability { start = "manual",\n%s }'
  return text:format(fields or "")
end

--- Gives the folder, and the scene's path.
function yard.new(extra)
  local folder = scratch {
    ["scripts/characters/runner.lua"] = yard.RUNNER,
    ["scripts/abilities/extra.lua"] = yard.extra(extra),
  }
  return folder, folder:write("scenes/yard.lua", yard.SCENE)
end

--- Plays a recording to its end, in a new world of its scene. Gives that world, and the playback.
function yard.replay(path, options)
  local playback <close> = recording.open(path)
  local world = gait.load(playback.header.scene, options)
  repeat
  until not playback:advance(world)
  return world, playback
end

--- Runs a spec's file here and now, and raises if it fails.
function yard.run_spec(path)
  local function at_once(_, body) body() end
  local globals = { describe = at_once, it = at_once, assert = require "luassert" }
  assert(loadfile(path, "t", setmetatable(globals, { __index = _G })))()
end

return yard
