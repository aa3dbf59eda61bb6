-- What one call from Lua costs, in the playground, the dearest first.
local check = require "gait.check"
local files = require "gait.base.files"
local gait = require "gait"
local measure = require "bench.measure"
local native = require "bench.native"

local BATCH_SECONDS = 0.01
local DOWN, HIGH, HIGHER = gait.vec(0, -1, 0), gait.vec(0, 2, 0), gait.vec(0, 3, 0)
local SCENE = files.join(files.home, "scenes/playground.lua")
local RIG = files.join(files.rigs, "humanoid.glb")

local function calls_on(world, hero)
  local snapshot = world:snapshot()
  local function spawner(spec)
    return function() world:character(spec):remove() end
  end
  hero:on("timed", function() end)
  -- stylua: ignore
  return {
    { "`character.grounded`", function() return hero.grounded end },
    { "`character.position`", function() return hero.position end },
    { "`character:position_xyz()`", function() return hero:position_xyz() end },
    { '`character:held "jump"`', function() return hero:held "jump" end },
    { "`character:ground_at`", function() return hero:ground_at(0, 1, 1) end },
    { "`character:emit`, to one observer", function() hero:emit "timed" end },
    { "`character:drawn_joint`: a pose with foot IK", function() hero:drawn_joint "head" end },
    { "setting a motor parameter", function() hero.motor.speed = 9 - hero.motor.speed end },
    { "adding two vectors", function() return HIGH + DOWN end },
    { "`world:raycast`", function() world:raycast(HIGH, DOWN, 4) end },
    { "`world:spherecast`", function() world:spherecast(HIGH, 0.3, DOWN, 4) end },
    { "`world:capsulecast`", function() world:capsulecast(HIGH, HIGHER, 0.3, DOWN, 4) end },
    { "`world:overlap_sphere`", function() world:overlap_sphere(HIGH, 2.5) end },
    { "`world:step`", function() world:step() end },
    { "`world:snapshot`", function() world:snapshot() end },
    { "`world:hash`", function() world:hash() end },
    { "`world:restore`", function() world:restore(snapshot) end },
    { "`world:reload`, with nothing changed", function() world:reload() end },
    { "adding and removing a box", function() world:box({}):remove() end },
    { "spawning and removing a bare character", spawner {} },
    { "spawning and removing a humanoid", spawner { "humanoid" } },
    { "`gait.world`", function() gait.world {} end },
    { "`gait.load`, with its rigs already read", function() gait.load "playground" end },
    { "checking the scene", function() assert(#check.paths { SCENE } == 0) end },
    { "importing the humanoid's GLB", function() gait.world({}):mesh { file = RIG } end },
  }
end

--- Collecting its garbage is part of a call's cost, so quick calls are timed many at once.
local function seconds_for(call, rounds)
  call()
  local count = math.ceil(BATCH_SECONDS / math.max(measure.once(call), 1e-7))
  local function batch()
    for _ = 1, count do
      call()
    end
  end
  return measure.best_of(2 * rounds, native.thread_time, batch) / count
end

---@param report bench.Report
---@param options bench.Options
return function(report, options)
  local calls, world = report:table("A call from Lua", { "cost" }), gait.load "playground"
  for _, call in ipairs(calls_on(world, world.player)) do
    calls:add { 1e6 * seconds_for(call[2], options.rounds), label = call[1], format = "%s µs" }
  end
  calls:rank(1)
end
